import type { Vector3 } from 'three';
import { Columns, grown, NONE } from '../data/growth.js';
import { ACROSS, type DrawList, Row, SHAPE_SIZE, THROUGH, UP } from './DrawList.js';
import { Rules } from './Rules.js';
import { paddingOf } from './shapes.js';
import { dotAt, type Rectangle, View } from './View.js';

/**
 * The values of `Sequence.draw`. Things of one draw keep their order by themselves, so they may share a level. Each
 * value above `BLENDED` is a draw of masked sprites.
 */
export const Draw = {
  /** Drawn in its turn, back to front. It writes no depth. */
  BLENDED: 0,
  /** Writes depth in a draw of its own: a mesh, or the rows of masked batches. */
  ALONE: -1,
  /** An opaque model. It stays where it is, and its outline is then filled in at its level. */
  SEALED: -2,
  /** A piece of the model that its `leader` stands for. */
  FOLLOWS: -3,
  /** Keeps its place, so that this pass's levels match another's, but is not drawn. */
  GHOST: -4,
} as const;

/** The order of the numbers in `Sequence.edges`. */
export const LEFT = 0;
export const RIGHT = 1;
export const BOTTOM = 2;
export const TOP = 3;

/** Rows that may reach past their quad. */
const REACHES = Row.MESH | Row.BATCH | Row.EFFECT | Row.PEERED | Row.BILLBOARD;

/** Where a sprite of a batch stands: its key, its column in view space and its level. `entry` is its batch's. */
export interface SpriteOrigin {
  entry: number;
  key: number;
  x: number;
  elevation: number;
}

export interface SpriteRank extends SpriteOrigin {
  /** Its span, and its turn there before ids settle it. */
  place: number;
  turn: number;
}

/** Many sprites behind one row. A *span* is a place that holds all of them which lie between two other things. */
export interface Spans {
  /** Writes a span's `floor`, `thickness` and `draw`. */
  measure(place: number): void;
  /**
   * Adds an extra place for each sprite that may meet a rectangle. In perspective, a rectangle of
   * no size is a direction: the point that a ray passes at z = -1. Returns those places, back to front.
   */
  expand(area: Rectangle): number[];
  /** Where one of the sprites behind a row is in the order, if it is in view. */
  locate(row: number, spriteId: number): SpriteRank | null;
  /** Keys closer than this may count as level. */
  readonly rowSize: number;
  /** Which of `Row.FLASHED` and `Row.EFFECT` any of their sprites has. */
  readonly rowFlags: number;
}

/** What one camera sees of a draw list, back to front. Each thing has a *place*, and all lengths are in view space. */
export class Sequence extends Columns {
  readonly view = new View();
  readonly rules = new Rules();
  /** Places below this are in the order. Those from here to `end` are extras, in rows on loan: sprites of batches, and the shapes of meshes. */
  count = 0;
  end = 0;
  spans: Spans | null = null;
  /** Rises with each sort. */
  sortNumber = 0;
  /** Set if solids have had a say. By row, the entry of the solid that a part such as a shadow has been laid on. */
  surfaces: Map<number, number> | null = null;

  // Written by the order stage.
  row = new Int32Array(1);
  /** Its row's flags, less `PRESENT` if it is not on one of the camera's layers. */
  flags = new Int32Array(1);
  /** For a slice of a solid, an index into `cuts`. For a span or an extra, the batches' own number. Else `NONE`. */
  piece = new Int32Array(1);
  /** The entry on whose ground it stands: its own, or the one that that is a part of. */
  standing = new Int32Array(1);
  /** The anchor. */
  x = new Float64Array(1);
  y = new Float64Array(1);
  z = new Float64Array(1);
  /** The least level that it may be given. */
  floor = new Float64Array(1);
  /** What a numeric `depthScale` has added to that. */
  shift = new Float64Array(1);
  /** In a tilted view, the z of its actor's ground on the camera's axis. */
  ground = new Float64Array(1);
  /** The left and right edge of each slice. */
  readonly cuts: number[] = [];
  /** The flags that any of its rows has, those that any of its entries has, and those that all its actors have. */
  rowFlags = 0;
  entryFlags = 0;
  commonFlags = 0;
  inViewCount = 0;
  /** The largest radius of a part. */
  largest = 0;

