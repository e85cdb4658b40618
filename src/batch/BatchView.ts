import { AdditiveBlending, MultiplyBlending, Vector3 } from 'three';
import { grown, NONE } from '../data/growth.js';
import { HARD, HARD_IF_MAGNIFIED } from '../data/Picture.js';
import { report } from '../data/problems.js';
import { Sprite } from '../data/Sprite.js';
import { snap } from '../data/sorting.js';
import { TexelArray } from '../data/TexelArray.js';
import { Row } from '../list/DrawList.js';
import type { Sequence, SpriteOrigin } from '../list/Sequence.js';
import { writeEdges, writeLook } from '../list/shapes.js';
import { dotAt, type Rectangle } from '../list/View.js';
import type { BatchState } from './BatchState.js';
import { holds, NearbySprites } from './NearbySprites.js';
import type { Rows } from './Rows.js';
import { ELEVATION, FLAGS, SHOWN, SORT_OFFSET } from './SpriteStore.js';

const sprite = new Sprite();
const window: Rectangle = { left: 0, right: 0, bottom: 0, top: 0 };
const NO_EXTENT = { ...window };
const point = new Vector3();

/** One batch as one camera sees it: how it lies in the view, and which of its sprites can be seen. */
export class BatchView {
  /** Its row of the draw list. */
  row = NONE;
  /** Its axes and its origin, in view space. */
  readonly xAxis = new Vector3();
  readonly yAxis = new Vector3();
  readonly origin = new Vector3();
  /** The axes of its sprites' quads, and the way that an elevation of 1 lifts them. They differ for billboards. */
  readonly quadX = new Vector3();
  readonly quadY = new Vector3();
  readonly lift = new Vector3();
  /** A sprite's key is the dot product of this with `(x, y + sortOffset, 1)`, and its row likewise, rounded down. */
  readonly keyOf = new Vector3();
  readonly rowOf = new Vector3();
  /** The least and the most key that can be in view. */
  leastKey = 0;
  mostKey = 0;
  inView = false;
  /** Its sprites get their levels in the vertex shader, with no sort here. */
  isHard = false;
  /** Its step within a row of its group. */
  level = 0;
  readonly nearby: NearbySprites;
  /** By id, the number of the span of each sprite that was taken out of its row; and the ids of those that were not. */
  readonly spansOfTaken = new Map<number, number>();
  readonly untaken = new TexelArray(Uint32Array);
  untakenCount = 0;
  /** From `sortByRow`: the ids in view, and where each row's ids end. */
  sorted = new Int32Array(0);
  ends = new Int32Array(0);
  /** The positions from which a sprite can reach into the view. */
  private readonly window: Rectangle = { ...window };
  private readonly worldAxes = new Float64Array(6);
  private rowsFound = new Int16Array(0);
  private version = NONE;

  constructor(
    readonly state: BatchState,
    private readonly sequence: Sequence,
  ) {
    this.nearby = new NearbySprites(state.store);
    state.listers.add(this.nearby);
  }

  /** The flags that all its sprites would have as rows, for their light, their blending and their group. */
  get flags(): number {
    const { values, object } = this.state;
    const blends =
      values.blending === AdditiveBlending ? Row.ADDS : values.blending === MultiplyBlending ? Row.MULTIPLIES : 0;
    const grouped = this.sequence.list.rows.flags[this.row] & Row.GROUPED;
    return blends | grouped | (values.lit ? Row.LIT | (object.receiveShadow ? Row.SHADOWED : 0) : 0);
  }

  /** Takes in the changes that nothing reports. Returns whether the last `update` still holds. */
  refresh(): boolean {
    const { state } = this;
    state.flushPositions();
    state.extent.checkPictures();
    // A variance shadow map has the receivers in it too.
    const { castShadow, receiveShadow } = state.object;
    if (castShadow || (receiveShadow && this.sequence.view.surface.receiversCast)) state.syncPlainForm();
    return state.store.version === this.version;
  }

