import { grown, type IntList, NONE } from '../data/growth.js';
import { Row } from '../list/DrawList.js';
import type { Sequence } from '../list/Sequence.js';
import type { Rectangle } from '../list/View.js';

/**
 * Fills `found` with those of some entries that may reach into a rectangle with one of their own rows, keeping their
 * order. The rectangle is in the view's axes, but from the world's origin. `found` may be `given` itself.
 */
export function cull({ list, view }: Sequence, given: IntList, area: Rectangle, found: IntList): void {
  const { left, right, bottom, top } = area;
  const { firstRow } = list.entries;
  const { next, flags, radius, elevation } = list.rows;
  const { xAxis, yAxis, liftAxis } = view;
  const { hasElevations } = list;
  const [liftX, liftY] = [liftAxis.dot(xAxis), liftAxis.dot(yAxis)];
  const { items, length } = given;
  found.items = grown(found.items, length);
  const kept = found.items;
  let count = 0;
  for (let i = 0, row = NONE; i < length; ) {
    if (row === NONE) row = firstRow[items[i]];
    if (row !== NONE) {
      const lift = hasElevations ? elevation[row] : 0;
      const x = list.anchorAlong(row, xAxis) + lift * liftX;
      const y = list.anchorAlong(row, yAxis) + lift * liftY;
      const reach = radius[row];
      // What is not finite is let through, to be reported.
      const isOutside = x + reach <= left || x - reach >= right || y + reach <= bottom || y - reach >= top;
      const isFound = !isOutside || flags[row] & (Row.UNBOUNDED | Row.WIDE) || (x + y) * 0 !== 0;
      const isTaken = isFound && !(flags[row] & Row.LIST);
      if (isTaken) kept[count++] = items[i];
      row = isTaken ? NONE : next[row];
    }
    if (row === NONE) i++;
  }
  found.length = count;
}
