import { grown, IntList } from '../data/growth.js';

/** Stays set while a slot is in the list, so that it is listed once however often it changes. */
const LISTED = 128;

/** Slots with their dirty bits, in the order in which they first changed. */
export class ChangeLog extends IntList {
  private bits = new Uint8Array(0);

  reserve(slots: number): void {
    this.bits = grown(this.bits, slots);
  }

  add(slot: number, change: number): void {
    const known = this.bits[slot];
    if (known === 0) this.push(slot);
    this.bits[slot] = known | change | LISTED;
  }

  peek(slot: number): number {
    return this.bits[slot] & ~LISTED;
  }

  /** Marks some of a slot's changes as dealt with. */
  clear(slot: number, change: number): void {
    this.bits[slot] &= ~change | LISTED;
  }

  /** A slot's changes. A later one lists it again, so a loop over the log sees that too. */
  take(slot: number): number {
    const change = this.peek(slot);
    this.bits[slot] = 0;
    return change;
  }
}
