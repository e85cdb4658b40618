import type { Object3D } from 'three';
import { NONE } from '../data/growth.js';
import { Row } from '../list/DrawList.js';
import { Neighbours } from '../list/Neighbours.js';
import { areaOf, sharePixel } from '../list/pixelOverlap.js';
import { Draw, type Sequence } from '../list/Sequence.js';
import { actorAt } from './pick.js';

/** The actors that cover any pixel of some rows, front first. Nothing in `own` counts, nor does light or shade. */
export function findOccluders(sequence: Sequence, shape: number[], own: Set<number>): Object3D[] {
  const { list, view, end, count } = sequence;
  const neighbours = Neighbours.of(sequence);
  const ranks = new Map<Object3D, number>();
  for (const row of shape) {
    const first = sequence.placeOf(row);
    if (first === NONE) continue;
    const near = neighbours.around(first).filter((place) => sequence.draw[place] !== Draw.GHOST);
    // Where two solids cross, each has a place for each slice.
    for (const place of near.filter((other) => sequence.row[other] === row)) {
      for (const other of [...near, ...(sequence.spans?.expand(areaOf(sequence, place)) ?? [])]) {
        const rank = other < count ? other : sequence.leader[other];
        const isGone = other < count && !list.rows.objects[sequence.row[other]];
        if (rank <= place || isGone || own.has(sequence.row[other])) continue;
        if (sequence.flags[other] & (Row.BATCH | Row.ADDS | Row.MULTIPLIES)) continue;
        const actor = actorAt(sequence, other);
        if (rank > (ranks.get(actor) ?? NONE) && sharePixel(sequence, place, other, view)) ranks.set(actor, rank);
      }
      sequence.dropExtras(end);
    }
  }
  return [...ranks].sort((a, b) => b[1] - a[1]).map(([actor]) => actor);
}
