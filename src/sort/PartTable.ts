import { grown, Slots } from '../data/growth.js';
import type { Picture } from '../data/Picture.js';
import type { Sprite } from '../data/Sprite.js';
import { TexelArray } from '../data/TexelArray.js';
import type { BatchGroup } from './BatchGroup.js';
import * as L from './layout.js';
import type { Part } from './Part.js';
import type { View } from './View.js';

/**
 * A quad as the shaders read it, in view axes:
 *
 *   0: edge u, anchor x    4: edge v, anchor y    8: frame (width -1: a solid colour)    12: colour, opacity
 *   16: true depth    17: alpha test, plus 2 if the quad keeps its slope    18, 19: the columns that a slice covers
 */
export const SHAPE = 20;
export const FRAME = 8;
export const OPACITY = 15;
const TRUE_DEPTH = 16;
export const CUTOFF = 17;
const SLICE = 18;

/** A plane steeper than this is nearly edge-on, and is not worth following. */
export const STEEPEST = 8;

/** Scratch for `setBox`: the centre, then three half edges, in view axes and relative to the reference point. */
export const box = new Float64Array(12);
const row = new Float32Array(SHAPE);

/** Everything to draw, as flat arrays by slot. */
export class PartTable implements L.Layout {
  place = new Float64Array(0);
  draw = new Int32Array(0);
  flags = new Uint8Array(0);
  depth = new Float64Array(0);
  paintKey = new Float64Array(0);
  layer = new Float64Array(0);
  zIndex = new Float64Array(0);
  /** The place in the last sequence. */
  rank = new Int32Array(0);
  /** A span's first row, and one past its last. */
  rows = new Int32Array(0);
  readonly shapes = new TexelArray(Float32Array);
  readonly owners: (Part | BatchGroup | null)[] = [];
  readonly pictures: (Picture | null)[] = [];
  readonly slots = new Slots();
  /** Slots that last until the next sort. */
  private borrowed = new Int32Array(0);
  borrowedCount = 0;
  /** How many the last frame borrowed. */
  mostBorrowed = 0;

  constructor(private readonly view: View) {}

  take(owner: Part | BatchGroup | null): number {
    const slot = this.slots.take();
    const count = slot + 1;
    if (count > this.draw.length) {
      this.draw = grown(this.draw, Math.max(count, 16));
      const { length } = this.draw;
      this.place = grown(this.place, length * L.PLACE);
      this.flags = grown(this.flags, length);
      this.depth = grown(this.depth, length);
      this.paintKey = grown(this.paintKey, length);
      this.layer = grown(this.layer, length);
      this.zIndex = grown(this.zIndex, length);
      this.rank = grown(this.rank, length);
      this.rows = grown(this.rows, length * 2);
      this.shapes.reserve(length * SHAPE);
    }
    this.owners[slot] = owner;
    this.pictures[slot] = null;
    this.flags[slot] = 0;
    return slot;
  }

  give(slot: number): void {
    this.owners[slot] = this.pictures[slot] = null;
    this.slots.give(slot);
  }

  borrow(owner: Part | BatchGroup | null): number {
    this.borrowed = grown(this.borrowed, this.borrowedCount + 1);
    const slot = this.take(owner);
    this.borrowed[this.borrowedCount++] = slot;
    return slot;
  }

  /** All but the first `kept`, in reverse, so that the next sort borrows the same slots and finds their shapes unchanged. */
  returnBorrowed(kept: number): void {
    this.mostBorrowed = this.borrowedCount;
    while (this.borrowedCount > kept) this.give(this.borrowed[--this.borrowedCount]);
  }

  /** Borrows a copy of a slot that only covers the columns `edges[0]` to `edges[1]`. */
  slice(source: number, edges: Float64Array): number {
    const slot = this.borrow(this.owners[source]);
    const { place } = this;
    const at = slot * L.PLACE;
    const shapes = this.shapes.data;
    for (let i = 0; i < L.PLACE; i++) place[at + i] = place[source * L.PLACE + i];
    for (let i = 0; i < SLICE; i++) row[i] = shapes[source * SHAPE + i];
    row[SLICE] = place[at + L.LEFT] = Math.max(place[at + L.LEFT], edges[0] - place[at + L.X]);
    row[SLICE + 1] = place[at + L.RIGHT] = Math.min(place[at + L.RIGHT], edges[1] - place[at + L.X]);
    this.writeShape(slot);
    this.draw[slot] = this.draw[source];
    this.flags[slot] = this.flags[source];
    this.layer[slot] = this.layer[source];
    this.zIndex[slot] = this.zIndex[source];
    this.pictures[slot] = this.pictures[source];
    return slot;
  }

