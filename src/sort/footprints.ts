import { grown } from '../data/growth.js';
import type { Actor } from './Actor.js';
import type { Context } from './Context.js';
import * as L from './layout.js';
import { snap } from './order.js';
import type { Stage } from './Stage.js';
import { dotAt } from './View.js';

/** A *line* gives an entry's key over some pixel columns: first column, last column, key at column 0, key per column. */
const LINE = 4;
const GRID = 64;
/** Keys this close may be a tie, which only the sort itself can settle. */
const TIE = 2 ** -19;

const edges = new Float64Array(2);

/**
 * Cuts walls into upright slices that each sort by one key, so that soft art, `pick` and the later stages need nothing
 * new. A slice has the lowest key of its columns, and ends where something that it should cover would get in front.
 * Whatever should cover it follows the same rule, so every column comes out in its true order.
 */
export class WallCutter {
  private lines = new Float64Array(0);
  private lineCount = 0;
  /** For each entry of the list, where its lines end. */
  private lineEnds = new Int32Array(0);
  /** A footprint's points, as column and key. */
  private points = new Float64Array(0);
  /** The lines in each cell of a grid of columns and keys, as linked lists of (line, next). */
  private readonly heads = new Int32Array(GRID * GRID);
  private links = new Int32Array(0);
  /** The lowest key of any sloping line, and cells for one unit of key and for one column. */
  private readonly grid = new Float64Array(3);
  private readonly cells = new Int32Array(4);
  private nearby = new Int32Array(0);
  private seenBy = new Int32Array(0);

  constructor(
    private readonly context: Context,
    private readonly stage: Stage,
  ) {}

  /**
   * Adds entries for the slices of the walls among the entries from `first` on. `wallAt` has the actor of each wall's
   * entry. Writes the list in tree order to `order`, and returns its length.
   */
  cut(first: number, wallAt: (Actor | null)[], everyColumn: boolean, order: { ids: Int32Array }): number {
    const { stage } = this;
    const end = stage.entryCount;
    this.lineCount = 0;
    this.lineEnds = grown(this.lineEnds, end);
    for (let entry = first; entry < end; entry++) {
      this.addLines(entry, wallAt[entry]);
      this.lineEnds[entry] = this.lineCount;
    }
    this.fillGrid();

    let length = 0;
    for (let entry = first, line = 0; entry < end; line = this.lineEnds[entry++]) {
      const firstSlice = stage.entryCount;
      const lineEnd = this.lineEnds[entry];
      const isWhole = lineEnd === line || (lineEnd === line + 1 && this.lines[line * LINE + 3] === 0);
      if (isWhole && lineEnd > line) stage.keys[entry] = snap(this.lines[line * LINE + 2]);
      for (let each = line; !isWhole && each < lineEnd; each++) this.cutLine(entry, each, everyColumn);
      order.ids = grown(order.ids, length + 1 + stage.entryCount - firstSlice);
      if (isWhole) order.ids[length++] = entry;
      for (let slice = firstSlice; slice < stage.entryCount; slice++) order.ids[length++] = slice;
      if (wallAt[entry]) wallAt[entry] = null;
    }
    return length;
  }

  private addLines(entry: number, wall: Actor | null): void {
    const { stage } = this;
    const { view, table } = this.context;
    const { place } = table;
    let left = Infinity;
    let right = -Infinity;
    for (let i = stage.ranges[entry * 2]; i < stage.ranges[entry * 2 + 1]; i++) {
      const at = stage.slots[i] * L.PLACE;
      left = Math.min(left, place[at + L.X] + place[at + L.LEFT]);
      right = Math.max(right, place[at + L.X] + place[at + L.RIGHT]);
    }
    let column = Math.floor((Math.max(left, view.left) - view.left) / view.pixelWidth);
    const last = Math.ceil((Math.min(right, view.rightEdge) - view.left) / view.pixelWidth) - 1;
    const count = wall ? this.project(wall) : 0;
    while (column <= last) {
      const at = this.lineCount++ * LINE;
      if (at === this.lines.length) this.lines = grown(this.lines, at + LINE);
      const { lines } = this;
      lines[at] = column;
      lines[at + 1] = last;
      lines[at + 2] = stage.keys[entry];
      lines[at + 3] = 0;
      if (count > 0) this.follow(at, count);
      column = lines[at + 1] + 1;
    }
  }

