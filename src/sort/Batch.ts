import { grown } from '../data/growth.js';
import { HARD, HARD_IF_MAGNIFIED } from '../data/Picture.js';
import { Sprite } from '../data/Sprite.js';
import { ELEVATION, FLAGS, MAX_MAPS, SHOWN, SORT_OFFSET, type SpriteStore } from '../data/SpriteStore.js';
import { TexelArray } from '../data/TexelArray.js';
import type { SpriteBatch } from '../objects/SpriteBatch.js';
import type { Context } from './Context.js';
import * as L from './layout.js';
import type { Node } from './Node.js';
import type { Rows } from './Rows.js';
import { dotAt } from './View.js';

/** A batch up to this size is cheap to walk in every sort. */
export const SMALL_BATCH = 4096;

const sprite = new Sprite();

const oneId = new Float32Array(1);
const oneRow = new Int16Array(1);

/** The sorter's record of a SpriteBatch: how it lies in the view, and which of its sprites can be seen. */
export class Batch {
  readonly object: SpriteBatch;
  readonly store: SpriteStore;
  /** Its x axis, y axis and origin, in view axes. */
  readonly axes = new Float64Array(9);
  /** A sprite's sort key is `key[0] * x + key[1] * (y + sortOffset) + key[2]`, and its row likewise, rounded down. */
  readonly key = new Float64Array(3);
  readonly row = new Float64Array(3);
  /** The least and the most key that can be in view. */
  readonly keys = new Float64Array(2);
  /** Left, right, bottom and top of the positions from which a sprite can reach into the view. */
  readonly window = new Float64Array(4);
  /** How far any sprite reaches from its position, likewise; then the least and the most sort offset. */
  readonly reach = new Float64Array(6);
  inView = false;
  /** Gets its depth in the vertex shader, with no sort here. */
  masked = false;
  /** The ids near the view, in order. If `listed` is false, every id may be. */
  readonly list = new TexelArray(Float32Array);
  listed = false;
  /** How many ids there are to look at. */
  candidates = 0;
  /** From `sortByRow`: the ids in view, and where each row's ids end. */
  sorted = new Int32Array(0);
  ends = new Int32Array(0);
  private rows = new Int16Array(0);
  /** The positions for which `list` was made; NaN when it has to be made again. */
  private readonly listWindow = new Float64Array(4).fill(NaN);
  private listLength = 0;
  private version = -1;
  private layerMask = 0;
  private missed = false;
  private measured = false;
  private hardness = HARD;
  /** A sprite that is as soft as `hardness` says. While it stays so, there is no need to look at the rest. */
  private softest = 0;
  private smallestTexel = 0.5;
  private readonly versions = new Int32Array(MAX_MAPS);

  constructor(
    readonly node: Node,
    private readonly context: Context,
  ) {
    this.object = node.object as SpriteBatch;
    this.store = this.object._store;
    context.batches.push(this);
  }

  reset(): void {
    this.measured = false;
    this.listWindow[0] = NaN;
  }

  /** A sprite's look has changed. */
  restyled(id: number): void {
    if (this.measured) this.include(id);
  }

  /** A sprite's position has changed. */
  moved(id: number): void {
    if (!this.isIn(this.listWindow, id)) return;
    const ids = this.list.data;
    let low = 0;
    for (let high = this.listed ? this.listLength : 0; low < high; ) {
      const middle = (low + high) >> 1;
      if (ids[middle] < id) low = middle + 1;
      else high = middle;
    }
    if (this.listed && (low === this.listLength || ids[low] !== id)) this.listWindow[0] = NaN;
  }

  /** Whether the last `update()` still holds, as far as the batch itself goes. */
  isCurrent(): boolean {
    const { store, object, versions } = this;
    if (store.version !== this.version || object.positionsNeedUpdate || object.castShadow) return false;
    for (let map = 0; map < MAX_MAPS; map++)
      if ((store.pictures[map]?.refresh().version ?? 0) !== versions[map]) return false;
    return object.layers.mask === this.layerMask;
  }

