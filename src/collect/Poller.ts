import type { Object3D } from 'three';
import { IdSet } from '../data/growth.js';
import { INHERITED, MOVED, RESTRUCTURED, TURNED } from '../objects/State.js';
import type { ChangeLog } from './ChangeLog.js';
import type { Poses } from './Poses.js';
import { Node, type Tree } from './Tree.js';

/**
 * Left in a polled object's `matrixWorldNeedsUpdate`. three.js stores only booleans there, so anything else shows that
 * it has rewritten the matrices since, perhaps for a move that was then taken back.
 */
export const UNTOUCHED = 0 as unknown as boolean;

/** Looks for the changes that nothing reports: three.js has no event for a move, nor for a new order of children. */
export class Poller {
  /** The user's objects, unless they are static. */
  readonly polled = new IdSet();
  /** The library's objects whose place in their parent's array is checked, since someone may have kept that. */
  readonly placed = new IdSet();

  /** Moves are taken in at once and logged in `moves`. All else is logged in `reports`, to be read. */
  constructor(
    private readonly tree: Tree,
    private readonly poses: Poses,
    private readonly reports: ChangeLog,
    private readonly moves: ChangeLog,
  ) {}

  run(): void {
    this.poll();
    this.checkPlaces(this.polled);
    this.checkPlaces(this.placed);
  }

  private poll(): void {
    const { poses, reports, moves } = this;
    const { objects, arrays, childCount, flags, renderOrder } = this.tree;
    const { worlds } = poses;
    const { items, length } = this.polled;
    for (let i = 0; i < length; i++) {
      const slot = items[i];
      const object = objects[slot] as Object3D;
      const { children } = object;
      const own = flags[slot];
      const isPlain =
        object.matrixWorldNeedsUpdate === UNTOUCHED &&
        object.matrixAutoUpdate === true &&
        object.matrixWorldAutoUpdate === true &&
        object.matrixWorld === worlds[slot] &&
        (object.pivot ?? null) === null &&
        (own & (Node.CUSTOM_LOCAL | Node.OWN_WORLD)) === 0;
      const switches = (object.visible === false ? 0 : Node.VISIBLE) | (object.static === true ? Node.STATIC : 0);
      const isAsShown = switches === (own & (Node.VISIBLE | Node.STATIC)) && object.renderOrder === renderOrder[slot];
      const report =
        (children === arrays[slot] && children.length === childCount[slot] ? 0 : RESTRUCTURED) |
        (isAsShown ? 0 : INHERITED) |
        (isPlain && poses.hasTurn(slot, object) ? 0 : TURNED);
      if (report !== 0) reports.add(slot, report);
      if (!(report & TURNED) && poses.readPosition(slot, object.position, object.matrix)) moves.add(slot, MOVED);
    }
  }

  private checkPlaces({ items, length }: IdSet): void {
    const { tree, reports } = this;
    for (let i = 0; i < length; i++) if (!tree.isInPlace(items[i])) reports.add(tree.parent[items[i]], RESTRUCTURED);
  }
}