  /** Writes a wall's points. Column c stands for the centre of pixel c. Returns 0 if they are not finite. */
  private project({ settings, origin, rules }: Actor): number {
    const { view } = this.context;
    const footprint = settings.footprint ?? [];
    const matrix = origin.matrix as Float64Array;
    this.points = grown(this.points, footprint.length * 2);
    let sum = 0;
    for (let i = 0; i < footprint.length * 2; i++) {
      const { x, y, z } = footprint[i >> 1];
      const axis = i & 1 ? rules.sortAxis : view.right;
      const along =
        dotAt(axis, matrix, 0) * x + dotAt(axis, matrix, 4) * y + dotAt(axis, matrix, 8) * z + dotAt(axis, matrix, 12);
      this.points[i] =
        i & 1 ? (along + axis.dot(settings.sortOffset)) * rules.keyScale : (along - view.left) / view.pixelWidth - 0.5;
      sum += this.points[i];
    }
    return Number.isFinite(sum) ? footprint.length : 0;
  }

  /** Makes the line at `at` follow the footprint from its first column up to the next corner. */
  private follow(at: number, count: number): void {
    const { points, lines } = this;
    const column = lines[at];
    let leftmost = 0;
    let rightmost = 0;
    for (let i = 0; i < count * 2; i += 2) {
      if (points[i] > column) lines[at + 1] = Math.min(lines[at + 1], Math.ceil(points[i]) - 1);
      // Where several points share the outermost column, the line's own end counts.
      const isEnd = i === count * 2 - 2;
      if (points[i] < points[leftmost] || (isEnd && points[i] === points[leftmost] && leftmost > 0)) leftmost = i;
      if (points[i] > points[rightmost] || (isEnd && points[i] === points[rightmost] && rightmost > 0)) rightmost = i;
    }
    lines[at + 2] = points[(column < points[leftmost] ? leftmost : rightmost) + 1];
    // Where the footprint doubles back, as a house's outline does, the front of it counts.
    const middle = (column + lines[at + 1]) / 2;
    let front = -Infinity;
    for (let i = 2; i < count * 2; i += 2) {
      if (points[i - 2] <= column === points[i] <= column) continue;
      const slope = (points[i + 1] - points[i - 1]) / (points[i] - points[i - 2]);
      const base = points[i + 1] - slope * points[i];
      if (base + slope * middle <= front) continue;
      front = base + slope * middle;
      lines[at + 2] = base;
      lines[at + 3] = slope;
    }
  }

  private fillGrid(): void {
    const { lines, grid, heads, cells } = this;
    const { view } = this.context;
    let least = Infinity;
    let most = -Infinity;
    for (let at = 0; at < this.lineCount * LINE; at += LINE) {
      if (lines[at + 3] === 0) continue;
      const from = lines[at + 2] + lines[at + 3] * lines[at];
      const to = lines[at + 2] + lines[at + 3] * lines[at + 1];
      least = Math.min(least, from, to);
      most = Math.max(most, from, to);
    }
    grid[0] = least - 2 * TIE;
    grid[1] = GRID / (most - least + 4 * TIE);
    grid[2] = (GRID * view.pixelWidth) / (view.rightEdge - view.left + view.pixelWidth);
    heads.fill(-1);
    this.seenBy = grown(this.seenBy, this.lineCount).fill(-1);
    this.nearby = grown(this.nearby, this.lineCount);
    for (let line = 0, link = 0; line < this.lineCount && least <= most; line++) {
      this.findCells(line);
      for (let row = cells[2]; row <= cells[3]; row++) {
        for (let cell = row * GRID + cells[0]; cell <= row * GRID + cells[1]; cell++, link += 2) {
          if (link === this.links.length) this.links = grown(this.links, link + 2);
          this.links[link] = line;
          this.links[link + 1] = heads[cell];
          heads[cell] = link;
        }
      }
    }
  }

  /** Writes `cells`: the first and last grid column that a line touches, then the first and last row. */
  private findCells(line: number): void {
    const { lines, grid, cells } = this;
    const at = line * LINE;
    const from = lines[at + 2] + lines[at + 3] * lines[at] - grid[0];
    const to = lines[at + 2] + lines[at + 3] * lines[at + 1] - grid[0];
    cells[0] = lines[at] * grid[2];
    cells[1] = Math.min(GRID - 1, lines[at + 1] * grid[2]);
    cells[2] = Math.max(0, Math.min(GRID, (Math.min(from, to) - TIE) * grid[1]));
    cells[3] = Math.floor(Math.max(-1, Math.min(GRID - 1, (Math.max(from, to) + TIE) * grid[1])));
  }

