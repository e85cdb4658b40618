import { grown } from './growth.js';

/** Negative if id `a` comes first. */
export type Compare = (a: number, b: number) => number;

const GRID = 2 ** 20;
/** Up to this many items, insertion is the quickest sort. */
const FEW = 24;

/** Snaps a sort value to a fine grid, so that float noise cannot break a tie. Anything not finite counts as 0. */
export function snap(value: number): number {
  const snapped = Math.floor(value * GRID + 0.5) / GRID;
  return snapped - snapped === 0 ? snapped : 0;
}

/** A stable sort of some of an array's ids. It is linear on ids that are in order already. */
export function sortRange(ids: Int32Array, from: number, to: number, compare: Compare): void {
  for (let i = from + 1; i < to; i++) {
    const id = ids[i];
    if (compare(ids[i - 1], id) <= 0) continue;
    if (to - from > FEW) {
      ids.subarray(from, to).sort(compare);
      return;
    }
    let place = i;
    do ids[place] = ids[--place];
    while (place > from && compare(ids[place - 1], id) > 0);
    ids[place] = id;
  }
}

/** Sorts ids by a key each. It is stable, and linear on anything like an even spread. */
export class KeySort {
  private keys = new Float64Array(0);
  private spareKeys = new Float64Array(0);
  private spareIds = new Int32Array(0);
  /** A stack of bucket tables, one for each level of recursion. */
  private buckets = new Int32Array(0);

  /** Reorders the first `count` ids by `keyOf[id]`, which must be finite, and then by `breakTie`. */
  sort(ids: Int32Array, count: number, keyOf: Float64Array, breakTie?: Compare): void {
    this.keys = grown(this.keys, count);
    this.spareKeys = grown(this.spareKeys, count);
    this.spareIds = grown(this.spareIds, count);
    const { keys } = this;
    for (let i = 0; i < count; i++) keys[i] = keyOf[ids[i]];
    this.spread(ids, 0, count, 0);
    // Only neighbours in a small bucket are still out of order.
    for (let i = 1; i < count; i++) {
      const key = keys[i];
      if (keys[i - 1] <= key) continue;
      const id = ids[i];
      let to = i;
      for (; to > 0 && keys[to - 1] > key; to--) {
        keys[to] = keys[to - 1];
        ids[to] = ids[to - 1];
      }
      keys[to] = key;
      ids[to] = id;
    }
    for (let from = 0, to = 1; breakTie && to <= count; to++) {
      if (to < count && keys[to] === keys[from]) continue;
      if (to - from > 1) sortRange(ids, from, to, breakTie);
      from = to;
    }
  }

  /** Deals a range into as many buckets as it has items, then does the same to any bucket that is still large. */
  private spread(ids: Int32Array, from: number, to: number, table: number): void {
    const count = to - from;
    if (count <= FEW) return;
    const { keys, spareKeys, spareIds } = this;
    let least = keys[from];
    let most = least;
    for (let i = from; i < to; i++) {
      const key = keys[i];
      if (key < least) least = key;
      if (key > most) most = key;
    }
    if (least === most) return;
    const scale = (count - 1) / (most - least);
    const end = table + count + 1;
    this.buckets = grown(this.buckets, end);
    const buckets = this.buckets.fill(0, table, end);
    for (let i = from; i < to; i++) {
      spareKeys[i] = keys[i];
      spareIds[i] = ids[i];
      buckets[table + 1 + (((keys[i] - least) * scale) | 0)]++;
    }
    let largest = 0;
    buckets[table] = from;
    for (let i = table + 1; i < end; i++) {
      if (buckets[i] > largest) largest = buckets[i];
      buckets[i] += buckets[i - 1];
    }
    for (let i = from; i < to; i++) {
      const key = spareKeys[i];
      const place = buckets[table + (((key - least) * scale) | 0)]++;
      keys[place] = key;
      ids[place] = spareIds[i];
    }
    if (largest <= FEW || largest === count) return;
    for (let i = table, start = from; i < end - 1; start = buckets[i++]) {
      if (buckets[i] - start > FEW) this.spread(ids, start, buckets[i], end);
    }
  }
}
