import { type LOD, Object3D, type Vector3 } from 'three';
import { IdSet, NONE } from '../data/growth.js';
import { sorterOf } from '../objects/family.js';
import { hasCustomUpdate, takeInClassFields } from '../objects/options.js';
import {
  INHERITED,
  MOVED,
  RECLASSIFIED,
  RESTRUCTURED,
  RESTYLED,
  RETINTED,
  type State,
  stateOf,
  TURNED,
  type Watcher,
} from '../objects/State.js';
import { type Fields, hasOwnLayers, WatchedState } from '../objects/watchedObject.js';
import { ChangeLog } from './ChangeLog.js';
import { Poller, UNTOUCHED } from './Poller.js';
import { Poses } from './Poses.js';
import { Spreader, type SpreadReader } from './Spreader.js';
import { sleep, wake } from './sleep.js';
import { Node, ROOT, Tree, type TreeListener } from './Tree.js';

const POSE = MOVED | TURNED;
const EVERYTHING = POSE | INHERITED | RESTYLED | RESTRUCTURED | RECLASSIFIED;

/**
 * Keeps the tree and its matrices up to date, in place of `updateMatrixWorld`, and logs what has changed. The library's
 * objects report their changes, and the user's are polled. Each is then read, and its change is spread down the tree.
 */
export class Mirror implements Watcher, TreeListener, SpreadReader {
  readonly tree = new Tree(this);
  readonly poses = new Poses();
  readonly spreader = new Spreader(this.tree, this.poses, this);
  /** The outcome: what has changed since the collector last emptied this. */
  readonly changes = this.spreader.reached;
  /** The `FRAMES` that have themselves turned or been scaled since the collector last emptied this. */
  readonly turnedFrames = new IdSet();
  readonly lods = new Set<LOD>();
  /** By slot; `null` for an object of the user's. */
  readonly states: (WatchedState | null)[] = [null];
  /** By slot, the `position` of one of the library's objects if a move changes nothing else of it. */
  private readonly positions: (Vector3 | null)[] = [null];
  /** What may have changed, and is still to be read. */
  private readonly reports = new ChangeLog();
  private readonly spreads = this.spreader.pending;
  private readonly poller = new Poller(this.tree, this.poses, this.reports, this.spreads);
  /** The library's objects that were given something which cannot report, such as a matrix of the user's. */
  private readonly unwatchable = new IdSet();
  /** Parents of which only the newest children were taken in. */
  private readonly unchecked = new Set<number>();
  /** The tops of the branches that have gone to another parent. */
  private readonly leavers: Object3D[] = [];

  constructor(
    sorter: Object3D,
    private readonly listener: Pick<TreeListener, 'added' | 'dropping'>,
  ) {
    this.makeRoom(this.tree.add(sorter, NONE));
    this.tree.flags[ROOT] = Node.VISIBLE | Node.SHOWN | Node.OWN_WORLD | Node.POSED;
  }

  notice(slot: number, change: number): void {
    (change === RETINTED || change === RESTYLED ? this.changes : this.reports).add(slot, change);
  }

  writeMatrices(slot: number, keep: boolean): void {
    const { poses } = this;
    const state = this.states[slot];
    if (!state) return;
    if (keep) this.notice(slot, TURNED);
    if (!poses.hasBeenRead(slot)) return;
    poses.writeLocal(slot, state.matrix);
    poses.writeWorld(slot, state.matrixWorld);
  }

  /** Finds every change. The sorter's own world matrix must be up to date. */
  update(): void {
    const { tree, unwatchable } = this;
    const { children } = tree.objectAt(ROOT);
    this.spreads.add(ROOT, this.readOwnWorld(ROOT));
    if (children !== tree.arrays[ROOT] || children.length !== tree.childCount[ROOT]) this.notice(ROOT, RESTRUCTURED);
    for (let i = 0; i < unwatchable.length; i++) this.notice(unwatchable.items[i], TURNED);
    if (this.unchecked.size > 0) {
      for (const slot of this.unchecked) this.notice(slot, RESTRUCTURED);
      this.unchecked.clear();
    }
    this.poller.run(() => this.flush());
    // three.js may have updated them in their new places already, and we have written them since.
    for (const object of this.leavers.splice(0)) if (!sorterOf(object)) object.updateMatrixWorld(true);
  }

  /**
   * Finds the changes of one object, its ancestors and all below it, static or not, at no cost for the rest of the
   * tree. Returns its slot, or `NONE` if it is not below the sorter.
   */
  updateBranch(object: Object3D): number {
    const { tree } = this;
    this.spreads.add(ROOT, this.readOwnWorld(ROOT));
    for (let child = object; child.parent; child = child.parent) {
      const parent = tree.find(child.parent);
      if (parent !== NONE)
        this.notice(parent, tree.parent[tree.find(child)] === parent ? TURNED : TURNED | RESTRUCTURED);
    }
    object.traverse((each) => tree.find(each) > ROOT && this.notice(tree.find(each), EVERYTHING & ~RECLASSIFIED));
    this.flush(true);
    return tree.find(object);
  }

