import { Columns, IntList, NONE } from '../data/growth.js';
import { BOTTOM, LEFT, RIGHT, TOP } from '../list/Sequence.js';
import type { Cells } from './Cells.js';
import { LEVEL, NO_RULE, RULE_BITS, settledRuleBetween } from './rules.js';
import type { Things } from './Things.js';

const TRAITS = 10;
const traits = new Float64Array(TRAITS);

/**
 * For each solid, the solids whose bounds it meets and which may be behind it. Most solids stand still, so a list is
 * kept until a solid that is on it, or could be, changes or comes into view. The columns are by entry.
 */
export class NearSolids extends Columns {
  /** The solid that an entry is in this sort. */
  private solid = new Int32Array(1);
  /** All that the rules know of it. */
  private traits = new Float64Array(TRAITS);
  /** The last sorts in which it was in view, was new or different, and had its list made. */
  private seenIn = new Int32Array(1);
  private changedIn = new Int32Array(1);
  private listedIn = new Int32Array(1);
  /** Each item is `entry << RULE_BITS | rule`. It has `NO_RULE` if that depends on the column, or on the tree. */
  private readonly lists: number[][] = [];
  private readonly due = new IntList();
  private sort = 1;

  constructor(private readonly things: Things) {
    super();
  }

  /** `cells` has the solids, which must still be whole. */
  update({ items, length }: IntList, cells: Cells): void {
    const { things, due, lists } = this;
    this.reserve(things.sequence.list.entries.capacity);
    const { seenIn, changedIn, listedIn } = this;
    const sort = ++this.sort;
    due.length = 0;
    for (let i = 0; i < length; i++) {
      const entry = things.entry[items[i]];
      if (this.takeTraits(items[i], entry) || seenIn[entry] !== sort - 1) {
        changedIn[entry] = listedIn[entry] = sort;
        due.push(items[i]);
      }
      seenIn[entry] = sort;
      this.solid[entry] = items[i];
    }
    for (let i = 0, changed = due.length; i < due.length; i++) {
      const solid = due.items[i];
      const list: number[] = [];
      const near = cells.find(things.edges, solid * 4);
      for (let j = 0; j < near.length; j++) {
        const other = near.items[j];
        if (other === solid || !things.arePeers(solid, other)) continue;
        const entry = things.entry[other];
        const rule = settledRuleBetween(things, solid, other);
        if (rule >= NO_RULE) list.push((entry << RULE_BITS) | rule);
        if (i >= changed || listedIn[entry] === sort) continue;
        listedIn[entry] = sort;
        due.push(other);
      }
      while (lists.length < things.entry[solid]) lists.push(list);
      lists[things.entry[solid]] = list;
    }
  }

  listOf(solid: number): number[] {
    return this.lists[this.things.entry[solid]];
  }

  /** The solid that an item of one's list stands for, or `NONE` if that has gone since. */
  solidOf(item: number, owner: number): number {
    const entry = item >> RULE_BITS;
    const isThere =
      this.seenIn[entry] === this.sort && this.changedIn[entry] <= this.listedIn[this.things.entry[owner]];
    return isThere ? this.solid[entry] : NONE;
  }

  /** Returns whether they differ from the last. They do not move with the camera. */
  private takeTraits(solid: number, entry: number): boolean {
    const { edges, points, firstPoint, endPoint, sequence, key, elevation, top, list, band } = this.things;
    const { x, y } = sequence.view.eye;
    traits[LEFT] = edges[solid * 4 + LEFT] + x;
    traits[RIGHT] = edges[solid * 4 + RIGHT] + x;
    traits[BOTTOM] = edges[solid * 4 + BOTTOM] + y;
    traits[TOP] = edges[solid * 4 + TOP] + y;
    traits[4] = key[solid];
    traits[5] = elevation[solid];
    traits[6] = top[solid];
    traits[7] = list[solid];
    traits[8] = band[solid];
    // With these weights, no change to a footprint is likely to cancel another.
    let sum = 0;
    for (let i = firstPoint[solid], weight = 1; i < endPoint[solid]; i += 2, weight += Math.SQRT2)
      sum += (points[i] + x + points[i + 1] * Math.PI) * weight;
    traits[9] = sum;
    const known = this.traits;
    for (let i = 0, at = entry * TRAITS; i < TRAITS; i++) {
      if (Math.abs(known[at + i] - traits[i]) < LEVEL || Object.is(known[at + i], traits[i])) continue;
      known.set(traits, at);
      return true;
    }
    return false;
  }
}