  /**
   * Gives a slot a sprite's shape. `axes` holds its owner's x and y axes in view axes. Returns whether a texel is larger
   * than a pixel.
   */
  setSprite(slot: number, sprite: Sprite, axes: Float64Array): boolean {
    const { view } = this;
    const { frame } = sprite;
    for (let i = 0; i < 3; i++) {
      const u = axes[i] * sprite.ux + axes[3 + i] * sprite.uy;
      const v = axes[i] * sprite.vx + axes[3 + i] * sprite.vy;
      row[i] = u;
      row[4 + i] = v;
      box[i] = u * (0.5 - sprite.anchorX) + v * (0.5 - sprite.anchorY);
      box[3 + i] = u / 2;
      box[6 + i] = v / 2;
      box[9 + i] = 0;
    }
    // Our shader can flatten a quad, which costs no depth. Only a tilted view needs the true slope.
    if (!view.tilted || !this.findSlope(slot, 3, 6)) box[2] = box[5] = box[8] = 0;
    this.setBox(slot);

    row[3] = sprite.anchorX;
    row[7] = sprite.anchorY;
    for (let i = 0; i < 4; i++) row[FRAME + i] = frame[i];
    if (!sprite.picture) row[FRAME + 2] = -1;
    row[12] = sprite.color.r;
    row[13] = sprite.color.g;
    row[14] = sprite.color.b;
    row[OPACITY] = sprite.opacity;
    row[TRUE_DEPTH] = this.shapes.data[slot * SHAPE + TRUE_DEPTH];
    row[CUTOFF] = sprite.cutoff + (this.flags[slot] & L.SLOPED ? 2 : 0);
    row[SLICE] = row[SLICE + 1] = 0;
    this.writeShape(slot);
    this.pictures[slot] = sprite.picture;
    const pixel = 1.01 * view.pixelSize;
    return (
      row[0] * row[0] + row[1] * row[1] > (pixel * frame[2]) ** 2 &&
      row[4] * row[4] + row[5] * row[5] > (pixel * frame[3]) ** 2
    );
  }

  /** Lights and perspective need to know where a sprite really is. */
  keepTrueDepth(slot: number): void {
    const { data } = this.shapes;
    const at = slot * SHAPE + TRUE_DEPTH;
    const depth = Math.fround(this.place[slot * L.PLACE + L.Z]);
    if (data[at] === depth) return;
    data[at] = depth;
    this.shapes.touch(at - TRUE_DEPTH, SHAPE);
  }

  /** Gives a slot the extent of `box`. Returns its plane's depth, or its far side's, relative to the reference point. */
  setBox(slot: number): number {
    const { place, view } = this;
    const at = slot * L.PLACE;
    let width = 0;
    let height = 0;
    let half = 0;
    let sink = view.groundX * box[0] + view.groundY * box[1] - box[2];
    let empty = 0;
    for (let i = 3; i < 12; i += 3) {
      width += Math.abs(box[i]);
      height += Math.abs(box[i + 1]);
      half += Math.abs(box[i + 2]);
      sink += Math.abs(view.groundX * box[i] + view.groundY * box[i + 1] - box[i + 2]);
      // Rotating a plane's geometry leaves float dust along its normal.
      if (Math.abs(box[i]) + Math.abs(box[i + 1]) + Math.abs(box[i + 2]) < view.step / 4) empty = i;
    }
    const isParallel = !(half >= view.step / 4);
    const isSloped = !isParallel && empty > 0 && this.findSlope(slot, empty === 3 ? 6 : 3, empty === 9 ? 6 : 9);
    const isThick = !isParallel && !isSloped;
    if (!isSloped) place[at + L.SLOPE_X] = place[at + L.SLOPE_Y] = 0;
    const depth = box[2] - (isThick ? half : place[at + L.SLOPE_X] * box[0] + place[at + L.SLOPE_Y] * box[1]);
    place[at + L.LEFT] = box[0] - width;
    place[at + L.RIGHT] = box[0] + width;
    place[at + L.BOTTOM] = box[1] - height;
    place[at + L.TOP] = box[1] + height;
    place[at + L.THICKNESS] = isThick ? 2 * half : 0;
    place[at + L.SINK] = sink + depth;
    this.flags[slot] = isSloped ? L.SLOPED : isThick ? L.THICK : 0;
    return depth;
  }

  /** Whether two slots' rectangles meet on the screen. */
  overlaps(first: number, second: number): boolean {
    const { place } = this;
    const a = first * L.PLACE;
    const b = second * L.PLACE;
    const x = place[a + L.X] - place[b + L.X];
    const y = place[a + L.Y] - place[b + L.Y];
    return (
      x + place[a + L.LEFT] < place[b + L.RIGHT] &&
      x + place[a + L.RIGHT] > place[b + L.LEFT] &&
      y + place[a + L.BOTTOM] < place[b + L.TOP] &&
      y + place[a + L.TOP] > place[b + L.BOTTOM]
    );
  }

  /** Writes the slope of the plane through two half edges of `box`. Returns false if it is too steep. */
  private findSlope(slot: number, a: number, b: number): boolean {
    const area = box[a] * box[b + 1] - box[a + 1] * box[b];
    const x = (box[a + 2] * box[b + 1] - box[b + 2] * box[a + 1]) / area;
    const y = (box[b + 2] * box[a] - box[a + 2] * box[b]) / area;
    this.place[slot * L.PLACE + L.SLOPE_X] = x;
    this.place[slot * L.PLACE + L.SLOPE_Y] = y;
    return Math.abs(x) + Math.abs(y) < STEEPEST;
  }

  private writeShape(slot: number): void {
    const { data } = this.shapes;
    const at = slot * SHAPE;
    let changed = false;
    for (let i = 0; i < SHAPE; i++) {
      if (data[at + i] === row[i]) continue;
      data[at + i] = row[i];
      changed = true;
    }
    if (changed) this.shapes.touch(at, SHAPE);
  }
}
