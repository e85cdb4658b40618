import { type LOD, Object3D } from 'three';
import { IdSet, NONE } from '../data/growth.js';
import { hasCustomUpdate, takeInClassFields } from '../objects/options.js';
import {
  INHERITED,
  MOVED,
  RECLASSIFIED,
  RESTRUCTURED,
  RESTYLED,
  type State,
  stateOf,
  TURNED,
  type Watcher,
} from '../objects/State.js';
import { type Fields, hasOwnLayers } from '../objects/watchedObject.js';
import { ChangeLog } from './ChangeLog.js';
import { Poses } from './Poses.js';
import { sleep, wake } from './sleep.js';
import { Node, ROOT, Tree, type TreeListener } from './Tree.js';

const POSE = MOVED | TURNED;
const EVERYTHING = POSE | INHERITED | RESTYLED | RESTRUCTURED | RECLASSIFIED;

/**
 * Left in a polled object's `matrixWorldNeedsUpdate`. three.js stores only booleans there, so anything else shows that
 * it has rewritten the matrices since, perhaps for a move that was then taken back.
 */
const UNTOUCHED = 0 as unknown as boolean;

type Watched = State & Fields;

/**
 * Keeps the tree and its matrices up to date, in place of `updateMatrixWorld`, and logs what has changed.
 *
 * The library's objects report their changes. The user's are *polled*, since three.js has no event for a move, nor
 * React Three Fiber for a new order of children.
 */
export class Mirror implements Watcher, TreeListener {
  readonly tree = new Tree(this);
  readonly poses = new Poses();
  /** The outcome: what has changed since the collector last emptied this. */
  readonly changes = new ChangeLog();
  readonly lods = new Set<LOD>();
  /** By slot; `null` for an object of the user's. */
  readonly states: (Watched | null)[] = [null];
  /** What may have changed, and is still to be read. */
  private readonly reports = new ChangeLog();
  /** What has changed, and is still to be passed down the tree. */
  private readonly spreads = new ChangeLog();
  private readonly polled = new IdSet();
  /** The library's objects that were given something which cannot report, such as a matrix of the user's. */
  private readonly restless = new IdSet();
  /** Children whose place in their parent's array is checked, since someone may have kept that and reordered it. */
  private readonly placed = new IdSet();
  /** Parents of which only the newest children were taken in. */
  private readonly unchecked = new Set<number>();

  constructor(
    sorter: Object3D,
    private readonly listener: Pick<TreeListener, 'added' | 'dropping'>,
  ) {
    this.makeRoom(this.tree.add(sorter, NONE));
    this.tree.flags[ROOT] = Node.VISIBLE | Node.SHOWN | Node.OWN_WORLD;
  }

  notice(slot: number, change: number): void {
    this.reports.add(slot, change);
  }

  writeMatrices(slot: number, keep: boolean): void {
    const state = this.states[slot];
    if (keep) this.tree.flags[slot] |= Node.SHARES_MATRICES;
    // An object that is new here has its matrices still to be read.
    if (!state || Number.isNaN(this.poses.axes[slot * 9])) return;
    this.poses.writeLocal(slot, state.matrix);
    this.poses.writeWorld(slot, state.matrixWorld);
  }

  /** Finds every change. The sorter's own world matrix must be up to date. */
  update(): void {
    const { tree, polled, placed, restless } = this;
    const { children, matrixWorld } = tree.objectAt(ROOT);
    this.spreads.add(ROOT, this.poses.readWorld(ROOT, matrixWorld));
    if (children !== tree.arrays[ROOT] || children.length !== tree.childCount[ROOT]) this.notice(ROOT, RESTRUCTURED);
    for (let i = 0; i < polled.length; i++) this.poll(polled.items[i]);
    for (let i = 0; i < restless.length; i++) this.notice(restless.items[i], TURNED);
    for (let i = 0; i < placed.length; i++) {
      if (!tree.isInPlace(placed.items[i])) this.notice(tree.parent[placed.items[i]], RESTRUCTURED);
    }
    if (this.unchecked.size > 0) {
      for (const slot of this.unchecked) this.notice(slot, RESTRUCTURED);
      this.unchecked.clear();
    }
    this.flush();
  }

  /**
   * Finds the changes of one object, its ancestors and all below it, static or not, at no cost for the rest of the
   * tree. Returns its slot, or `NONE` if it is not below the sorter.
   */
  updateBranch(object: Object3D): number {
    const { tree } = this;
    this.spreads.add(ROOT, this.poses.readWorld(ROOT, tree.objectAt(ROOT).matrixWorld));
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
    const { reports, spreads } = this;
    for (let i = 0; i < reports.length; i++) this.read(reports.items[i], isBrief);
    reports.length = 0;
    for (let i = 0; i < spreads.length; i++) {
      const change = spreads.take(spreads.items[i]);
      if (change !== 0) this.spread(spreads.items[i], change);
    }
    spreads.length = 0;
  }

