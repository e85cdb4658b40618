import { grown, NONE } from '../data/growth.js';
import { Row } from './DrawList.js';
import { GRID_SIZE, Grid } from './Grid.js';
import type { Sequence } from './Sequence.js';

const bySequence = new WeakMap<Sequence, Neighbours>();

/** A sequence's places by the cell of their anchor. It is made at the first question after a sort, in one quick pass. */
export class Neighbours {
  private readonly grid = new Grid();
  /** By cell its first place, and by place the next. */
  private readonly firsts = new Int32Array(GRID_SIZE * GRID_SIZE);
  private nexts = new Int32Array(0);
  /** The places that reach further than `reach` from their anchor, or whose anchor is off the screen. */
  private readonly strays: number[] = [];
  private reach = 0;
  private sortNumber = NONE;

  private constructor(private readonly sequence: Sequence) {}

  static of(sequence: Sequence): Neighbours {
    const neighbours = bySequence.get(sequence) ?? new Neighbours(sequence);
    bySequence.set(sequence, neighbours);
    if (neighbours.sortNumber !== sequence.sortNumber) neighbours.fill();
    return neighbours;
  }

  /** The places that may overlap one, itself included. */
  around(place: number): number[] {
    const { grid, firsts, nexts } = this;
    const { x, y } = this.sequence;
    const own = this.radiusOf(place);
    const reach = own + this.reach;
    const isNear = (other: number): boolean =>
      Math.max(Math.abs(x[other] - x[place]), Math.abs(y[other] - y[place])) <= own + this.radiusOf(other);
    const found = this.strays.filter(isNear);
    grid.cover([x[place] - reach, x[place] + reach, y[place] - reach, y[place] + reach], 0);
    for (let row = grid.firstRow; row <= grid.lastRow; row++) {
      for (let cell = row * GRID_SIZE + grid.firstColumn; cell <= row * GRID_SIZE + grid.lastColumn; cell++) {
        for (let other = firsts[cell]; other !== NONE; other = nexts[other]) if (isNear(other)) found.push(other);
      }
    }
    return found;
  }

  private radiusOf(place: number): number {
    const { view, flags, row, list } = this.sequence;
    return view.perspective || flags[place] & (Row.UNBOUNDED | Row.WIDE) ? Infinity : list.rows.radius[row[place]];
  }

  private fill(): void {
    const { sequence, grid, firsts, strays } = this;
    const { view, x, y, count } = sequence;
    this.sortNumber = sequence.sortNumber;
    this.reach = Math.min(sequence.largest, (view.right - view.left) / 8);
    this.nexts = grown(this.nexts, count);
    grid.fit(view);
    firsts.fill(NONE);
    strays.length = 0;
    for (let place = 0; place < count; place++) {
      const cell = this.radiusOf(place) > this.reach ? NONE : grid.cellAt(x[place], y[place]);
      if (cell === NONE) strays.push(place);
      else {
        this.nexts[place] = firsts[cell];
        firsts[cell] = place;
      }
    }
  }
}