  update(isShown: boolean): void {
    const { state, xAxis, yAxis, origin, keyOf, window } = this;
    const { store, extent, object } = state;
    const { view, rules } = this.sequence;
    this.refresh();
    this.version = store.version;
    this.inView = isShown && store.ids.used > 0;
    if (!this.inView) return;
    extent.update();
    if (extent.hasMisfit) report('frame-outside-image', object);

    const { elements } = object.matrixWorld;
    view.turn(elements, 0, xAxis);
    view.turn(elements, 4, yAxis);
    view.turn(elements, 12, origin).sub(view.eye);
    if (!elements.every(Number.isFinite)) report('non-finite', object);
    this.findQuadAxes();
    keyOf.set(
      dotAt(rules.sortAxis, elements, 0),
      dotAt(rules.sortAxis, elements, 4),
      dotAt(rules.sortAxis, elements, 12),
    );
    keyOf.multiplyScalar(rules.keyScale);

    if (view.perspective) this.findWindowInPerspective();
    else this.findWindow(window, view);
    const [left, right] = [keyOf.x * window.left, keyOf.x * window.right];
    const [bottom, top] = [keyOf.y * (window.bottom + extent.leastOffset), keyOf.y * (window.top + extent.mostOffset)];
    this.leastKey = keyOf.z + Math.min(left, right) + Math.min(bottom, top);
    this.mostKey = keyOf.z + Math.max(left, right) + Math.max(bottom, top);
    this.inView = Number.isFinite(this.mostKey - this.leastKey + origin.z);
    if (!this.inView) return;
    this.nearby.update(window);
    this.inView = this.nearby.count > 0;

    const scale = Math.sqrt(Math.min(...[this.quadX, this.quadY].map(({ x, y }) => x * x + y * y)));
    const isMagnified = extent.smallestTexel * scale > 1.01 * view.pixelSize;
    this.isHard = !view.tilted && (extent.hardness === HARD || (extent.hardness === HARD_IF_MAGNIFIED && isMagnified));
  }

  /** `null` puts every sprite in row 0, which leaves them in id order. */
  useRows(rows: Rows | null): void {
    const { x, y, z } = this.keyOf;
    if (rows) this.rowOf.set(x / rows.size, y / rows.size, (z - rows.first) / rows.size + 0.5);
    else this.rowOf.setScalar(0);
  }

  /** A sprite's key, or with `rowOf` its row before rounding. */
  valueOf(id: number, factors: Vector3): number {
    const { positions } = this.state.store;
    const y = positions.data[id * 2 + 1] + this.state.store.getFloat(id, SORT_OFFSET);
    return factors.x * positions.data[id * 2] + factors.y * y + factors.z;
  }

  originOf(id: number): SpriteOrigin {
    const { store } = this.state;
    const { xAxis, yAxis, origin } = this;
    const x = origin.x + xAxis.x * store.positions.data[id * 2] + yAxis.x * store.positions.data[id * 2 + 1];
    const entry = this.sequence.list.rows.entry[this.row];
    return {
      entry,
      key: snap(this.valueOf(id, this.keyOf)),
      x,
      elevation: store.getFloat(id, ELEVATION) * yAxis.length(),
    };
  }

  /** Writes bounds in view space that hold a sprite, whatever its look. */
  boundsOf(id: number, edges: number[]): number[] {
    const positions = this.state.store.positions.data;
    const { x, y } = point
      .copy(this.origin)
      .addScaledVector(this.xAxis, positions[id * 2])
      .addScaledVector(this.yAxis, positions[id * 2 + 1]);
    const { radius } = this;
    [edges[0], edges[1], edges[2], edges[3]] = [x - radius, x + radius, y - radius, y + radius];
    return edges;
  }