  /** Places the batch in the view. */
  update(): void {
    const { node, store, axes, key, object, context } = this;
    const { view, rules } = context;
    const { world } = node.mirror;
    const bulk = object._flushPositions();
    this.version = store.version;
    this.layerMask = object.layers.mask;
    if (bulk) this.listWindow[0] = NaN;
    if (object.castShadow) object._syncPlainForm();
    this.inView = node.shown && (object.layers.mask & view.layerMask) !== 0 && store.ids.used > 0;
    if (!this.inView) return;
    this.measure();

    for (let i = 0; i < 3; i++) {
      const from = node.slot * 16 + (i < 2 ? i * 4 : 12);
      axes[i * 3] = dotAt(view.right, world, from);
      axes[i * 3 + 1] = dotAt(view.up, world, from);
      axes[i * 3 + 2] = dotAt(view.back, world, from);
      key[i] = dotAt(rules.sortAxis, world, from) * rules.keyScale;
    }
    if (!Number.isFinite(key[0] + key[1] + key[2] + axes[8])) context.complain('non-finite', node);
    const { window, keys, reach } = this;
    if (view.perspective) this.findWindowInPerspective();
    else this.findWindow(window, view.left, view.rightEdge, view.bottom, view.top);
    keys[0] = keys[1] = key[2];
    for (let i = 0; i < 2; i++) {
      const low = key[i] * (window[i * 2] + i * reach[4]);
      const high = key[i] * (window[i * 2 + 1] + i * reach[5]);
      keys[0] += Math.min(low, high);
      keys[1] += Math.max(low, high);
    }
    this.inView = Number.isFinite(keys[1] - keys[0] + axes[8]);
    if (!this.inView) return;
    this.cull(bulk);
    this.inView = this.candidates > 0;

    const scale = Math.sqrt(Math.min(axes[0] ** 2 + axes[1] ** 2, axes[3] ** 2 + axes[4] ** 2));
    const magnified = this.smallestTexel * scale > 1.01 * view.pixelSize;
    const hard = this.hardness === HARD || (this.hardness === HARD_IF_MAGNIFIED && magnified);
    this.masked = hard && !view.tilted;
  }

  /** `null` puts every sprite in row 0, which leaves them in id order. */
  useRows(rows: Rows | null): void {
    for (let i = 0; i < 2; i++) this.row[i] = rows ? this.key[i] / rows.size : 0;
    this.row[2] = rows ? (this.key[2] - rows.first) / rows.size + 0.5 : 0;
  }

  /** Writes the positions from which a sprite can reach into a rectangle of the view. */
  findWindow(target: Float64Array, left: number, right: number, bottom: number, top: number): void {
    const { axes, reach } = this;
    const area = axes[0] * axes[4] - axes[1] * axes[3];
    const x = (left + right) / 2 - axes[6];
    const y = (bottom + top) / 2 - axes[7];
    for (let i = 0; i < 2; i++) {
      const perX = (i ? -axes[1] : axes[4]) / area;
      const perY = (i ? axes[0] : -axes[3]) / area;
      const half = (Math.abs(perX) * (right - left) + Math.abs(perY) * (top - bottom)) / 2;
      target[i * 2] = perX * x + perY * y - half - reach[i * 2 + 1];
      target[i * 2 + 1] = perX * x + perY * y + half - reach[i * 2];
    }
  }

  idAt(index: number): number {
    return this.listed ? this.list.data[index] | 0 : index;
  }

  isIn(window: Float64Array, id: number): boolean {
    const positions = this.store.positions.data;
    const x = positions[id * 2];
    const y = positions[id * 2 + 1];
    return x >= window[0] && x <= window[1] && y >= window[2] && y <= window[3];
  }

  /** The ids near the view whose positions lie in a window, in order. */
  idsIn(window: Float64Array): number[] {
    const ids: number[] = [];
    for (let i = 0; i < this.candidates; i++) if (this.isIn(window, this.idAt(i))) ids.push(this.idAt(i));
    return ids;
  }

  /** A sprite's row, or -1 if it is hidden or out of view. */
  rowOf(id: number, rowCount: number): number {
    oneId[0] = id;
    this.findRows(oneId, 1, rowCount, oneRow);
    return oneRow[0];
  }

