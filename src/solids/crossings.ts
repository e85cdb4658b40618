// Cuts solids where their fronts cross, so that of any two things one is in front in all the columns that they share.
import { type IntList, NONE } from '../data/growth.js';
import { snap } from '../data/sorting.js';
import { LEFT, RIGHT } from '../list/Sequence.js';
import type { NearSolids } from './NearSolids.js';
import { NO_RULE, ruleIn } from './rules.js';
import type { Things } from './Things.js';

/** Past any screen. */
const FAR = 1e30;
const stops: number[] = [];

/** Calls back with each column where the one in front changes. Between two corners, both fronts are straight. */
function findCrossings(things: Things, a: number, b: number, found: (x: number) => void): void {
  const { edges, points, firstPoint, endPoint } = things;
  const left = Math.max(edges[a * 4 + LEFT], edges[b * 4 + LEFT], -FAR);
  const right = Math.min(edges[a * 4 + RIGHT], edges[b * 4 + RIGHT], FAR);
  // A front may step at a corner, so each side of one is looked at.
  const side = things.sequence.view.pixelWidth / 8;
  stops.length = 0;
  stops.push(left + side, right - side);
  for (const solid of [a, b]) {
    for (let i = firstPoint[solid]; i < endPoint[solid]; i += 2) {
      if (points[i] > left + side && points[i] < right - side) stops.push(points[i] - side, points[i] + side);
    }
  }
  if (stops.length > 2) stops.sort((first, second) => first - second);
  let [lastX, lastLead] = [0, 0];
  for (const x of stops) {
    const lead = snap(things.frontAt(a, x) - things.frontAt(b, x));
    if (lead * lastLead < 0) found(lastX + ((x - lastX) * lastLead) / (lastLead - lead));
    if (lead !== 0) [lastX, lastLead] = [x, lead];
  }
}

/** The solids' further slices are added to `things`, and the edges of all slices to `cuts`. */
export function cutCrossings(things: Things, solids: IntList, neighbours: NearSolids, cuts: number[]): void {
  const { left, pixelWidth } = things.sequence.view;
  const columnsOf = new Map<number, Set<number>>();
  for (const a of solids.items.subarray(0, solids.length)) {
    for (const item of neighbours.listOf(a)) {
      const b = ruleIn(item) === NO_RULE ? neighbours.solidOf(item, a) : NONE;
      if (b <= a) continue;
      findCrossings(things, a, b, (x) => {
        // A cut between two pixels leaves no doubt about either.
        for (const solid of [a, b])
          columnsOf.set(solid, (columnsOf.get(solid) ?? new Set()).add(Math.round((x - left) / pixelWidth)));
      });
    }
  }
  for (const [solid, columns] of columnsOf) {
    const xs = [-FAR, ...[...columns].sort((a, b) => a - b).map((column) => left + column * pixelWidth), FAR];
    const slices = xs.slice(1).map((_, i) => (i === 0 ? solid : things.copy(solid)));
    for (const [i, slice] of slices.entries()) {
      const { edges } = things;
      things.piece[slice] = cuts.push(xs[i], xs[i + 1]) - 2;
      edges[slice * 4 + LEFT] = Math.max(edges[slice * 4 + LEFT], xs[i]);
      edges[slice * 4 + RIGHT] = Math.min(edges[slice * 4 + RIGHT], xs[i + 1]);
    }
  }
}
