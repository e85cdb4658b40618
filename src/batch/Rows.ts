export const MOST_ROWS = 4096;
const FEWEST_ROWS = 1024;

/**
 * Cuts the sort keys in view into rows, inside which batch sprites need no sorting. A row is a power of two in size and
 * is centred on a multiple of it, so that panning moves no boundary and round numbers lie far from any.
 */
export class Rows {
  size = 0;
  /** The key at the centre of row 0. */
  first = 0;
  count = 1;
  private chosen = false;

  fit(least: number, most: number, wanted: number): void {
    const rows = Math.max(FEWEST_ROWS, Math.min(MOST_ROWS, wanted)) - 2;
    const range = Math.max(most - least, 1e-9);
    // A new size can reorder sprites that are nearly level, so the old one is kept while it will do.
    const now = range / this.size;
    if (!this.chosen || now > rows || now < rows / 2.5) this.size = 2 ** Math.ceil(Math.log2(range / rows));
    this.chosen = true;
    this.first = Math.floor(least / this.size) * this.size;
    this.count = Math.min(MOST_ROWS, Math.ceil((most - this.first) / this.size) + 1) || 1;
  }

  /** A key just before those of a row. */
  startOf(row: number): number {
    return this.first + (row - 0.5 - 1 / 1024) * this.size;
  }

  /** How many rows lie behind an actor with this key. Its own row does: actors win ties. */
  behind(key: number): number {
    return Math.max(0, Math.min(this.count, Math.floor((key - this.first) / this.size + 1.5))) | 0;
  }
}
