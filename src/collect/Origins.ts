import { Matrix3, Vector3 } from 'three';
import { Columns, IdSet, NONE } from '../data/growth.js';
import { report } from '../data/problems.js';
import { BOX_SIZE, type DrawList, Entry, RISE } from '../list/DrawList.js';
import { MOVED, TURNED } from '../objects/State.js';
import type { Actor } from './Actor.js';
import { type Billboard, Bounds } from './Bounds.js';
import type { Mirror } from './Mirror.js';
import type { Roles } from './Roles.js';
import { Node } from './Tree.js';

/** Moves below this are float noise, as when a matrix is recomputed by another route. */
const NOISE = 1e-12;

const turn = new Matrix3();
const position = new Vector3();
const point = new Vector3();

const BOX_FLAGS = Entry.BOXED | Entry.CAPPED | Entry.PIVOTED | Entry.HANGS | Entry.ONLY_HANGS | Entry.AUTOMATIC;

/** By entry: what its origin is worked out from. */
class Sources extends Columns {
  /** The slot that carries it, or `NONE`; and the next entry which that slot carries. */
  slot = new Int32Array(1);
  next = new Int32Array(1);
  /** `Entries.box`, in the space of that slot. */
  box = new Float64Array(BOX_SIZE);
  /**
   * Each reading is kept as a world point, where others are an offset from their slot's pose and follow that unread.
   * That is so where the update mode may hold one back, for walls, and for a slot outside the actor.
   */
  isPinned = new Uint8Array(1);
}

/** Keeps each entry's origin: where it is on its actor, and when it is read. */
export class Origins {
  /** The readings since the last `takeReads`, and the moves that origins have followed. */
  reads = 0;
  private readonly sources = new Sources();
  /** By slot, the first entry that it carries. */
  private readonly firstCarried: number[] = [];
  private readonly actors: (Actor | null)[] = [];
  /** Entries whose source has to be found again. */
  private readonly stale = new IdSet();
  /** Entries that are looked at in every sort: those in 'every-frame' mode, and those that wait for their interval. */
  private readonly eager = new IdSet();

  constructor(
    private readonly mirror: Mirror,
    private readonly roles: Roles,
    private readonly list: DrawList,
  ) {}

  takeReads(): number {
    const { reads } = this;
    this.reads = 0;
    return reads;
  }

  added(slot: number): void {
    this.firstCarried[slot] = NONE;
  }

  /** The actors whose origin a slot carries. */
  carriedBy(slot: number): Actor[] {
    const actors: Actor[] = [];
    for (let entry = this.firstCarried[slot]; entry !== NONE; entry = this.sources.next[entry]) {
      actors.push(this.actors[entry] as Actor);
    }
    return actors;
  }

  /** Has an actor's origin found again, once its rows are up to date. */
  refind(actor: Actor): void {
    const { entry } = actor;
    if (this.actors[entry] !== actor) {
      this.actors[entry] = actor;
      this.sources.reserve(entry + 1);
      this.sources.slot[entry] = NONE;
    }
    this.stale.add(entry);
  }

  release(actor: Actor): void {
    const { entry } = actor;
    if (this.actors[entry] !== actor) return;
    this.carry(entry, NONE);
    this.stale.delete(entry);
    this.eager.delete(entry);
    this.listen(actor, false);
    this.actors[entry] = null;
  }

  /** Whether a part is of an actor's own figure: not an overlay, and not on another layer. */
  isBody({ entry }: Actor, slot: number): boolean {
    const { rows, entries } = this.list;
    const row = this.roles.firstRow[slot];
    return rows.entry[row] === entry && rows.layer[row] === entries.layer[entry];
  }

  /** Stops a slot that is going from carrying an origin. */
  drop({ entry }: Actor): void {
    this.carry(entry, NONE);
  }

  /** Follows a change of a slot's world matrix. */
  moved(slot: number, change: number): void {
    const { next, isPinned } = this.sources;
    const { flags } = this.list.entries;
    for (let entry = this.firstCarried[slot]; entry !== NONE; entry = next[entry]) {
      if (isPinned[entry]) this.consider(this.actors[entry] as Actor);
      else if (change > TURNED + MOVED || flags[entry] & Entry.BOXED) this.read(entry, 0);
    }
  }

  /** Finds the origins that have changed in more than their place. In a sort, also takes the readings that are due. */
  update(isSort: boolean): void {
    const { stale, eager } = this;
    const { turnedFrames } = this.mirror;
    while (turnedFrames.length > 0) {
      const slot = turnedFrames.items[turnedFrames.length - 1];
      turnedFrames.delete(slot);
      if (this.roles.owners[slot]) this.refind(this.roles.owners[slot]);
    }
    for (let i = eager.length - 1; i >= 0 && isSort; i--) {
      const actor = this.actors[eager.items[i]] as Actor;
      actor.isDue ||= actor.settings.updateMode === 'every-frame';
      this.consider(actor);
    }
    while (stale.length > 0) {
      const actor = this.actors[stale.items[stale.length - 1]] as Actor;
      stale.delete(actor.entry);
      this.find(actor);
      this.consider(actor);
    }
  }

