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
}

const grid = new Grid();
/** By cell: the nearest level so far, the draw that has it, and the nearest that the depth buffer will hold. */
const tops = createCells();
const drawsOnTop = createCells();
const written = createCells();

/**
 * The depth rule: each thing lies one step over its floor, or over whatever came before it that it may overlap.
 *
 * In a tilted view, depth also places things among walls outside the sorter, so rank must not move them. There, what is
 * drawn in its turn only has to clear what is not. Writes `level`, `top` and `used`, and leaves the level that was
 * under a sealed model in its `beneath`.
 */
export function stack(sequence: Sequence, { lowest, highest, usesGrid, shares }: Stacking): void {
  const { view, draw, floor, level, thickness, count, backToFront } = sequence;
  const { step, tilted } = view;
  // A sloping plane is not drawn exactly where it lies.
  const gap = step + view.slackOf(view.slopeX, view.slopeY);
  const size = usesGrid ? GRID_SIZE : 1;
  grid.fit(view, size);
  tops.fill(-Infinity, 0, size * size);
  written.fill(-Infinity, 0, size * size);
  if (usesGrid) sequence.measureAll();
  const { edges } = sequence;
  let top = -Infinity;
  let used = 0;
  /** The top of the last thing that filled the screen. Keeping it apart saves writing it to every cell. */
  let barrier = -Infinity;

  for (let place = 0; place < count; place++) {
    const own = backToFront && draw[place] === Draw.GHOST ? Draw.BLENDED : draw[place];
    if (own === Draw.FOLLOWS) continue;
    const rise = own === Draw.ALONE ? thickness[place] : 0;
    const fills = usesGrid && !tilted && edges[place * 4] === -Infinity;
    const clears = tilted && own === Draw.BLENDED ? written : tops;
    const canShare = shares && own >= Draw.BLENDED && clears === tops;
    const start = Math.max(lowest, Math.min(floor[place], highest - (fills ? 0 : rise)));
    let under = fills ? top : barrier;
    let least = Math.max(start + step, under + gap);
    if (usesGrid) grid.cover(edges, place * 4);
    const lastRow = fills ? -1 : grid.lastRow;
    for (let row = grid.firstRow; row <= lastRow; row++) {
      for (let cell = row * size + grid.firstColumn; cell <= row * size + grid.lastColumn; cell++) {
        const over = canShare && drawsOnTop[cell] === own ? clears[cell] : clears[cell] + gap;
        if (over > least) least = over;
        if (clears[cell] > under) under = clears[cell];
      }
    }
    const front = least + rise;
    for (let row = grid.firstRow; row <= lastRow; row++) {
      for (let cell = row * size + grid.firstColumn; cell <= row * size + grid.lastColumn; cell++) {
        if (front < tops[cell]) continue;
        tops[cell] = front;
        drawsOnTop[cell] = own;
        if (own !== Draw.BLENDED && own !== Draw.GHOST) written[cell] = front;
      }
    }
    level[place] = least;
    if (own === Draw.SEALED) sequence.beneath[place] = under;
    if (fills) barrier = front;
    if (front > top) top = front;
    if (front - start > used) used = front - start;
  }
  sequence.top = count > 0 ? top : view.near;
  sequence.used = used;
  sequence.shared = shares;
}
