import { NONE } from '../data/growth.js';
import { BOTTOM, LEFT, RIGHT, TOP } from './Sequence.js';
import type { Rectangle } from './View.js';

/** Cells along each side of the screen. Finer ones cost more time than they save. */
export const GRID_SIZE = 64;

/** Cuts the screen into cells, so that things which may overlap can be found without trying every pair. */
export class Grid {
  /** The cells of the last `cover`: from `firstColumn` to `lastColumn` of each row. Off the screen there are none. */
  firstColumn = 0;
  lastColumn = 0;
  firstRow = 0;
  lastRow = 0;
  private left = 0;
  private bottom = 0;
  private perX = 0;
  private perY = 0;

  fit({ left, right, bottom, top }: Rectangle): this {
    this.left = left;
    this.bottom = bottom;
    this.perX = GRID_SIZE / (right - left);
    this.perY = GRID_SIZE / (top - bottom);
    return this;
  }

  /** The cell at a point, or `NONE` off the screen. */
  cellAt(x: number, y: number): number {
    const column = (x - this.left) * this.perX;
    const row = (y - this.bottom) * this.perY;
    return column >= 0 && column < GRID_SIZE && row >= 0 && row < GRID_SIZE
      ? (row | 0) * GRID_SIZE + (column | 0)
      : NONE;
  }

  /** Finds the cells under a rectangle, given as four numbers from `at` on. */
  cover(edges: ArrayLike<number>, at: number): void {
    const { left, bottom, perX, perY } = this;
    // Truncation is flooring here, since nothing below 0 is truncated.
    this.firstColumn = Math.min(GRID_SIZE, Math.max(0, (edges[at + LEFT] - left) * perX)) | 0;
    this.lastColumn = (Math.min(GRID_SIZE, Math.max(0, (edges[at + RIGHT] - left) * perX + 1)) | 0) - 1;
    this.firstRow = Math.min(GRID_SIZE, Math.max(0, (edges[at + BOTTOM] - bottom) * perY)) | 0;
    this.lastRow = (Math.min(GRID_SIZE, Math.max(0, (edges[at + TOP] - bottom) * perY + 1)) | 0) - 1;
  }

  /** The highest of `least` and the values of the covered cells. */
  highest(cells: Float64Array, least: number): number {
    for (let row = this.firstRow; row <= this.lastRow; row++) {
      for (let cell = row * GRID_SIZE + this.firstColumn; cell <= row * GRID_SIZE + this.lastColumn; cell++) {
        if (cells[cell] > least) least = cells[cell];
      }
    }
    return least;
  }

  /** Raises the covered cells to at least `value`. */
  raise(cells: Float64Array, value: number): void {
    for (let row = this.firstRow; row <= this.lastRow; row++) {
      for (let cell = row * GRID_SIZE + this.firstColumn; cell <= row * GRID_SIZE + this.lastColumn; cell++) {
        if (cells[cell] < value) cells[cell] = value;
      }
    }
  }
}

export const createCells = (): Float64Array => new Float64Array(GRID_SIZE * GRID_SIZE);
