import { grown, IntList, NONE } from '../data/growth.js';
import { BOTTOM, LEFT, RIGHT, TOP } from '../list/Sequence.js';
import type { Things } from './Things.js';

const MOST_ACROSS = 128;

/** Some things, by the cells of a grid that their bounds cover. Each cell has them in the order that they were given. */
export class Cells {
  /** The outcome of `find`. */
  readonly found = new IntList();
  private across = 1;
  private up = 1;
  private left = 0;
  private bottom = 0;
  private perX = 0;
  private perY = 0;
  /** By cell: where its things start in `items`, the first that may not be gone, and where they end. */
  private starts = new Int32Array(0);
  private heads = new Int32Array(0);
  private ends = new Int32Array(0);
  private items = new Int32Array(0);
  /** By thing, the last search that met it. */
  private metIn = new Int32Array(0);
  private search = 0;
  private firstColumn = 0;
  private lastColumn = 0;
  private firstRow = 0;
  private lastRow = 0;

  constructor(private readonly things: Things) {}

  fill(given: IntList): void {
    const { items, length } = given;
    const { edges, count } = this.things;
    this.fit(given);
    const { across } = this;
    const cells = across * this.up;
    this.metIn = grown(this.metIn, count);
    this.starts = grown(this.starts, cells);
    this.heads = grown(this.heads, cells);
    this.ends = grown(this.ends, cells);
    const { starts, heads, ends } = this;
    ends.fill(0, 0, cells);
    for (const isCounting of [true, false]) {
      const listed = this.items;
      for (let i = 0; i < length; i++) {
        if (!this.cover(edges, items[i] * 4) || this.things.firstPlace[items[i]] === NONE) continue;
        for (let row = this.firstRow; row <= this.lastRow; row++) {
          for (let cell = row * across + this.firstColumn; cell <= row * across + this.lastColumn; cell++) {
            if (!isCounting) listed[ends[cell]] = items[i];
            ends[cell]++;
          }
        }
      }
      if (!isCounting) return;
      let total = 0;
      for (let cell = 0; cell < cells; cell++) {
        starts[cell] = heads[cell] = total;
        total += ends[cell];
        ends[cell] = heads[cell];
      }
      this.items = grown(this.items, total);
    }
  }

  /**
   * Leaves in `found` the things whose bounds meet a rectangle, given as four numbers from `at` on. With `isGone`
   * some are left out for good, and with `latest` those that start after it, if they were given in that order.
   */
  find(edges: ArrayLike<number>, at: number, isGone?: Uint8Array, latest = Infinity): IntList {
    const { ends, items, metIn, across, found } = this;
    const { start, edges: own } = this.things;
    const heads = isGone ? this.heads : this.starts;
    const search = ++this.search;
    found.items = grown(found.items, metIn.length);
    const kept = found.items;
    const left = edges[at + LEFT];
    const right = edges[at + RIGHT];
    const bottom = edges[at + BOTTOM];
    const top = edges[at + TOP];
    let count = 0;
    for (let row = this.cover(edges, at) ? this.firstRow : MOST_ACROSS; row <= this.lastRow; row++) {
      for (let cell = row * across + this.firstColumn; cell <= row * across + this.lastColumn; cell++) {
        const end = ends[cell];
        let i = heads[cell];
        while (isGone && i < end && isGone[items[i]]) heads[cell] = ++i;
        for (; i < end && start[items[i]] <= latest; i++) {
          const thing = items[i];
          if (own[thing * 4 + LEFT] >= right || own[thing * 4 + RIGHT] <= left) continue;
          if (own[thing * 4 + BOTTOM] >= top || own[thing * 4 + TOP] <= bottom) continue;
          if (metIn[thing] === search || isGone?.[thing]) continue;
          metIn[thing] = search;
          kept[count++] = thing;
        }
      }
    }
    found.length = count;
    return found;
  }

  /** A cell is about twice the size of a thing. What lies past the grid counts as in its outer cells. */
  private fit({ items, length }: IntList): void {
    const { edges, firstPlace } = this.things;
    let [left, right, bottom, top] = [Infinity, -Infinity, Infinity, -Infinity];
    let [widths, heights, count] = [0, 0, 0];
    for (let i = 0; i < length; i++) {
      const at = items[i] * 4;
      const width = edges[at + RIGHT] - edges[at + LEFT];
      if (firstPlace[items[i]] === NONE || !(width < Infinity)) continue;
      left = Math.min(left, edges[at + LEFT]);
      right = Math.max(right, edges[at + RIGHT]);
      bottom = Math.min(bottom, edges[at + BOTTOM]);
      top = Math.max(top, edges[at + TOP]);
      widths += width;
      heights += edges[at + TOP] - edges[at + BOTTOM];
      count++;
    }
    const most = Math.min(MOST_ACROSS, count);
    this.across = Math.min(most, Math.ceil(((right - left) * count) / widths / 2)) || 1;
    this.up = Math.min(most, Math.ceil(((top - bottom) * count) / heights / 2)) || 1;
    this.left = left;
    this.bottom = bottom;
    this.perX = this.across / (right - left);
    this.perY = this.up / (top - bottom);
  }

  /** Returns false for a rectangle with nothing in it. Truncating turns what is not a number into the first cell. */
  private cover(edges: ArrayLike<number>, at: number): boolean {
    const { left, bottom, perX, perY, across, up } = this;
    this.firstColumn = Math.min(across - 1, Math.max(0, (edges[at + LEFT] - left) * perX)) | 0;
    this.lastColumn = Math.min(across - 1, Math.max(0, (edges[at + RIGHT] - left) * perX)) | 0;
    this.firstRow = Math.min(up - 1, Math.max(0, (edges[at + BOTTOM] - bottom) * perY)) | 0;
    this.lastRow = Math.min(up - 1, Math.max(0, (edges[at + TOP] - bottom) * perY)) | 0;
    return edges[at + LEFT] < edges[at + RIGHT];
  }
}
