import { NONE } from '../data/growth.js';
import { INHERITED, MOVED, TURNED } from '../objects/State.js';
import { ChangeLog } from './ChangeLog.js';
import type { Poses } from './Poses.js';
import { Node, ROOT, type Tree } from './Tree.js';

const POSE = MOVED | TURNED;

/** What only the objects themselves can tell. */
export interface SpreadReader {
  inherit(slot: number): void;
  /** Takes in a world matrix that is not worked out from the parent's, and returns how it has changed. */
  readOwnWorld(slot: number): number;
}

/** Passes changes down the tree, works out the world matrices on the way, and logs all that it reaches. */
export class Spreader {
  /** What has changed, and is still to be passed down. */
  readonly pending = new ChangeLog();
  readonly reached = new ChangeLog();

  constructor(
    private readonly tree: Tree,
    private readonly poses: Poses,
    private readonly reader: SpreadReader,
  ) {}

  /** Gives an object a pose of its own, for good. Until the next `run` it goes on with its parent's. */
  givePose(slot: number): void {
    if (this.tree.flags[slot] & Node.POSED) return;
    this.tree.flags[slot] |= Node.POSED;
    this.pending.add(slot, POSE | INHERITED);
  }

  run(): void {
    const { pending } = this;
    do {
      for (let i = 0; i < pending.length; i++) {
        const top = pending.items[i];
        if (pending.peek(top) > MOVED) this.spread(top, pending.take(top));
      }
      this.move();
    } while (pending.prune());
  }

  /** Passes on the changes that are only moves. Those concern only what has a pose. */
  private move(): void {
    const { tree, poses, pending, reached } = this;
    const { flags } = tree;
    const { above, firstBelow, nextBelow } = poses;
    const { items, length } = pending;
    // One loop walks all the branches. It is `isDone` with a slot when it has come back up to it.
    for (let i = 0, slot = NONE, isDone = false; i < length; ) {
      const top = items[i];
      if (slot === NONE) {
        slot = top;
        isDone = pending.peek(top) !== MOVED;
      }
      if (!isDone) {
        pending.clear(slot, MOVED);
        if (slot !== top) this.checkOwnWorld(slot);
        if (!(flags[slot] & Node.OWN_WORLD)) poses.move(slot);
        else if (slot !== top) pending.add(slot, POSE);
        reached.add(slot, MOVED);
      }
      if (!isDone && firstBelow[slot] !== NONE) slot = firstBelow[slot];
      else if (slot === top) {
        slot = NONE;
        i++;
      } else {
        isDone = nextBelow[slot] === NONE;
        slot = isDone ? above[slot] : nextBelow[slot];
      }
    }
  }

  /** A change from above may get here before the poller does, and must not overwrite a matrix that is now the user's. */
  private checkOwnWorld(slot: number): void {
    const { flags, objects } = this.tree;
    if (flags[slot] & Node.POLLED && !objects[slot]?.matrixWorldAutoUpdate) flags[slot] |= Node.OWN_WORLD;
  }

  private spread(top: number, change: number): void {
    const { tree, poses, pending, reached } = this;
    const { parent, firstChild, nextSibling, flags } = tree;
    const { poseOf } = poses;
    for (let slot = top; slot !== NONE; ) {
      this.checkOwnWorld(slot);
      const own = flags[slot];
      pending.clear(slot, change);
      poseOf[slot] = own & Node.POSED ? slot : poseOf[parent[slot]];
      if (own & Node.POSED && slot !== ROOT) poses.hang(slot, poseOf[parent[slot]]);
      if (change & INHERITED) this.reader.inherit(slot);
      if (own & Node.OWN_WORLD) {
        // Whatever its parent did, it may have done anything.
        if (change & POSE && this.reader.readOwnWorld(slot) & ~change) pending.add(slot, POSE);
      } else if (own & Node.POSED && change & POSE) {
        if (change & TURNED) poses.turn(slot);
        poses.move(slot);
      }
      if (change & INHERITED || own & (Node.POSED | Node.FOLLOWED)) reached.add(slot, change);

      if (firstChild[slot] !== NONE) slot = firstChild[slot];
      else {
        while (slot !== top && nextSibling[slot] === NONE) slot = parent[slot];
        slot = slot === top ? NONE : nextSibling[slot];
      }
    }
  }
}
