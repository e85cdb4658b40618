import { Row } from './DrawList.js';
import { GRID_SIZE, Grid } from './Grid.js';
import { Draw, type Sequence } from './Sequence.js';

const grid = new Grid();

/** Finds what may cover some places of a sequence, the sprites of batches included. */
export class Overlaps {
  /** By cell under those places, all that is drawn there. */
  private readonly cells: (number[] | undefined)[] = Array(GRID_SIZE * GRID_SIZE);
  /** By place, the last one that it was found for. */
  private readonly foundFor: Int32Array;

  constructor(
    private readonly sequence: Sequence,
    places: number[],
  ) {
    const { cells } = this;
    const area = { left: Infinity, right: -Infinity, bottom: Infinity, top: -Infinity };
    let first = sequence.count;
    sequence.measureAll();
    grid.fit(sequence.view);
    for (const place of places) {
      const { left, right, bottom, top } = sequence.rectangleOf(place);
      area.left = Math.min(area.left, left);
      area.right = Math.max(area.right, right);
      area.bottom = Math.min(area.bottom, bottom);
      area.top = Math.max(area.top, top);
      first = Math.min(first, place);
      for (const cell of this.cellsUnder(place)) cells[cell] ??= [];
    }
    const sprites = places.length > 0 ? (sequence.spans?.expand(area) ?? []) : [];
    for (const sprite of sprites) sequence.measure(sprite);
    for (let place = first; place < sequence.count; place++) {
      if (sequence.draw[place] !== Draw.GHOST && !(sequence.flags[place] & Row.BATCH) && sequence.meets(place, area))
        this.add(place);
    }
    for (const sprite of sprites) this.add(sprite);
    this.foundFor = new Int32Array(sequence.end).fill(-1);
  }

  /** The later places whose rectangles meet that of one of the given places. */
  inFrontOf(place: number): number[] {
    const { sequence, foundFor } = this;
    const area = sequence.rectangleOf(place);
    const found: number[] = [];
    for (const cell of this.cellsUnder(place)) {
      for (const other of this.cells[cell] as number[]) {
        const rank = other < sequence.count ? other : sequence.leader[other];
        if (rank <= place || foundFor[other] === place) continue;
        foundFor[other] = place;
        if (sequence.meets(other, area)) found.push(other);
      }
    }
    return found;
  }

  private add(place: number): void {
    for (const cell of this.cellsUnder(place)) this.cells[cell]?.push(place);
  }

  private cellsUnder(place: number): number[] {
    const cells: number[] = [];
    grid.cover(this.sequence.edges, place * 4);
    for (let row = grid.firstRow; row <= grid.lastRow; row++) {
      for (let column = grid.firstColumn; column <= grid.lastColumn; column++) cells.push(row * GRID_SIZE + column);
    }
    return cells;
  }
}