  /** For each nearby sprite, its row, or `NONE` if it is hidden or cannot reach into `area`. Valid until the next call. */
  findRows(rowCount: number, area?: Rectangle): Int16Array {
    const { store, extent } = this.state;
    const { stride } = store;
    const { data: records, floats } = store.records;
    const positions = store.positions.data;
    const { count, isListed } = this.nearby;
    const ids = this.nearby.ids.data;
    const { left, right, bottom, top } = area ? this.findWindow(window, area) : this.window;
    const { x: perX, y: perY, z: base } = this.rowOf;
    const hasOffsets = extent.leastOffset < extent.mostOffset;
    this.rowsFound = grown(this.rowsFound, count);
    const rows = this.rowsFound;
    for (let i = 0; i < count; i++) {
      const id = isListed ? ids[i] | 0 : i;
      const x = positions[id * 2];
      const y = positions[id * 2 + 1];
      const shows = x >= left && x <= right && y >= bottom && y <= top && (records[id * stride + FLAGS] & SHOWN) !== 0;
      const exact = perX * x + perY * (hasOffsets ? y + floats[id * stride + SORT_OFFSET] : y) + base;
      rows[i] = !shows ? NONE : exact < 0 ? 0 : exact >= rowCount ? rowCount - 1 : exact | 0;
    }
    return rows;
  }

  /** A counting sort, which keeps id order inside a row. */
  sortByRow(rowCount: number): void {
    const { count, isListed } = this.nearby;
    const ids = this.nearby.ids.data;
    const rows = this.findRows(rowCount);
    this.sorted = grown(this.sorted, count);
    this.ends = grown(this.ends, rowCount + 1).fill(0);
    const { sorted, ends } = this;
    for (let i = 0; i < count; i++) ends[rows[i] + 1]++;
    ends[0] = 0;
    for (let row = 1; row < rowCount; row++) ends[row] += ends[row - 1];
    for (let i = 0; i < count; i++) {
      const row = rows[i];
      if (row >= 0) sorted[ends[row]++] = isListed ? ids[i] : i;
    }
  }

  /** Gives a sprite of a span an extra place and a row, at `level`. Returns `NONE` if it is not drawn. */
  expand(id: number, span: number, level: number): number {
    const { state, sequence } = this;
    const { list, view } = sequence;
    if (!state.describe(id, sprite)) return NONE;
    const place = sequence.addExtra(span, id);
    const row = sequence.row[place];
    const positions = state.store.positions.data;
    list.rows.flags[row] =
      writeLook(list, row, sprite, sprite.hardness(state.values.alphaMode)) |
      this.flags |
      (list.rows.flags[this.row] & Row.BANDED);
    list.rows.layer[row] = list.rows.layer[this.row];
    list.rows.zIndex[row] = list.rows.zIndex[this.row];
    sequence.flags[place] = list.rows.flags[row];
    list.rows.entry[row] = list.rows.entry[this.row];
    writeEdges(list.rows, row, this.worldAxes, 0);
    const { x, y, z } = point
      .copy(this.origin)
      .addScaledVector(this.xAxis, positions[id * 2])
      .addScaledVector(this.yAxis, positions[id * 2 + 1]);
    sequence.level[place] = view.tilted ? Math.max(level, view.levelAt(x, y, z) + view.step) : level;
    sequence.ground[place] = z - view.groundX * x - view.groundY * y;
    point.addScaledVector(this.lift, state.store.getFloat(id, ELEVATION));
    sequence.x[place] = point.x;
    sequence.y[place] = point.y;
    sequence.z[place] = point.z;
    return place;
  }

  release(): void {
    const { state, nearby } = this;
    state.listers.delete(nearby);
    nearby.ids.dispose();
    this.untaken.dispose();
    // It may be gone for good, or have been disposed of in a render that then drew it.
    if (state.listers.size === 0) state.store.dispose();
  }

