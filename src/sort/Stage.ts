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

  push(slot: number): void {
    if (this.count === this.slots.length) this.slots = grown(this.slots, this.count + 1);
    this.slots[this.count++] = slot;
  }

  /** Makes an entry of the slots from `start` on. The caller writes its key. */
  close(start: number): number {
    const entry = this.entryCount++;
    if (entry === this.keys.length) {
      this.keys = grown(this.keys, entry + 1);
      this.ranges = grown(this.ranges, this.keys.length * 2);
    }
    this.ranges[entry * 2] = start;
    this.ranges[entry * 2 + 1] = this.count;
    return entry;
  }
}
