import { NONE } from '../data/growth.js';
import { Row } from '../list/DrawList.js';
import type { Sequence } from '../list/Sequence.js';

/** What stands for rank in an offset, so that things which share a level still have offsets in their order. */
function tieOf({ shared, backToFront, rules, view, count }: Sequence, place: number): number {
  if (backToFront) return -view.step;
  return shared && !rules.numeric ? (place * view.step) / 4 / count : 0;
}

/** How far towards the camera the part at a place is drawn from where it is. */
export function liftAt(sequence: Sequence, place: number): number {
  const { view, x, y, z } = sequence;
  if (view.perspective) return 0;
  const isMesh = sequence.flags[place] & Row.MESH;
  const lift = isMesh
    ? sequence.drawnAt[place] - sequence.base[place]
    : sequence.level[place] - view.levelAt(x[place], y[place], z[place]);
  return lift + tieOf(sequence, place);
}

/** How far an entry's visual is drawn from its own plane: as far as its rearmost part is. `null` if it has no place. */
export function offsetOf(sequence: Sequence, entry: number): number | null {
  const { list, view, level, floor, shift } = sequence;
  let first = Infinity;
  for (let row = list.entries.firstRow[entry]; row !== NONE; row = list.rows.next[row]) {
    if (sequence.placeOf(row) !== NONE) first = Math.min(first, sequence.placeOf(row));
  }
  if (first === Infinity) return null;
  const isModel = sequence.flags[first] & Row.MESH && sequence.leader[first] !== NONE;
  if (view.perspective || isModel) return liftAt(sequence, first);
  const offset = level[first] - floor[first] + shift[first] + tieOf(sequence, first);
  // The sums leave float dust where nothing has moved.
  return Math.abs(offset) < view.step / 2 ** 20 ? 0 : offset;
}
