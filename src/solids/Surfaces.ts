import { NONE } from '../data/growth.js';
import { Entry } from '../list/DrawList.js';
import type { Sequence } from '../list/Sequence.js';
import { reorder } from '../order/bands.js';
import type { Cells } from './Cells.js';
import { standsOn } from './rules.js';
import type { Things } from './Things.js';

/** Lays the parts that are on a lower layer than their actor, such as shadows, on the solid that it stands on. */
export class Surfaces {
  /** By the row of such a part, that solid's entry. */
  readonly solidOf = new Map<number, number>();

  constructor(private readonly things: Things) {}

  /** `cells` has the solids, and `turnOf` the turn of each thing in the order. Of several solids it takes the last. */
  find(cells: Cells, turnOf: Int32Array): void {
    const { things } = this;
    const { sequence, edges } = things;
    for (let thing = 0; thing < things.count; thing++) {
      if (!Number.isNaN(things.band[thing])) continue;
      for (let place = things.firstPlace[thing]; place < things.endPlace[thing]; place++) {
        if (!things.isLow(thing, place)) continue;
        const { items, length } = cells.find(edges, thing * 4);
        let last = NONE;
        for (let i = 0; i < length; i++) {
          const solid = items[i];
          const isLater = turnOf[solid] < turnOf[thing] && (last === NONE || turnOf[solid] > turnOf[last]);
          if (!isLater || !things.arePeers(thing, solid) || !standsOn(things, thing, solid)) continue;
          if (things.covers(solid, place, things.ownBandOf(thing), thing)) last = solid;
        }
        if (last !== NONE) this.solidOf.set(sequence.row[place], things.entry[last]);
      }
    }
  }

  /** Moves them, in a sequence that has been sorted by band. */
  lay(sequence: Sequence): void {
    const { solidOf } = this;
    if (solidOf.size === 0) return;
    const { row, count, list } = sequence;
    const { entries, rows } = list;
    /** By solid: the last place in its own band of all that is drawn with it, and the places that follow that. */
    const solids = new Map([...solidOf.values()].map((entry) => [entry, { last: NONE, laid: [] as number[] }]));
    for (let place = 0; place < count; place++) {
      const own = row[place];
      solids.get(solidOf.get(own) ?? NONE)?.laid.push(place);
      for (let entry = rows.entry[own]; entry !== NONE; entry = list.outerOf(entry)) {
        const solid = entries.flags[entry] & Entry.SOLID ? solids.get(entry) : undefined;
        if (solid && rows.layer[own] === entries.layer[entry] && rows.zIndex[own] === entries.zIndex[entry])
          solid.last = place;
      }
    }
    const followers = new Map<number, number[]>();
    const moved = new Set<number>();
    for (const { last, laid } of solids.values()) {
      if (last === NONE) continue;
      followers.set(last, [...(followers.get(last) ?? []), ...laid]);
      for (const place of laid) moved.add(place);
    }
    const order = new Int32Array(count);
    for (let place = 0, to = 0; place < count; place++) {
      if (!moved.has(place)) order[to++] = place;
      if (followers.has(place)) for (const follower of followers.get(place) as number[]) order[to++] = follower;
    }
    reorder(sequence, order);
  }
}
