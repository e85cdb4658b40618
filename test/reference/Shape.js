import { quadOf } from './quads.js';
import { rasterize } from './raster.js';

/** The pixels of a part with none of its looks, on the screen or off it. */
export class Shape {
  columns = new Map();
  shared = new Map();

  constructor(part, view, width, height) {
    this.raster = rasterize({ ...quadOf(part, view), opacity: 1 }, view, width, height);
  }

  /** By row, whether it shows for sure. A row where it does not show is missing. */
  rowsIn(column) {
    if (!this.columns.has(column)) {
      const fragments = this.raster.fragmentsIn(column, -Infinity, Infinity);
      this.columns.set(column, new Map(fragments.map(({ row, unsure }) => [row, !unsure])));
    }
    return this.columns.get(column);
  }

  /** The `columns` where it may have a pixel in common with another, and whether it `isSure` to have one. */
  meeting(other) {
    if (this.shared.has(other)) return this.shared.get(other);
    const [from, to] = [this.raster.low.clone().max(other.raster.low), this.raster.high.clone().min(other.raster.high)];
    const found = { columns: [], isSure: false };
    for (let column = from.x; column < to.x && from.y < to.y; column++) {
      const others = other.rowsIn(column);
      const rows = [...this.rowsIn(column)].filter(([row]) => others.has(row));
      if (rows.length > 0) found.columns.push(column);
      found.isSure ||= rows.some(([row, isSure]) => isSure && others.get(row));
    }
    this.shared.set(other, found);
    other.shared.set(this, found);
    return found;
  }
}
