import { Columns, IdSet, NONE } from '../data/growth.js';
import { report } from '../data/problems.js';
import { BOX_SIZE, type DrawList, Entry, HANG, RISE } from '../list/DrawList.js';
import { MOVED, TURNED } from '../objects/State.js';
import type { Actor } from './Actor.js';
import { Bounds } from './bounds.js';
import type { Mirror } from './Mirror.js';
import type { Roles } from './Roles.js';
import { Node } from './Tree.js';

/** Moves below this are float noise, as when a matrix is recomputed by another route. */
const NOISE = 1e-12;

/** By entry: what its origin is worked out from. */
class Sources extends Columns {
  /** The slot that carries it, or `NONE`; and the next entry which that slot carries. */
  slot = new Int32Array(1);
  next = new Int32Array(1);
  /** In the space of that slot: the origin or the centre of its box, the box's half size, and its hang. */
  centre = new Float64Array(3);
  size = new Float64Array(4);
  /** It lies at that slot's own position. */
  isCentred = new Uint8Array(1);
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
    const { next, isPinned, isCentred } = this.sources;
    const { flags } = this.list.entries;
    for (let entry = this.firstCarried[slot]; entry !== NONE; entry = next[entry]) {
      if (isPinned[entry]) this.consider(this.actors[entry] as Actor);
      else if (change > TURNED + MOVED || !isCentred[entry] || flags[entry] & Entry.BOXED) this.read(entry, 0);
    }
  }

  /** Finds the origins that have changed in more than their place. In a sort, also takes the readings that are due. */
  update(isSort: boolean): void {
    const { stale, eager } = this;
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
    if (bounds) {
      bounds.centre.toArray(sources.centre, entry * 3);
      bounds.halfSize.toArray(sources.size, entry * 4);
      sources.size[entry * 4 + 3] = bounds.hang;
    }
    const isBoxed = bounds && (bounds.hang !== 0 || bounds.halfSize.lengthSq() > 0);
    sources.isCentred[entry] = +!(bounds && bounds.centre.lengthSq() > 0);
    const { flags } = this.list.entries;
    flags[entry] = (flags[entry] & ~Entry.BOXED) | (isBoxed ? Entry.BOXED : 0);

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
    actor.bounds = !isMeasured
      ? null
      : known?.mode === originMode && !fresh.isFinal && fresh.equals(known)
        ? known
        : fresh;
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
    for (let i = 0; i < 3 && !sources.isCentred[entry]; i++) {
      x += axes[pose * 9 + i * 3] * sources.centre[at + i];
      y += axes[pose * 9 + i * 3 + 1] * sources.centre[at + i];
      z += axes[pose * 9 + i * 3 + 2] * sources.centre[at + i];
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

  private readExtent(entry: number, pose: number): void {
    const { translation, axes } = this.mirror.poses;
    const { box, origin, flags, footprints } = this.list.entries;
    const { size } = this.sources;
    const at = entry * BOX_SIZE;
    if (flags[entry] & Entry.BOXED) {
      const from = pose * 9;
      for (let i = 0; i < 9; i++) box[at + i] = axes[from + i] * size[entry * 4 + ((i / 3) | 0)];
      box[at + HANG] =
        size[entry * 4 + 3] && size[entry * 4 + 3] * Math.hypot(axes[from + 3], axes[from + 4], axes[from + 5]);
      for (let i = 0; i < 3; i++)
        box[at + RISE + i] = origin[entry * 3 + i] - (this.sources.isPinned[entry] ? translation[pose * 3 + i] : 0);
    }
    if (!(flags[entry] & Entry.WALL)) return;
    const actor = this.actors[entry] as Actor;
    const footprint = actor.settings.footprint ?? [];
    const points = new Float64Array(footprint.length * 3);
    for (let i = 0; i < points.length; i++) {
      const { x, y, z } = footprint[(i / 3) | 0];
      const from = actor.slot * 9 + (i % 3);
      points[i] = axes[from] * x + axes[from + 3] * y + axes[from + 6] * z + translation[actor.slot * 3 + (i % 3)];
    }
    footprints.set(entry, points);
  }
}
