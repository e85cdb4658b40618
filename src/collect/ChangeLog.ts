import { grown } from '../data/growth.js';

/** Stays set while a slot is in the list, so that it is listed once however often it changes. */
const LISTED = 128;

/** Slots with their dirty bits, in the order in which they first changed. Only the first `length` of `items` count. */
export class ChangeLog {
  items = new Int32Array(0);
  length = 0;
  private bits = new Uint8Array(0);

  /** Makes room for this many slots. */
  reserve(slots: number): void {
    this.bits = grown(this.bits, slots);
    this.items = grown(this.items, this.bits.length);
  }

  add(slot: number, change: number): void {
    const known = this.bits[slot];
    if (known === 0) this.items[this.length++] = slot;
    this.bits[slot] = known | change | LISTED;
  }

  peek(slot: number): number {
    return this.bits[slot] & ~LISTED;
  }

  /** Marks some of a slot's changes as dealt with. */
  clear(slot: number, change: number): void {
    this.bits[slot] &= ~change;
  }

  /** A slot's changes, which are then dealt with. */
  take(slot: number): number {
    const change = this.peek(slot);
    this.bits[slot] &= LISTED;
    return change;
  }

  /** Drops the slots that have no changes left. Returns whether any have. */
  prune(): boolean {
    const { items, length, bits } = this;
    let kept = 0;
    for (let i = 0; i < length; i++) {
      if (bits[items[i]] === LISTED) bits[items[i]] = 0;
      else items[kept++] = items[i];
    }
    this.length = kept;
    return kept > 0;
  }
}