  /** A counting sort, which keeps id order inside a row. */
  sortByRow(rowCount: number): void {
    const { candidates } = this;
    this.sorted = grown(this.sorted, candidates);
    this.ends = grown(this.ends, rowCount + 1).fill(0);
    this.rows = grown(this.rows, candidates);
    const { sorted, ends, rows } = this;
    const ids = this.listed ? this.list.data : null;
    this.findRows(ids, candidates, rowCount, rows);
    for (let i = 0; i < candidates; i++) ends[rows[i] + 1]++;
    ends[0] = 0;
    for (let row = 1; row < rowCount; row++) ends[row] += ends[row - 1];
    for (let i = 0; i < candidates; i++) {
      const row = rows[i];
      if (row >= 0) sorted[ends[row]++] = ids === null ? i : ids[i];
    }
  }

  /** Borrows a slot of the table for one sprite. Returns -1 if it is not drawn. */
  expand(id: number): number {
    const { table } = this.context;
    const { axes, store, object } = this;
    if (!object._describe(id, sprite)) return -1;
    const slot = table.borrow(null);
    const x = store.positions.data[id * 2];
    const y = store.positions.data[id * 2 + 1] + store.getFloat(id, ELEVATION);
    for (let i = 0; i < 3; i++) table.place[slot * L.PLACE + L.X + i] = axes[i] * x + axes[3 + i] * y + axes[6 + i];
    table.setSprite(slot, sprite, axes);
    table.keepTrueDepth(slot);
    table.flags[slot] |= this.light();
    return slot;
  }

  light(): number {
    return this.object._values.lit ? L.LIT | (this.object.receiveShadow ? L.SHADOWED : 0) : 0;
  }

  release(): void {
    const { batches } = this.context;
    batches.splice(batches.indexOf(this), 1);
    this.list.dispose();
    // It may be gone for good, or have been disposed of in a render that then drew it.
    this.store.positions.dispose();
    this.store.records.dispose();
  }

  /** A frustum can reach to the horizon, so the window is fitted to the sprites that may be in it. */
  private findWindowInPerspective(): void {
    const { axes, reach, window, store } = this;
    const { eye, left, rightEdge, bottom, top, spread } = this.context.view;
    const positions = store.positions.data;
    const slopeX = Math.max(eye.x - left, rightEdge - eye.x) / spread;
    const slopeY = Math.max(eye.y - bottom, top - eye.y) / spread;
    const radius =
      (reach[1] - reach[0]) * Math.hypot(axes[0], axes[1], axes[2]) +
      (reach[3] - reach[2]) * Math.hypot(axes[3], axes[4], axes[5]);
    for (let i = 0; i < 4; i++) window[i] = i & 1 ? -Infinity : Infinity;
    for (let id = 0; id < store.ids.end; id++) {
      const x = positions[id * 2];
      const y = positions[id * 2 + 1];
      const distance = eye.z - axes[2] * x - axes[5] * y - axes[8] + radius;
      const across = Math.abs(axes[0] * x + axes[3] * y + axes[6] - eye.x) - radius;
      const up = Math.abs(axes[1] * x + axes[4] * y + axes[7] - eye.y) - radius;
      if (!(across < distance * slopeX && up < distance * slopeY)) continue;
      window[0] = Math.min(window[0], x);
      window[1] = Math.max(window[1], x);
      window[2] = Math.min(window[2], y);
      window[3] = Math.max(window[3], y);
    }
  }

  /** `ids` is `null` for the first `count`. */
  private findRows(ids: Float32Array | null, count: number, rowCount: number, rows: Int16Array): void {
    const { window, row, reach } = this;
    const { stride, floats } = this.store;
    const records = this.store.records.data;
    const positions = this.store.positions.data;
    const left = window[0];
    const right = window[1];
    const bottom = window[2];
    const top = window[3];
    const perX = row[0];
    const perY = row[1];
    const base = row[2];
    const hasOffsets = reach[4] < reach[5];
    for (let i = 0; i < count; i++) {
      const id = ids === null ? i : ids[i] | 0;
      const x = positions[id * 2];
      const y = positions[id * 2 + 1];
      const shows = x >= left && x <= right && y >= bottom && y <= top && (records[id * stride + FLAGS] & SHOWN) !== 0;
      const exact = perX * x + perY * (hasOffsets ? y + floats[id * stride + SORT_OFFSET] : y) + base;
      rows[i] = !shows ? -1 : exact < 0 ? 0 : exact >= rowCount ? rowCount - 1 : exact | 0;
    }
  }

