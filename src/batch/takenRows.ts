import { NONE } from '../data/growth.js';
import type { SpriteTaker } from '../draw/spans.js';
import type { BatchGroup } from './BatchGroup.js';
import type { Rows } from './Rows.js';
import { ELEVATION } from './SpriteStore.js';

const edges = [0, 0, 0, 0];

/** By row of a group, whether a taker needs its sprites; `null` if it needs none. */
export function findTakenRows({ batches, rowCount }: BatchGroup, rows: Rows, taker: SpriteTaker): Uint8Array | null {
  // By row, the ranges that begin there less those that have ended.
  const changes = new Int32Array(rowCount + 1);
  const mark = (least: number, most: number): void => {
    if (!(least <= most)) return;
    changes[Math.max(0, rows.behind(least) - 1)]++;
    changes[rows.behind(most)]--;
  };
  for (let i = 0; i < taker.ranges.length; i += 2) mark(taker.ranges[i], taker.ranges[i + 1]);
  for (const batch of taker.lowestTop < Infinity ? batches : []) {
    const found = batch.findRows(rowCount);
    const unit = batch.yAxis.length();
    for (let i = 0; i < batch.nearby.count; i++) {
      const id = batch.nearby.idAt(i);
      const elevation = batch.state.store.getFloat(id, ELEVATION) * unit;
      if (found[i] === NONE || elevation < taker.lowestTop) continue;
      mark(rows.startOf(found[i]), taker.reachOf(batch.boundsOf(id, edges), elevation));
    }
  }
  let open = 0;
  const taken = new Uint8Array(rowCount).map((_, row) => {
    open += changes[row];
    return +(open > 0);
  });
  return taken.includes(1) ? taken : null;
}