  /** Takes in what has been reported, with no polling. With `isBrief`, a parent's older children wait for `update`. */
  flush(isBrief = false): void {
    const { reports } = this;
    this.readMoves();
    while (reports.prune()) for (let i = 0; i < reports.length; i++) this.read(reports.items[i], isBrief);
    this.spreader.run();
  }

  /** Has an object and all below it take afresh what they inherit. */
  reinherit(slot: number): void {
    this.spreads.add(slot, INHERITED);
    this.spreader.run();
  }

  fieldsAt(slot: number): Fields {
    return this.states[slot] ?? this.tree.objectAt(slot);
  }

  /** Only what belongs to an actor is left alone when it is static. A folder gains children whatever it says. */
  letSleep(slot: number, maySleep: boolean): void {
    const { flags } = this.tree;
    if (maySleep === ((flags[slot] & Node.MAY_SLEEP) !== 0)) return;
    flags[slot] ^= Node.MAY_SLEEP;
    if (flags[slot] & Node.STATIC) this.chooseChecks(slot);
  }

  added(slot: number): void {
    const object = this.tree.objectAt(slot);
    const own = stateOf<State | undefined>(object);
    if (own) {
      takeInClassFields(object);
      own.watcher = this;
      own.slot = slot;
      own.adopted();
    } else wake(object);
    const state = own instanceof WatchedState ? own : null;
    this.makeRoom(slot);
    this.states[slot] = state;
    this.positions[slot] = null;
    this.tree.flags[slot] =
      (state ? Node.HIDES_CHILDREN : 0) |
      (object.updateMatrix !== Object3D.prototype.updateMatrix ? Node.CUSTOM_LOCAL : 0) |
      (hasCustomUpdate(object) ? Node.CUSTOM_WORLD : 0) |
      (object.isSpriteSort || object.isSortOrigin ? Node.MARKER : 0) |
      (object.isSpriteSort || object.isSortGroup ? Node.CONFIGURES : 0);
    if (object.isLOD) this.lods.add(object as LOD);
    this.notice(slot, EVERYTHING);
    this.spreads.add(slot, POSE | INHERITED);
    this.listener.added(slot);
  }

  dropping(slot: number): void {
    const object = this.tree.objectAt(slot);
    const own = stateOf<State | undefined>(object);
    const { parent } = this.fieldsAt(slot);
    if (parent && parent !== this.tree.objects[this.tree.parent[slot]]) this.leavers.push(object);
    // One that has changed parent had two slots for a moment, and the old one may have written its matrices last.
    const heir = this.tree.find(object);
    if (heir !== slot && heir !== NONE) this.notice(heir, TURNED);
    this.listener.dropping(slot);
    if (own?.watcher === this && own.slot === slot) {
      if (!own.sharesMatrices) this.writeMatrices(slot, false);
      own.watcher = null;
    }
    if (this.tree.flags[slot] & Node.ASLEEP) wake(object);
    if (object.isLOD && heir === slot) this.lods.delete(object as LOD);
    this.states[slot] = this.positions[slot] = this.poses.worlds[slot] = null;
    this.poses.hang(slot, NONE);
    this.unchecked.delete(slot);
    for (const set of [this.poller.checked, this.unwatchable, this.turnedFrames]) set.delete(slot);
    for (const log of [this.reports, this.spreads, this.changes]) log.take(slot);
  }

  displaced(slot: number): void {
    this.spreads.add(slot, INHERITED);
  }

  /** Lets go of every object. */
  dispose(): void {
    this.tree.match(ROOT, []);
  }

  private makeRoom(slot: number): void {
    this.poses.reserve(slot + 1);
    this.poses.reset(slot);
    for (const log of [this.reports, this.spreads, this.changes]) log.reserve(slot + 1);
  }

  /** Takes in the library's objects that have only moved. */
  private readMoves(): void {
    const { reports, spreads, poses, positions } = this;
    const { items, length } = reports;
    for (let i = 0; i < length; i++) {
      const slot = items[i];
      const position = positions[slot];
      if (reports.peek(slot) !== MOVED || position === null) continue;
      reports.take(slot);
      if (poses.readPosition(slot, position, null)) spreads.add(slot, MOVED);
    }
  }