  /** How far any sprite reaches from its position, in view space. */
  private get radius(): number {
    const { left, right, bottom, top } = this.state.extent;
    return (right - left) * this.xAxis.length() + (top - bottom) * this.yAxis.length();
  }

  private findQuadAxes(): void {
    const { xAxis, yAxis, quadX, quadY, lift, worldAxes } = this;
    const { view } = this.sequence;
    const { billboard } = this.state.values;
    quadX.copy(billboard ? point.set(xAxis.length(), 0, 0) : xAxis);
    quadY.copy(billboard ? point.set(0, yAxis.length(), 0) : yAxis);
    if (billboard) view.turn(view.liftAxis.toArray(), 0, lift).multiplyScalar(quadY.y);
    else lift.copy(yAxis);
    for (const [i, axis] of [quadX, quadY].entries())
      point
        .copy(axis)
        .transformDirection(view.toWorld)
        .multiplyScalar(axis.length())
        .toArray(worldAxes, i * 3);
  }

  /** Writes the positions from which a sprite can reach into a rectangle of the view. */
  private findWindow(target: Rectangle, { left, right, bottom, top }: Rectangle): Rectangle {
    const { xAxis, yAxis, origin } = this;
    // A billboard reaches across the screen, and not across the batch's plane.
    const { billboard } = this.state.values;
    const extent = billboard ? NO_EXTENT : this.state.extent;
    const margin = billboard ? 2 * this.radius : 0;
    let x = (left + right) / 2;
    let y = (bottom + top) / 2;
    if (this.sequence.view.perspective) {
      if (left < right || billboard) return this.window;
      const normal = point.crossVectors(xAxis, yAxis);
      const distance = normal.dot(origin) / (normal.x * x + normal.y * y - normal.z);
      [x, y] = [x * distance, y * distance];
    } else if (!(right - left < Infinity)) return this.window;
    const area = xAxis.x * yAxis.y - xAxis.y * yAxis.x;
    const middleX = (yAxis.y * (x - origin.x) - yAxis.x * (y - origin.y)) / area;
    const middleY = (xAxis.x * (y - origin.y) - xAxis.y * (x - origin.x)) / area;
    const halfX =
      (Math.abs(yAxis.y) * (right - left + margin) + Math.abs(yAxis.x) * (top - bottom + margin)) / Math.abs(2 * area);
    const halfY =
      (Math.abs(xAxis.y) * (right - left + margin) + Math.abs(xAxis.x) * (top - bottom + margin)) / Math.abs(2 * area);
    target.left = middleX - halfX - extent.right;
    target.right = middleX + halfX - extent.left;
    target.bottom = middleY - halfY - extent.top;
    target.top = middleY + halfY - extent.bottom;
    return target;
  }

  /** A frustum can reach to the horizon, so the window is fitted to the sprites that may be in it. */
  private findWindowInPerspective(): void {
    const { xAxis, yAxis, origin, window } = this;
    const { store } = this.state;
    const { elements: lens } = this.sequence.view.projection;
    const positions = store.positions.data;
    const slopeX = (1 + Math.abs(lens[8])) / Math.abs(lens[0]);
    const slopeY = (1 + Math.abs(lens[9])) / Math.abs(lens[5]);
    const { radius } = this;
    window.left = window.bottom = Infinity;
    window.right = window.top = -Infinity;
    for (let id = 0; id < store.ids.end; id++) {
      const x = positions[id * 2];
      const y = positions[id * 2 + 1];
      point.copy(origin).addScaledVector(xAxis, x).addScaledVector(yAxis, y);
      const distance = radius - point.z;
      if (!(Math.abs(point.x) - radius < distance * slopeX && Math.abs(point.y) - radius < distance * slopeY)) continue;
      if (holds(window, x, y)) continue;
      window.left = Math.min(window.left, x);
      window.right = Math.max(window.right, x);
      window.bottom = Math.min(window.bottom, y);
      window.top = Math.max(window.top, y);
    }
  }
}