  // Written by the depth stage.
  draw = new Float64Array(1);
  level = new Float64Array(1);
  /** The depth that it takes in front of its level. */
  thickness = new Float64Array(1);
  /** A mesh is drawn with its own level `base` at `drawnAt`, and its depth about that scaled by `squash`. */
  base = new Float64Array(1);
  drawnAt = new Float64Array(1);
  squash = new Float64Array(1);
  /** For a sealed model, the nearest level of what it covers. */
  beneath = new Float64Array(1);
  /** For a piece of a model, the place that stands for it. For an extra, its span or its mesh. */
  leader = new Int32Array(1);
  /** The fallback: depth does not order flat things, and they are all drawn back to front. */
  backToFront = false;
  lowestFloor = 0;
  highestFloor = 0;
  /** The floors differ, or some things are not flat. */
  uneven = false;
  /** Some things have the same level. */
  shared = false;
  /** Things on different camera layers are far enough apart for an effect to select them by their depth. */
  selectable = false;
  /** The nearest level in use, and the most that anything was lifted off its floor. */
  top = 0;
  used = 0;

  /** Left, right, bottom and top of each place, once `measureAll` has been called. */
  edges = new Float64Array(4);
  private isMeasured = false;
  private placesByRow: Int32Array | null = null;

  constructor(readonly list: DrawList) {
    super();
  }

  clear(): void {
    this.dropExtras(this.count);
    this.count = this.end = this.cuts.length = this.rowFlags = this.entryFlags = 0;
    this.commonFlags = ~0;
    this.sortNumber++;
    this.isMeasured = false;
    this.placesByRow = null;
  }

  /** Adds a place past the order, with a row on loan for one sprite of a span. */
  addExtra(span: number, spriteId: number): number {
    const { list } = this;
    const place = this.end++;
    this.reserve(this.end);
    this.row[place] = list.addRow(null, list.rows.entry[this.row[span]], 0);
    this.piece[place] = spriteId;
    this.leader[place] = span;
    return place;
  }

  dropExtras(from: number): void {
    while (this.end > from) this.list.removeRow(this.row[--this.end]);
  }

  /** The index into `cuts` of a place's left edge, or `NONE` if it is whole. */
  cutAt(place: number): number {
    return place < this.count && !(this.flags[place] & Row.BATCH) ? this.piece[place] : NONE;
  }

  /** The rearmost place of a row, or `NONE`. */
  placeOf(row: number): number {
    if (!this.placesByRow) {
      this.placesByRow = grown(new Int32Array(0), this.list.rows.ids.end).fill(NONE);
      for (let place = this.count - 1; place >= 0; place--) this.placesByRow[this.row[place]] = place;
    }
    return this.placesByRow[row] ?? NONE;
  }

  /** The length of one of a row's edges along one of the view's axes. `edge` is `ACROSS`, `UP` or `THROUGH`. */
  edgeAlong(row: number, edge: number, axis: Vector3): number {
    const { rows } = this.list;
    const { view } = this;
    const at = row * SHAPE_SIZE + edge;
    if (!(rows.flags[row] & Row.BILLBOARD)) return dotAt(axis, rows.shapes.data, at);
    return axis === view.zAxis ? 0 : rows.shapes.data[axis === view.xAxis ? at : at + 1];
  }

  /** From a row's anchor to its middle, along one of the view's axes. */
  toMiddle(row: number, axis: Vector3): number {
    const { data } = this.list.rows.shapes;
    const at = row * SHAPE_SIZE;
    return (
      this.edgeAlong(row, ACROSS, axis) * (0.5 - data[at + ACROSS + 3]) +
      this.edgeAlong(row, UP, axis) * (0.5 - data[at + UP + 3])
    );
  }

  /** Writes a place's `edges`. */
  measure(place: number): void {
    this.measureQuads(place, place + 1);
    this.measureRest(place);
  }

  measureAll(): void {
    if (this.isMeasured) return;
    this.isMeasured = true;
    this.measureQuads(0, this.count);
    const { flags, count } = this;
    const isAny = this.view.perspective || this.cuts.length > 0;
    for (let place = 0; place < count; place++) if (isAny || flags[place] & REACHES) this.measureRest(place);
  }

