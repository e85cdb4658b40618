import { grown } from '../data/growth.js';
import { KeySort } from '../data/sorting.js';
import type { Sequence } from '../list/Sequence.js';

const keySort = new KeySort();
/** By new place, the old one. */
let order = new Int32Array(0);
let spare = new Int32Array(0);
let keys = new Float64Array(0);

/** Sorts a flattened sequence by layer and then by z, keeping ties as they are. */
export function sortByBand(sequence: Sequence): void {
  const { count, row, list } = sequence;
  order = grown(order, count);
  keys = grown(keys, count);
  for (let place = 0; place < count; place++) order[place] = place;
  for (const band of [list.rows.zIndex, list.rows.layer]) {
    for (let place = 0; place < count; place++) keys[place] = band[row[place]];
    keySort.sort(order, count, keys);
  }
  reorder(sequence, order);
}

/** `order` has the old place for each new one. */
export function reorder({ count, row, piece, standing }: Sequence, order: Int32Array): void {
  spare = grown(spare, count);
  for (const column of [row, piece, standing]) {
    spare.set(column.subarray(0, count));
    for (let place = 0; place < count; place++) column[place] = spare[order[place]];
  }
}
