import {
  BLENDED,
  BOTTOM,
  FLOOR,
  type Layout,
  LEFT,
  NATIVE,
  PLACE,
  RIGHT,
  SLOPE_X,
  SLOPE_Y,
  SLOPED,
  SPAN,
  THICK,
  THICKNESS,
  TOP,
  X,
  Y,
} from './layout.js';

/** Cells along each side of the screen when packing. */
const GRID = 64;
/** Up to this many uneven things are compared by their own rectangles, which wastes less depth than cells do. */
const EXACT_LIMIT = 384;

/** The screen and the depth that there is, in view axes. */
export interface Space {
  left: number;
  rightEdge: number;
  bottom: number;
  top: number;
  step: number;
  tilted: boolean;
}

/** How far a thing's plane rises above (1) or falls below (-1) its depth at the reference point. */
export function reach(place: Float64Array, at: number, sign: number): number {
  const x = place[at + SLOPE_X] * sign;
  const y = place[at + SLOPE_Y] * sign;
  return x * place[at + (x > 0 ? RIGHT : LEFT)] + y * place[at + (y > 0 ? TOP : BOTTOM)];
}

/** Three ways to give depths to a back-to-front sequence, from the cheapest to the last resort. */
export class DepthRules {
  /** Floors are held between these. */
  lowest = 0.5;
  highest = 0.5;
  /** Where `chain` starts. */
  floor = 0.5;
  /** Whether `pack` lets things of one draw take the same step. */
  shares = true;
  /** The outcome: the nearest depth that is used, and the most that anything was lifted off its floor. */
  top = 0.5;
  used = 0.5;
  private readonly cells = new Int32Array(GRID * GRID);
  /** The rectangle over which two things are compared: centre and half size. */
  private readonly region = new Float64Array(4);
  /** The depth and the paint key that the thing in hand needs so far. */
  private readonly need = new Float64Array(2);

  constructor(
    private readonly layout: Layout,
    private readonly space: Space,
  ) {}

  /** One step after another, for flat things on one floor. With `share`, neighbours in one draw take the same step. */
  chain(sequence: Int32Array, count: number, share: boolean): void {
    const { floor } = this;
    const { place, draw, flags, depth } = this.layout;
    const { step } = this.space;
    let top = floor;
    let last = NATIVE;
    for (let i = 0; i < count; i++) {
      const slot = sequence[i];
      const key = draw[slot];
      if (key !== last || key < 0 || !share) top += step;
      depth[slot] = top;
      if (key < 0 && flags[slot] & SPAN) top += place[slot * PLACE + THICKNESS];
      last = key;
    }
    this.top = top;
    this.used = top - floor;
  }

  /** Lifts each thing only over what it may overlap. `uneven` is for slopes, models and floors that differ. */
  pack(sequence: Int32Array, count: number, uneven: boolean): void {
    const { place, flags, depth, paintKey } = this.layout;
    const { step, tilted } = this.space;
    const { need } = this;
    const exact = uneven && count <= EXACT_LIMIT;
    let top = -Infinity;
    let barrier = -Infinity;
    let used = 0;
    this.cells.fill(-1);
    for (let i = 0; i < count; i++) {
      const slot = sequence[i];
      const at = slot * PLACE;
      const sloped = flags[slot] & SLOPED;
      const rise = place[at + THICKNESS] + (sloped ? reach(place, at, 1) : 0);
      const fall = sloped ? reach(place, at, -1) : 0;
      // Rows fill the screen, so they go over all that came before and under all that follows.
      const isBarrier = flags[slot] & SPAN && !tilted;
      const floor = Math.max(this.lowest + fall, Math.min(place[at + FLOOR], this.highest - (isBarrier ? 0 : rise)));
      need[0] = Math.max(floor + (sloped ? this.slack(at) : 0), (isBarrier ? top : barrier) + fall) + step;
      need[1] = -Infinity;
      if (exact && !isBarrier) this.clearRectangles(sequence, i);
      else if (!isBarrier) this.clearCells(slot, uneven);
      depth[slot] = need[0];
      paintKey[slot] = Math.max(need[0] - fall, need[1]);
      top = Math.max(top, need[0] + rise);
      if (isBarrier) barrier = top;
      used = Math.max(used, (isBarrier ? top : need[0]) - floor);
    }
    this.top = top;
    this.used = used;
  }