  /** Writes the edges of some places as if each were a plain sprite. */
  private measureQuads(from: number, to: number): void {
    const { edges, row, x, y } = this;
    const { xAxis, yAxis } = this.view;
    const { data } = this.list.rows.shapes;
    for (let place = from; place < to; place++) {
      const at = row[place] * SHAPE_SIZE;
      const acrossX = dotAt(xAxis, data, at + ACROSS);
      const acrossY = dotAt(yAxis, data, at + ACROSS);
      const upX = dotAt(xAxis, data, at + UP);
      const upY = dotAt(yAxis, data, at + UP);
      const middleX = x[place] + acrossX * (0.5 - data[at + ACROSS + 3]) + upX * (0.5 - data[at + UP + 3]);
      const middleY = y[place] + acrossY * (0.5 - data[at + ACROSS + 3]) + upY * (0.5 - data[at + UP + 3]);
      const halfX = (Math.abs(acrossX) + Math.abs(upX)) / 2;
      const halfY = (Math.abs(acrossY) + Math.abs(upY)) / 2;
      edges[place * 4 + LEFT] = middleX - halfX;
      edges[place * 4 + RIGHT] = middleX + halfX;
      edges[place * 4 + BOTTOM] = middleY - halfY;
      edges[place * 4 + TOP] = middleY + halfY;
    }
  }

  /** Corrects them for a place that is more than that. */
  private measureRest(place: number): void {
    const { edges, view } = this;
    const { rows } = this.list;
    const row = this.row[place];
    const flags = rows.flags[row];
    for (let side = LEFT; side <= BOTTOM && (flags & REACHES || view.perspective); side += BOTTOM) {
      const axis = side === LEFT ? view.xAxis : view.yAxis;
      let middle = (side === LEFT ? this.x[place] : this.y[place]) + this.toMiddle(row, axis);
      let half =
        Math.abs(this.edgeAlong(row, ACROSS, axis)) * (0.5 + paddingOf(rows, row, 0)) +
        Math.abs(this.edgeAlong(row, UP, axis)) * (0.5 + paddingOf(rows, row, 1));
      if (flags & Row.MESH) {
        // A mesh has its margin in pixels where a sprite has its frame's height.
        const margin = rows.shapes.data[row * SHAPE_SIZE + THROUGH + 3] * view.pixelSize;
        half += Math.abs(this.edgeAlong(row, THROUGH, axis)) / 2 + margin;
      }
      if (flags & (Row.UNBOUNDED | Row.BATCH) || view.perspective) [middle, half] = [0, Infinity];
      edges[place * 4 + side] = middle - half;
      edges[place * 4 + side + 1] = middle + half;
    }
    const cut = this.cutAt(place);
    if (cut === NONE) return;
    edges[place * 4 + LEFT] = Math.max(edges[place * 4 + LEFT], this.cuts[cut]);
    edges[place * 4 + RIGHT] = Math.min(edges[place * 4 + RIGHT], this.cuts[cut + 1]);
  }

  /** The depth at which a flat thing is drawn, at a point of the screen. */
  depthAt(place: number, x: number, y: number): number {
    const { slopeX, slopeY, groundX, groundY, tilted, step } = this.view;
    const board = this.level[place] + slopeX * x + slopeY * y;
    if (!tilted) return board;
    return Math.max(board, this.ground[place] + groundX * x + groundY * y + step + this.view.slackOf(groundX, groundY));
  }

  /** Whether a measured place meets a rectangle. */
  meets(place: number, { left, right, bottom, top }: Rectangle): boolean {
    const { edges } = this;
    const at = place * 4;
    return (
      Math.max(edges[at + LEFT], left) < Math.min(edges[at + RIGHT], right) &&
      edges[at + TOP] > bottom &&
      edges[at + BOTTOM] < top
    );
  }

  rectangleOf(place: number): Rectangle {
    const { edges } = this;
    const at = place * 4;
    return { left: edges[at + LEFT], right: edges[at + RIGHT], bottom: edges[at + BOTTOM], top: edges[at + TOP] };
  }
}