  private measure(): void {
    const { store, versions } = this;
    for (let map = 0; map < MAX_MAPS; map++) {
      const version = store.pictures[map]?.refresh().version ?? 0;
      if (version !== versions[map]) this.reset();
      versions[map] = version;
    }
    if (this.measured && this.hardness !== HARD) {
      const present = store.has(this.softest);
      if (present) this.object._describe(this.softest, sprite);
      if (!present || sprite.hardness(this.object._values.alphaMode) !== this.hardness) this.measured = false;
    }
    if (this.measured && !this.context.problems) return;
    this.measured = true;
    this.hardness = HARD;
    this.smallestTexel = Infinity;
    this.reach.fill(0);
    for (let id = 0; id < store.ids.end; id++) if (store.has(id)) this.include(id);
  }

  private include(id: number): void {
    const { reach, store, object } = this;
    object._describe(id, sprite);
    const { ux, uy, vx, vy, frame, picture } = sprite;
    if (picture?.width === 0) return;
    if (picture?.holds(frame) === false) this.context.complain('frame-outside-image', this.node);
    const x = ux * (0.5 - sprite.anchorX) + vx * (0.5 - sprite.anchorY);
    const y = uy * (0.5 - sprite.anchorX) + vy * (0.5 - sprite.anchorY) + store.getFloat(id, ELEVATION);
    const halfWidth = (Math.abs(ux) + Math.abs(vx)) / 2;
    const halfHeight = (Math.abs(uy) + Math.abs(vy)) / 2;
    const offset = store.getFloat(id, SORT_OFFSET);
    reach[0] = Math.min(reach[0], x - halfWidth);
    reach[1] = Math.max(reach[1], x + halfWidth);
    reach[2] = Math.min(reach[2], y - halfHeight);
    reach[3] = Math.max(reach[3], y + halfHeight);
    reach[4] = Math.min(reach[4], offset);
    reach[5] = Math.max(reach[5], offset);
    const texel = Math.sqrt(Math.min((ux * ux + uy * uy) / frame[2] ** 2, (vx * vx + vy * vy) / frame[3] ** 2));
    if (texel > 0 && texel < this.smallestTexel) this.smallestTexel = texel;
    const hardness = sprite.hardness(object._values.alphaMode);
    if (hardness < this.hardness) return;
    this.hardness = hardness;
    this.softest = id;
  }

  /** Lists the ids in a window somewhat larger than the view, and keeps that list until the view leaves it. */
  private cull(bulk: boolean): void {
    const { window, listWindow, store } = this;
    const { end } = store.ids;
    const width = window[1] - window[0];
    const height = window[3] - window[2];
    const holds =
      window[0] >= listWindow[0] &&
      window[1] <= listWindow[1] &&
      window[2] >= listWindow[2] &&
      window[3] <= listWindow[3];
    const isLoose = !this.listed && listWindow[1] - listWindow[0] > 6 * width;
    if (bulk) this.listed = false;
    else if (!holds || isLoose) {
      // Two misses in a row are two cameras taking turns, so the window grows to serve both.
      const keeps = this.missed && !Number.isNaN(listWindow[0]) && !isLoose;
      for (let i = 0; i < 4; i++) {
        const edge = window[i] + (i < 2 ? width : height) * (i & 1 ? 0.25 : -0.25);
        listWindow[i] = !keeps ? edge : i & 1 ? Math.max(edge, listWindow[i]) : Math.min(edge, listWindow[i]);
      }
      let length = 0;
      for (let id = 0; id < end && length * 2 <= end; id++) {
        if (!this.isIn(listWindow, id)) continue;
        this.list.reserve(length + 1);
        this.list.data[length++] = id;
      }
      // A list that leaves out little is not worth its upload.
      this.listed = length === 0 || (length * 2 <= end && end > SMALL_BATCH);
      this.listLength = length;
      if (this.listed) this.list.touch(0, length);
      else this.list.resize(4);
    }
    this.missed = !holds;
    this.candidates = this.listed ? this.listLength : end;
  }
}
