import { grown } from '../data/growth.js';

/**
 * The order in the making. `slots` holds what will be drawn. An *entry* is a stretch of it that moves as one: an actor
 * with its guests, or a block. Nested lists use the ends of the same arrays, as a stack.
 */
export class Stage {
  slots = new Int32Array(64);
  count = 0;
  keys = new Float64Array(64);
  /** Each entry's first slot, and one past its last. */
  ranges = new Int32Array(128);
  entryCount = 0;

  /** Makes room for this many more slots, each in an entry of its own. */
  reserve(more: number): void {
    if (this.count + more > this.slots.length) this.slots = grown(this.slots, this.count + more);
    if (this.entryCount + more <= this.keys.length) return;
    this.keys = grown(this.keys, this.entryCount + more);
    this.ranges = grown(this.ranges, this.keys.length * 2);
  }

  push(slot: number): void {
    this.reserve(1);
    this.slots[this.count++] = slot;
  }

  /** Makes an entry of the slots from `start` on. The caller writes its key. */
  close(start: number): number {
    this.reserve(1);
    const entry = this.entryCount++;
    this.ranges[entry * 2] = start;
    this.ranges[entry * 2 + 1] = this.count;
    return entry;
  }
}
