import type { Object3D } from 'three';
import { grown, IdSet } from '../data/growth.js';
import { INHERITED, MOVED, RESTRUCTURED, TURNED } from '../objects/State.js';
import type { ChangeLog } from './ChangeLog.js';
import type { Poses } from './Poses.js';
import { Node, type Tree } from './Tree.js';

/**
 * Left in a polled object's `matrixWorldNeedsUpdate`. three.js stores only booleans there, so anything else shows that
 * it has rewritten the matrices since, perhaps for a move that was then taken back.
 */
export const UNTOUCHED = 0 as unknown as boolean;

/** Objects that are looked at between two flushes. */
const AT_ONCE = 128;

/** Looks for the changes that nothing reports: three.js has no event for a move, nor for a new order of children. */
export class Poller {
  /** The user's objects unless they are static, and the library's whose place among their siblings could change. */
  readonly checked = new IdSet();
  /** Kept only so that the compiler does not drop `fetch`. */
  fetched = 0;
  /** `checked` as it was when the pass began. */
  private slots = new Int32Array(0);

  /** Moves are taken in at once and logged in `moves`. All else is logged in `reports`, to be read. */
  constructor(
    private readonly tree: Tree,
    private readonly poses: Poses,
    private readonly reports: ChangeLog,
    private readonly moves: ChangeLog,
  ) {}

  /**
   * Looks at every object, and calls `flush` after each few. Reaching an object in memory costs more than all that is
   * then done with it, so its changes are dealt with while it is still in the processor's cache.
   */
  run(flush: () => void): void {
    const { items, length } = this.checked;
    this.slots = grown(this.slots, length);
    this.slots.set(items.subarray(0, length));
    flush();
    for (let from = 0; from < length; from += AT_ONCE) {
      const to = Math.min(length, from + AT_ONCE);
      this.fetched = this.fetch(from, to);
      this.checkPlaces(from, to);
      this.poll(from, to);
      flush();
    }
  }

  /** Draws objects into the cache. In a loop this short the processor waits for several at once, which it cannot in `poll`. */
  private fetch(from: number, to: number): number {
    const { slots } = this;
    const { objects, flags } = this.tree;
    let sum = 0;
    for (let i = from; i < to; i++) {
      if (!(flags[slots[i]] & Node.POLLED)) continue;
      const { children, position, scale, quaternion, matrix, matrixWorld } = objects[slots[i]] as Object3D;
      sum += children.length + matrix.elements.length + matrixWorld.elements.length;
      sum += position.x + scale.x + quaternion.x;
    }
    return sum;
  }

  private checkPlaces(from: number, to: number): void {
    const { tree, reports, slots, checked } = this;
    for (let i = from; i < to; i++) {
      if (checked.has(slots[i]) && !tree.isInPlace(slots[i])) reports.add(tree.parent[slots[i]], RESTRUCTURED);
    }
  }

  private poll(from: number, to: number): void {
    const { poses, reports, moves, slots } = this;
    const { objects, arrays, childCount, flags, renderOrder } = this.tree;
    const { worlds } = poses;
    for (let i = from; i < to; i++) {
      const slot = slots[i];
      const own = flags[slot];
      if (!(own & Node.POLLED)) continue;
      const object = objects[slot] as Object3D;
      const { children } = object;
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
}