  private find(actor: Actor): void {
    const { sources } = this;
    const { entry, settings } = actor;
    const { originMode, updateMode, movementThreshold, whenMovedTickInterval } = settings;
    const marker = originMode === 'auto' || originMode === 'explicit' ? actor.marker : NONE;
    if (originMode === 'explicit' && marker === NONE && actor.parts.length > 0) {
      report('missing-origin', this.mirror.tree.objectAt(actor.slot));
    }
    const usesBounds = marker === NONE && originMode !== 'actor';
    const bounds = usesBounds ? this.boundsOf(actor) : null;
    for (const part of actor.parts) this.roles.isMeasuring[part] = +(usesBounds && !bounds?.isFinal);
    const slot = marker === NONE ? actor.slot : marker;
    if (slot !== sources.slot[entry] || bounds !== actor.usedBounds) actor.isDue = true;
    actor.usedBounds = bounds;
    this.carry(entry, slot);
    this.takeBounds(actor, bounds);

    const isLate = updateMode !== 'when-moved' || movementThreshold > 0 || whenMovedTickInterval > 0;
    const isPinned = isLate || !!settings.footprint || this.roles.entryAt[slot] !== entry;
    if (+isPinned !== sources.isPinned[entry]) actor.isDue = true;
    sources.isPinned[entry] = +isPinned;
    if (isPinned) {
      this.mirror.tree.flags[slot] |= Node.CARRIES;
      this.mirror.spreader.givePose(slot);
    }
    this.eager.toggle(entry, updateMode === 'every-frame');
    this.listen(actor, isLate);
  }

  private takeBounds({ entry, slot, visualRoot }: Actor, bounds: Bounds | null): void {
    const { tree } = this.mirror;
    const { flags } = this.list.entries;
    flags[entry] &= ~BOX_FLAGS;
    if (!bounds || bounds.isAtActor) return;
    const isAutomatic = bounds.mode === 'auto' || bounds.mode === 'explicit';
    this.sources.box.set(bounds.vectors, entry * BOX_SIZE);
    flags[entry] |=
      Entry.BOXED |
      (visualRoot === NONE || visualRoot === slot ? 0 : Entry.CAPPED) |
      (isAutomatic ? Entry.AUTOMATIC : 0) |
      (isAutomatic && bounds.isPivoted ? Entry.PIVOTED : 0) |
      (bounds.billboards.length > 0 ? Entry.HANGS : 0) |
      (bounds.hasBox ? 0 : Entry.ONLY_HANGS);
    for (const { object } of bounds.links) tree.flags[tree.find(object)] |= Node.FRAMES;
  }

  /** An actor that is removed and added back between two sorts looks as if it had never left, but must be read again. */
  private listen(actor: Actor, isNeeded: boolean): void {
    const object = this.mirror.tree.objectAt(actor.slot);
    if (isNeeded && !actor.onAdded) {
      actor.onAdded = () => {
        actor.isDue = true;
        this.refind(actor);
      };
      object.addEventListener('added', actor.onAdded);
    } else if (!isNeeded && actor.onAdded) {
      object.removeEventListener('added', actor.onAdded);
      actor.onAdded = null;
    }
  }

  private boundsOf(actor: Actor): Bounds | null {
    const { mirror, roles } = this;
    const { rows } = this.list;
    const known = actor.bounds;
    const { originMode } = actor.settings;
    known?.follow(mirror, actor.slot, actor.visualRoot);
    if (known?.isFinal && known.mode === originMode) return known;

    // An explicit origin that is missing falls back as 'auto' would.
    const mode = originMode === 'explicit' ? 'auto' : originMode;
    const own = actor.parts.filter((slot) => rows.entry[roles.firstRow[slot]] === actor.entry);
    const body = own.filter((slot) => this.isBody(actor, slot));
    const targets = actor.parts.includes(actor.target) ? [actor.target] : [...body, ...own];
    const fresh = new Bounds(originMode);
    const isMeasured =
      (mode !== 'target-bounds' && fresh.measure(mirror, actor.slot, body, mode)) ||
      targets.some((target) => fresh.measure(mirror, actor.slot, [target], mode));
    if (isMeasured) fresh.follow(mirror, actor.slot, actor.visualRoot);
    const isAsKnown = known?.mode === originMode && !fresh.isFinal && fresh.equals(known);
    actor.bounds = !isMeasured ? null : isAsKnown ? known : fresh;
    return actor.bounds;
  }

