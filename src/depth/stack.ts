import { createCells, GRID_SIZE, Grid } from '../list/Grid.js';
import { Draw, type Sequence } from '../list/Sequence.js';

/** What bounds and steers one stacking. */
export interface Stacking {
  /** Floors are held between these. */
  lowest: number;
  highest: number;
  /** Whether to find out what overlaps. Otherwise everything is taken to, which is quicker and takes more depth. */
  usesGrid: boolean;
  /** Whether things of one draw may have the same level. */
  shares: boolean;
  /** With the grid, the depth between things on different camera layers, if more than a step. A floor is on the first. */
  layerGap: number;
}

const grid = new Grid();
/** By cell: the nearest level so far, its draw, the nearest level that the depth buffer will hold, and the top's layers. */
const tops = createCells();
const drawsOnTop = createCells();
const written = createCells();
const layersOnTop = createCells();

/**
 * The depth rule: each thing lies one step over its floor, or over whatever came before it that it may overlap.
 *
 * In a tilted view, depth also places things among walls outside the sorter, so rank must not move them. There, what is
 * drawn in its turn only has to clear what is not. Writes `level`, `top` and `used`, and leaves the level that was
 * under a sealed model in its `beneath`.
 */
export function stack(sequence: Sequence, { lowest, highest, usesGrid, shares, layerGap }: Stacking): void {
  const { view, draw, floor, level, thickness, beneath, count, backToFront } = sequence;
  const { step, tilted } = view;
  // A sloping plane is not drawn exactly where it lies.
  const gap = step + view.slackOf(view.slopeX, view.slopeY);
  if (usesGrid) {
    grid.fit(view);
    tops.fill(-Infinity);
    written.fill(-Infinity);
    sequence.measureAll();
  }
  const { edges, row: rowAt } = sequence;
  const { layerMask } = sequence.list.rows;
  // The same three for the screen as a whole, and the top of the last thing that filled it.
  let top = -Infinity;
  let drawOnTop = NaN;
  let topWritten = -Infinity;
  let barrier = -Infinity;
  let used = 0;

  for (let place = 0; place < count; place++) {
    const own = backToFront && draw[place] === Draw.GHOST ? Draw.BLENDED : draw[place];
    if (own === Draw.FOLLOWS) continue;
    const rise = own === Draw.ALONE ? thickness[place] : 0;
    const fills = !usesGrid || (!tilted && edges[place * 4] === -Infinity);
    const skipsBlended = tilted && own === Draw.BLENDED;
    const canShare = shares && own >= Draw.BLENDED && !skipsBlended;
    const writes = own !== Draw.BLENDED && own !== Draw.GHOST;
    const most = highest - (fills && usesGrid ? 0 : rise);
    const start = Math.max(lowest, Math.min(floor[place], most));
    let under = !fills ? barrier : skipsBlended ? topWritten : top;
    let least = under + (canShare && !usesGrid && drawOnTop === own ? 0 : gap);
    if (least < start + step) least = start + step;

    if (!fills) {
      const clears = skipsBlended ? written : tops;
      const layers = layerMask[rowAt[place]];
      if (layers !== 1) least = Math.max(least, start + layerGap);
      grid.cover(edges, place * 4);
      const { firstRow, lastRow, firstColumn, lastColumn } = grid;
      for (let row = firstRow * GRID_SIZE; row <= lastRow * GRID_SIZE; row += GRID_SIZE) {
        for (let cell = row + firstColumn; cell <= row + lastColumn; cell++) {
          const over = canShare && drawsOnTop[cell] === own ? clears[cell] : clears[cell] + gap;
          if (over > least) least = over;
          if (layersOnTop[cell] !== layers && clears[cell] + layerGap > least) least = clears[cell] + layerGap;
          if (clears[cell] > under) under = clears[cell];
        }
      }
      for (let row = firstRow * GRID_SIZE; row <= lastRow * GRID_SIZE; row += GRID_SIZE) {
        for (let cell = row + firstColumn; cell <= row + lastColumn; cell++) {
          if (least + rise < tops[cell]) continue;
          tops[cell] = least + rise;
          drawsOnTop[cell] = own;
          layersOnTop[cell] = layers;
          if (writes) written[cell] = least + rise;
        }
      }
    }
    const front = least + rise;
    level[place] = least;
    if (own === Draw.SEALED) beneath[place] = under;
    if (fills) barrier = front;
    if (front >= top) {
      top = front;
      drawOnTop = own;
      if (writes) topWritten = front;
    }
    if (front - start > used) used = front - start;
  }
  sequence.top = count > 0 ? top : view.near;
  sequence.used = used;
  sequence.shared = shares;
}