  /** Brings an object and all below it up to date with a change of its own, and logs that. */
  spread(top: number, change: number): void {
    const { tree, poses, spreads, changes } = this;
    const { parent, firstChild, nextSibling, flags } = tree;
    for (let slot = top; ; ) {
      spreads.clear(slot, change);
      if (change & INHERITED) this.inherit(slot);
      if (flags[slot] & Node.OWN_WORLD) {
        // Whatever its parent did, it may have done anything.
        if (change & POSE && slot !== top && this.readOwnWorld(slot) & ~change) spreads.add(slot, POSE);
      } else if (change & POSE) {
        if (change & TURNED) poses.turnWith(slot, parent[slot]);
        poses.move(slot, parent[slot]);
        if (flags[slot] & Node.SHARES_MATRICES) poses.writeWorld(slot, this.fieldsAt(slot).matrixWorld, change);
      }
      if (change & INHERITED || flags[slot] & Node.FOLLOWED) changes.add(slot, change);

      if (firstChild[slot] !== NONE) slot = firstChild[slot];
      else {
        while (slot !== top && nextSibling[slot] === NONE) slot = parent[slot];
        if (slot === top) return;
        slot = nextSibling[slot];
      }
    }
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
    const own = stateOf<Watched | undefined>(object);
    if (own) {
      takeInClassFields(object);
      own.watcher = this;
      own.slot = slot;
      own.adopted();
    } else wake(object);
    const state = own?.children ? own : null;
    this.makeRoom(slot);
    this.states[slot] = state;
    this.tree.flags[slot] =
      (!state || state.sharesMatrices ? Node.SHARES_MATRICES : 0) |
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
    this.listener.dropping(slot);
    if (own?.watcher === this && own.slot === slot) {
      if (!own.sharesMatrices) this.writeMatrices(slot, false);
      own.watcher = null;
    }
    if (this.tree.flags[slot] & Node.ASLEEP) wake(object);
    if (object.isLOD && this.tree.find(object) === slot) this.lods.delete(object as LOD);
    this.states[slot] = null;
    this.unchecked.delete(slot);
    for (const set of [this.polled, this.restless, this.placed]) set.delete(slot);
    for (const log of [this.reports, this.spreads, this.changes]) log.clear(slot, EVERYTHING);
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

  private poll(slot: number): void {
    const { tree } = this;
    const object = tree.objectAt(slot);
    const { children } = object;
    const switches = (object.visible === false ? 0 : Node.VISIBLE) | (object.static === true ? Node.STATIC : 0);
    if (children !== tree.arrays[slot] || children.length !== tree.childCount[slot]) this.notice(slot, RESTRUCTURED);
    if (
      switches !== (tree.flags[slot] & (Node.VISIBLE | Node.STATIC)) ||
      object.renderOrder !== tree.renderOrder[slot]
    ) {
      this.notice(slot, INHERITED);
    }
    this.readPose(slot, object, object, object.matrixWorldNeedsUpdate !== UNTOUCHED);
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
      const isAppended = isBrief && tree.append(slot, fields.children);
      if (isAppended) this.unchecked.add(slot);
      if (isAppended || tree.match(slot, fields.children)) this.changes.add(slot, RECLASSIFIED);
    }
    if (slot === ROOT) return;
    if (report & (RESTYLED | RECLASSIFIED)) this.changes.add(slot, report & (RESTYLED | RECLASSIFIED));
    if (report & INHERITED) this.spreads.add(slot, INHERITED);
    if (!(report & POSE)) return;

    const state = this.states[slot];
    if (report & TURNED || this.restless.has(slot)) {
      this.readPose(slot, object, fields, true);
      if (!state) return;
      // three.js's `updateMatrix` has just reported itself.
      reports.clear(slot, POSE);
      const isCustom = tree.flags[slot] & (Node.OWN_WORLD | Node.CUSTOM_LOCAL);
      this.restless.toggle(slot, !!(isCustom || !state.matrixAutoUpdate || state.pivot || !hasOwnLayers(state)));
      if (!hasOwnLayers(state)) this.changes.add(slot, RESTYLED);
    } else if (this.poses.readPosition(slot, object.position)) {
      if (state?.sharesMatrices) this.poses.writeLocal(slot, state.matrix, MOVED);
      this.spreads.add(slot, MOVED);
    }
  }

  /** With `isSuspect`, someone else may have written the object's matrices, so they are written again in any case. */
  private readPose(slot: number, object: Object3D, fields: Fields, isSuspect: boolean): void {
    const { poses } = this;
    const { flags } = this.tree;
    let change: number;
    if (fields.matrixAutoUpdate && !fields.pivot && !(flags[slot] & Node.CUSTOM_LOCAL)) {
      change = poses.readPosition(slot, object.position) | poses.readTurn(slot, object);
      if ((change || isSuspect) && flags[slot] & Node.SHARES_MATRICES) {
        poses.writeLocal(slot, fields.matrix, isSuspect ? TURNED : change);
      }
    } else {
      if (fields.matrixAutoUpdate) object.updateMatrix();
      change = poses.readLocal(slot, object.matrix);
      isSuspect ||= fields.matrixAutoUpdate;
    }
    if (flags[slot] & Node.CUSTOM_WORLD || !fields.matrixWorldAutoUpdate) {
      flags[slot] |= Node.OWN_WORLD;
      change = this.readOwnWorld(slot);
    } else if (flags[slot] & Node.OWN_WORLD) {
      flags[slot] &= ~Node.OWN_WORLD;
      change = POSE;
    } else if (isSuspect && flags[slot] & Node.SHARES_MATRICES) poses.writeWorld(slot, fields.matrixWorld);
    if (isSuspect) fields.matrixWorldNeedsUpdate = fields === object ? UNTOUCHED : false;
    if (change !== 0) this.spreads.add(slot, change);
  }

  private readOwnWorld(slot: number): number {
    const object = this.tree.objectAt(slot);
    if (this.tree.flags[slot] & Node.CUSTOM_WORLD) object.updateMatrixWorld(true);
    return this.poses.readWorld(slot, object.matrixWorld);
  }

  private inherit(slot: number): void {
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
      this.placed.toggle(slot, tree.index[slot] > 0 && !(flags & (Node.STILL | Node.MARKER)));
      return;
    }
    const sleeps = (flags & Node.STATIC) !== 0 && (flags & Node.MAY_SLEEP) !== 0;
    this.polled.toggle(slot, !sleeps);
    this.placed.toggle(slot, !sleeps);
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