  private read(slot: number, isBrief: boolean): void {
    const { tree, reports } = this;
    const report = reports.take(slot);
    if (report === 0) return;
    const object = tree.objectAt(slot);
    const fields = this.fieldsAt(slot);
    if (report & RESTRUCTURED) {
      const parent = tree.parent[slot];
      if (slot !== ROOT && fields.parent !== tree.objects[parent]) this.notice(parent, RESTRUCTURED);
      if (tree.flags[slot] & Node.HIDES_CHILDREN && this.states[slot]?.sharesChildren) {
        tree.flags[slot] &= ~Node.HIDES_CHILDREN;
        for (let child = tree.firstChild[slot]; child !== NONE; child = tree.nextSibling[child])
          this.chooseChecks(child);
      }
      const isAppended = isBrief && tree.append(slot, fields.children);
      if (isAppended) this.unchecked.add(slot);
      if (isAppended || tree.match(slot, fields.children)) this.changes.add(slot, RECLASSIFIED);
    }
    if (slot === ROOT) return;
    if (report & (RESTYLED | RECLASSIFIED)) this.changes.add(slot, report & (RESTYLED | RECLASSIFIED));
    if (report & INHERITED) this.spreads.add(slot, INHERITED);
    if (!(report & POSE)) return;

    const state = this.states[slot];
    this.readPose(slot, object, state);
    if (!state) return;
    // three.js's `updateMatrix` has just reported itself.
    reports.clear(slot, POSE);
    const isCustom = tree.flags[slot] & (Node.OWN_WORLD | Node.CUSTOM_LOCAL) || !state.matrixAutoUpdate || state.pivot;
    this.unwatchable.toggle(slot, !!isCustom || !hasOwnLayers(state));
    this.positions[slot] = tree.flags[slot] & Node.POSED && !isCustom && !state.sharesMatrices ? object.position : null;
    if (!hasOwnLayers(state)) this.changes.add(slot, RESTYLED);
  }

  /** Someone else may have written the object's matrices, so they are written again whether it has changed or not. */
  private readPose(slot: number, object: Object3D, state: WatchedState | null): void {
    const { poses } = this;
    const { flags } = this.tree;
    const fields = state ?? object;
    const hasOwnWorld = flags[slot] & Node.CUSTOM_WORLD || !fields.matrixWorldAutoUpdate;
    let change: number;
    if (fields.matrixAutoUpdate && !fields.pivot && !(flags[slot] & Node.CUSTOM_LOCAL)) {
      change = poses.readPosition(slot, object.position, null) | poses.readTurn(slot, object);
      if (!state || state.sharesMatrices) poses.writeLocal(slot, fields.matrix);
    } else {
      if (fields.matrixAutoUpdate) object.updateMatrix();
      change = poses.readLocal(slot, object.matrix);
    }
    if (change & TURNED && flags[slot] & Node.FRAMES) this.turnedFrames.add(slot);
    if (hasOwnWorld) change = this.readOwnWorld(slot);
    else if (flags[slot] & Node.OWN_WORLD) change = POSE;
    flags[slot] = (flags[slot] & ~Node.OWN_WORLD) | (hasOwnWorld ? Node.OWN_WORLD : 0);

    const world = !state || state.sharesMatrices ? fields.matrixWorld : null;
    poses.worlds[slot] = world;
    if (world && !hasOwnWorld && !(change & TURNED)) poses.writeWorld(slot, world);
    if (world || !poses.isAtParent(slot)) this.spreader.givePose(slot);
    fields.matrixWorldNeedsUpdate = state ? false : UNTOUCHED;
    if (change !== 0 && flags[slot] & Node.POSED) this.spreads.add(slot, change);
  }

  readOwnWorld(slot: number): number {
    const object = this.tree.objectAt(slot);
    if (this.tree.flags[slot] & Node.CUSTOM_WORLD) object.updateMatrixWorld(true);
    return this.poses.readWorld(slot, object.matrixWorld);
  }

  inherit(slot: number): void {
    if (slot === ROOT) return;
    const { flags, parent, renderOrder } = this.tree;
    const fields = this.fieldsAt(slot);
    const above = flags[parent[slot]];
    renderOrder[slot] = fields.renderOrder;
    flags[slot] =
      (flags[slot] & ~(Node.VISIBLE | Node.SHOWN | Node.STATIC | Node.STILL)) |
      (fields.visible === false ? 0 : Node.VISIBLE | (above & Node.SHOWN)) |
      (fields.static === true ? Node.STATIC | Node.STILL : above & Node.STILL);
    this.chooseChecks(slot);
  }

  /** Decides what has to be looked at in every pass. */
  private chooseChecks(slot: number): void {
    const { tree } = this;
    const flags = tree.flags[slot];
    if (this.states[slot]) {
      // Any new order of two or more children moves one that was not the first.
      const mayMove = tree.index[slot] > 0 && !(tree.flags[tree.parent[slot]] & Node.HIDES_CHILDREN);
      this.poller.checked.toggle(slot, mayMove && !(flags & (Node.STILL | Node.MARKER)));
      return;
    }
    const sleeps = (flags & Node.STATIC) !== 0 && (flags & Node.MAY_SLEEP) !== 0;
    this.poller.checked.toggle(slot, !sleeps);
    tree.flags[slot] = sleeps ? flags & ~Node.POLLED : flags | Node.POLLED;
    if (sleeps === ((flags & Node.ASLEEP) !== 0)) return;
    if (!sleeps) {
      wake(tree.objectAt(slot));
      return;
    }
    sleep(tree.objectAt(slot), () => {
      tree.flags[slot] &= ~Node.ASLEEP;
      this.notice(slot, TURNED | INHERITED | RESTRUCTURED);
    });
    tree.flags[slot] |= Node.ASLEEP;
  }
}