  /**
   * For drawing back to front: nothing lies behind what came before it, and nothing needs a step of its own.
   * `paintKey` is the depth to which a model's pixels are reset once it is drawn.
   */
  level(sequence: Int32Array, count: number, lift: number): void {
    const { place, draw, flags, depth, paintKey } = this.layout;
    let level = this.lowest;
    for (let i = 0; i < count; i++) {
      const slot = sequence[i];
      const at = slot * PLACE;
      // Our own sprites are drawn flat here, at their nearest corner.
      const isNative = draw[slot] === NATIVE;
      const toLevel = !(flags[slot] & SLOPED) ? 0 : isNative ? -reach(place, at, -1) : reach(place, at, 1);
      const floor = Math.min(place[at + FLOOR] + toLevel, this.highest);
      level = Math.max(level, floor + lift);
      paintKey[slot] = level;
      // A model that would reach past the near plane gives way, but no further back than the game put it.
      const deepest = Math.max(floor, this.highest - place[at + THICKNESS]);
      depth[slot] = !isNative ? level : flags[slot] & THICK ? Math.min(level, deepest) : level - toLevel;
    }
    this.top = level;
    this.used = lift;
  }

  /** Corners snap to a fraction of a pixel, which moves a sloping plane by far more than a step. */
  private slack(at: number): number {
    const { place } = this.layout;
    const slope = Math.abs(place[at + SLOPE_X]) + Math.abs(place[at + SLOPE_Y]);
    return (slope * (this.space.top - this.space.bottom)) / 1024;
  }

  private clearRectangles(sequence: Int32Array, index: number): void {
    const { place } = this.layout;
    const { region } = this;
    const slot = sequence[index];
    const a = slot * PLACE;
    for (let i = 0; i < index; i++) {
      const b = sequence[i] * PLACE;
      const left = Math.max(place[a + X] + place[a + LEFT], place[b + X] + place[b + LEFT], this.space.left);
      const right = Math.min(place[a + X] + place[a + RIGHT], place[b + X] + place[b + RIGHT], this.space.rightEdge);
      if (left >= right) continue;
      const bottom = Math.max(place[a + Y] + place[a + BOTTOM], place[b + Y] + place[b + BOTTOM], this.space.bottom);
      const top = Math.min(place[a + Y] + place[a + TOP], place[b + Y] + place[b + TOP], this.space.top);
      if (bottom >= top) continue;
      region[0] = (left + right) / 2;
      region[1] = (bottom + top) / 2;
      region[2] = (right - left) / 2;
      region[3] = (top - bottom) / 2;
      this.clear(slot, sequence[i]);
    }
  }

  /** A cell only remembers its last thing: that one was lifted over all the earlier ones across the whole cell. */
  private clearCells(slot: number, uneven: boolean): void {
    const { place, draw, depth } = this.layout;
    const { cells, region, space, need } = this;
    const at = slot * PLACE;
    const width = (space.rightEdge - space.left) / GRID;
    const height = (space.top - space.bottom) / GRID;
    const x = place[at + X] - space.left;
    const y = place[at + Y] - space.bottom;
    const firstColumn = Math.max(0, (x + place[at + LEFT]) / width) | 0;
    const lastColumn = Math.min(GRID - 1, (x + place[at + RIGHT]) / width) | 0;
    const lastRow = Math.min(GRID - 1, (y + place[at + TOP]) / height) | 0;
    const key = draw[slot];
    for (let row = Math.max(0, (y + place[at + BOTTOM]) / height) | 0; row <= lastRow; row++) {
      for (let column = firstColumn; column <= lastColumn; column++) {
        const other = cells[row * GRID + column];
        cells[row * GRID + column] = slot;
        if (other < 0) continue;
        if (uneven) {
          region[0] = space.left + (column + 0.5) * width;
          region[1] = space.bottom + (row + 0.5) * height;
          region[2] = width / 2;
          region[3] = height / 2;
          this.clear(slot, other);
        } else {
          const least = this.shares && key >= 0 && key === draw[other] ? depth[other] : depth[other] + space.step;
          if (least > need[0]) need[0] = least;
        }
      }
    }
  }

  /** Raises `need` until `slot` is in front of `other` all over `region`. */
  private clear(slot: number, other: number): void {
    const { place, draw, flags, depth, paintKey } = this.layout;
    const { region, need } = this;
    const a = slot * PLACE;
    const b = other * PLACE;
    const key = draw[slot];
    const sloped = (flags[slot] | flags[other]) & SLOPED;
    const shares = this.shares && key === draw[other] && (key === BLENDED || (key > BLENDED && !sloped));
    let least = depth[other] + place[b + THICKNESS] + (shares ? 0 : this.space.step);
    if (sloped) {
      least +=
        place[b + SLOPE_X] * (region[0] - place[b + X]) +
        place[b + SLOPE_Y] * (region[1] - place[b + Y]) -
        place[a + SLOPE_X] * (region[0] - place[a + X]) -
        place[a + SLOPE_Y] * (region[1] - place[a + Y]) +
        Math.abs(place[a + SLOPE_X] - place[b + SLOPE_X]) * region[2] +
        Math.abs(place[a + SLOPE_Y] - place[b + SLOPE_Y]) * region[3];
      if (!shares) least += Math.max(this.slack(a), this.slack(b));
    }
    need[0] = Math.max(need[0], least);
    need[1] = Math.max(need[1], paintKey[other]);
  }
}