  private carry(entry: number, slot: number): void {
    const { firstCarried, sources } = this;
    const old = sources.slot[entry];
    if (old === slot) return;
    if (old !== NONE && firstCarried[old] === entry) firstCarried[old] = sources.next[entry];
    else if (old !== NONE) {
      let before = firstCarried[old];
      while (sources.next[before] !== entry) before = sources.next[before];
      sources.next[before] = sources.next[entry];
    }
    sources.slot[entry] = slot;
    if (slot === NONE) return;
    sources.next[entry] = firstCarried[slot];
    firstCarried[slot] = entry;
    this.mirror.tree.flags[slot] |= Node.FOLLOWED;
  }

  /** Reads an actor's origin if its update mode allows that now. */
  private consider(actor: Actor): void {
    const { entry, settings } = actor;
    const { updateMode, whenMovedTickInterval: interval } = settings;
    if (this.stale.has(entry)) return;
    let mayRead = updateMode === 'when-moved';
    if (mayRead && interval > 0) {
      const now = performance.now() / 1000;
      mayRead = now - actor.checkedAt >= interval;
      if (mayRead || actor.isDue) actor.checkedAt = now;
      this.eager.toggle(entry, !mayRead);
    }
    const { origin } = this.list.entries;
    // A reading that was not finite is no place to stay.
    if (actor.isDue || !Number.isFinite(origin[entry * 3] + origin[entry * 3 + 1] + origin[entry * 3 + 2])) {
      this.reads += +this.read(entry, 0);
    } else if (mayRead) this.reads += +this.read(entry, Math.max(settings.movementThreshold, NOISE));
    actor.isDue = false;
  }

  /** Reads an origin, unless it is less than `threshold` from the last reading. Returns whether it did. */
  private read(entry: number, threshold: number): boolean {
    const { sources, list } = this;
    const { translation, axes, poseOf } = this.mirror.poses;
    const { origin, originPose, flags } = list.entries;
    const pose = poseOf[sources.slot[entry]];
    const isPinned = sources.isPinned[entry];
    const at = entry * 3;
    let x = isPinned ? translation[pose * 3] : 0;
    let y = isPinned ? translation[pose * 3 + 1] : 0;
    let z = isPinned ? translation[pose * 3 + 2] : 0;
    for (let i = 0; i < 3 && flags[entry] & Entry.BOXED; i++) {
      const length = sources.box[entry * BOX_SIZE + RISE + i];
      x += axes[pose * 9 + i * 3] * length;
      y += axes[pose * 9 + i * 3 + 1] * length;
      z += axes[pose * 9 + i * 3 + 2] * length;
    }
    originPose[entry] = isPinned ? NONE : pose;
    // A box or a footprint also changes by turning on the spot.
    const hasExtent = flags[entry] & (Entry.BOXED | Entry.WALL);
    const distance = (x - origin[at]) ** 2 + (y - origin[at + 1]) ** 2 + (z - origin[at + 2]) ** 2;
    if (distance < threshold * threshold && !(hasExtent && threshold === NOISE)) return false;
    origin[at] = x;
    origin[at + 1] = y;
    origin[at + 2] = z;
    if (hasExtent) this.readExtent(entry, pose);
    list.touch(entry);
    return true;
  }

  /** Turns an entry's box, billboards and footprint to the world's axes. */
  private readExtent(entry: number, pose: number): void {
    const { translation, axes } = this.mirror.poses;
    const { box, flags, footprints, hangs } = this.list.entries;
    const own = this.sources.box;
    for (let at = entry * BOX_SIZE; at < (entry + 1) * BOX_SIZE && flags[entry] & Entry.BOXED; at += 3) {
      for (let i = 0, from = pose * 9; i < 3; i++, from++) {
        box[at + i] = axes[from] * own[at] + axes[from + 3] * own[at + 1] + axes[from + 6] * own[at + 2];
      }
    }
    if (!(flags[entry] & (Entry.HANGS | Entry.WALL))) return;
    const { slot, usedBounds, settings } = this.actors[entry] as Actor;
    turn.fromArray(axes, slot * 9);
    if (usedBounds && flags[entry] & Entry.HANGS) {
      const hangOf = ({ anchor, height, share }: Billboard): number[] => [
        ...point.copy(anchor).applyMatrix3(turn),
        share * point.copy(height).applyMatrix3(turn).length(),
      ];
      hangs.set(entry, usedBounds.billboards.flatMap(hangOf));
    }
    if (!settings.footprint) return;
    position.fromArray(translation, slot * 3);
    const points = settings.footprint.flatMap((each) => point.copy(each).applyMatrix3(turn).add(position).toArray());
    footprints.set(entry, Float64Array.from(points));
  }
}
