import { Columns } from '../data/growth.js';

/**
 * The entries in view, of every list at once, in the order of their keys. Features join the order here: an entry may
 * give way to several members, each a piece of it.
 */
export class Members extends Columns {
  count = 0;
  entry = new Int32Array(1);
  key = new Float64Array(1);
  /** What becomes `Sequence.piece`. */
  piece = new Int32Array(1);

  push(entry: number, key: number, piece: number): void {
    const member = this.count++;
    if (member === this.capacity) this.reserve(this.count);
    this.entry[member] = entry;
    this.key[member] = key;
    this.piece[member] = piece;
  }
}