  /** Lists the other lines that share a cell with this one. Returns how many. */
  private findNearby(line: number): number {
    const { heads, links, cells, seenBy, nearby } = this;
    let count = 0;
    seenBy[line] = line;
    this.findCells(line);
    for (let row = cells[2]; row <= cells[3]; row++) {
      for (let cell = row * GRID + cells[0]; cell <= row * GRID + cells[1]; cell++) {
        for (let link = heads[cell]; link >= 0; link = links[link + 1]) {
          const other = links[link];
          if (seenBy[other] !== line) nearby[count++] = other * LINE;
          seenBy[other] = line;
        }
      }
    }
    return count;
  }

  private cutLine(entry: number, line: number, everyColumn: boolean): void {
    const { lines, nearby, stage } = this;
    const at = line * LINE;
    const base = lines[at + 2];
    // Columns are counted in the direction in which the key rises.
    const sign = lines[at + 3] < 0 ? -1 : 1;
    const slope = lines[at + 3] * sign;
    const end = sign * lines[at + (sign > 0 ? 1 : 0)] + 1;
    let count = slope === 0 || everyColumn ? 0 : this.findNearby(line);
    for (let column = sign * lines[at + (sign > 0 ? 0 : 1)]; column < end; ) {
      const key = base + slope * column;
      let next = everyColumn && slope > 0 ? column + 1 : end;
      for (let i = 0; i < count; i++) {
        const other = nearby[i];
        const otherSlope = lines[other + 3] * sign;
        let from = Math.max(column + 1, sign * lines[other + (sign > 0 ? 0 : 1)]);
        let to = sign * lines[other + (sign > 0 ? 1 : 0)];
        // Keep the columns where the other line is not below this slice's key, and then not above this line.
        const overKey = lines[other + 2] - key + TIE;
        if (otherSlope > 0) from = Math.max(from, -overKey / otherSlope);
        else if (otherSlope < 0) to = Math.min(to, -overKey / otherSlope);
        else if (overKey < 0) to = -Infinity;
        const under = base - lines[other + 2] + TIE;
        const gain = slope - otherSlope;
        if (gain > 0) from = Math.max(from, -under / gain);
        else if (gain < 0) to = Math.min(to, -under / gain);
        else if (under < 0) to = -Infinity;
        from = Math.ceil(from);
        // Later slices start further on and have higher keys, so a line that cannot end this one never will.
        if (from > to || from >= end) nearby[i--] = nearby[--count];
        else if (from < next) next = from;
      }
      const { view } = this.context;
      edges[0] = view.left + (sign > 0 ? column : 1 - next) * view.pixelWidth;
      edges[1] = view.left + (sign > 0 ? next : 1 - column) * view.pixelWidth;
      const slice = this.addSlice(entry);
      stage.keys[slice] = snap(key);
      column = next;
    }
  }

  /** Makes an entry of what a wall has between `edges`. */
  private addSlice(entry: number): number {
    const { stage } = this;
    const { table, view } = this.context;
    const start = stage.count;
    for (let i = stage.ranges[entry * 2]; i < stage.ranges[entry * 2 + 1]; i++) {
      const slot = stage.slots[i];
      const at = slot * L.PLACE;
      const left = Math.max(view.left, table.place[at + L.X] + table.place[at + L.LEFT]);
      const right = Math.min(view.rightEdge, table.place[at + L.X] + table.place[at + L.RIGHT]);
      // A sliver covers no pixel, and the shader would take its two equal edges for no cut at all.
      if (Math.min(right, edges[1]) - Math.max(left, edges[0]) < view.pixelWidth / 64) continue;
      const middle = (left + right) / 2;
      // Models and batches cannot be cut, and go whole with their middle column.
      if (!(table.flags[slot] & (L.THICK | L.SPAN))) stage.push(table.slice(slot, edges));
      else if (middle >= edges[0] && middle < edges[1]) stage.push(slot);
    }
    return stage.close(start);
  }
}
