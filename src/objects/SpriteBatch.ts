import {
  BufferGeometry,
  type Color,
  type ColorRepresentation,
  type JSONMeta,
  Mesh,
  type MeshJSON,
  type Texture,
  type Vector2,
} from 'three';
import { Picture } from '../data/Picture.js';
import { cutoffOf, Sprite } from '../data/Sprite.js';
import * as record from '../data/SpriteStore.js';
import { LIMITS } from '../limits.js';
import { saveObject } from '../save/saveObject.js';
import type { Node } from '../sort/Node.js';
import { checkInSorter } from './family.js';
import { assignOptions, defineOptions, type OptionValues } from './options.js';
import * as types from './optionTypes.js';
import { type PlainMaterial, resetQuads, syncPlainMaterial, writeQuad } from './plainForm.js';

export interface SpriteBatchOptions extends Partial<types.SpriteSettings> {
  /** Sprites to make room for. It is a hint: the batch grows. Default: 0. */
  capacity?: number;
}

/** One sprite of a batch. Lengths are in the batch's units. */
export interface BatchSprite {
  x: number;
  y: number;
  /** Default: `null`, the batch's. */
  map: Texture | null;
  /** Whole pixels. Default: `null`, the whole image. */
  frame: types.Frame | null;
  anchor: [number, number];
  flipX: boolean;
  flipY: boolean;
  color: Color;
  opacity: number;
  scaleX: number;
  scaleY: number;
  /** Radians, anticlockwise about the anchor. */
  rotation: number;
  /** Lifts the picture along y, and leaves the order alone. */
  elevation: number;
  /** Added to y for sorting. */
  sortOffset: number;
  visible: boolean;
}

export interface BatchSpriteOptions extends Partial<Omit<BatchSprite, 'anchor' | 'color'>> {
  anchor?: types.VectorInput;
  color?: ColorRepresentation;
}

export interface SpriteBatch extends types.SpriteSettings {
  /** Sprites that fit before `positions` is replaced. */
  capacity: number;
}

/** A sprite's field, and where its record keeps it. */
interface Field extends types.OptionType {
  word?: number;
  bit?: number;
}

const float = types.checked(0, 'a finite number', (value) => typeof value === 'number' && Math.abs(value) < 3e38);
const boolean = types.flag(false);
const FIELDS = new Map<string, Field>(
  Object.entries({
    x: float,
    y: float,
    map: types.texture,
    anchor: types.anchor,
    color: types.color,
    opacity: { ...types.fraction, word: record.OPACITY },
    scaleX: { ...float, word: record.SCALE },
    scaleY: { ...float, word: record.SCALE + 1 },
    rotation: { ...float, word: record.ROTATION },
    elevation: { ...float, word: record.ELEVATION },
    sortOffset: { ...float, word: record.SORT_OFFSET },
    flipX: { ...boolean, bit: record.FLIP_X },
    flipY: { ...boolean, bit: record.FLIP_Y },
    visible: { ...boolean, bit: record.SHOWN },
  }),
);
const scratch = new Sprite();

/**
 * Many sprites with no object each. Each sorts by itself among all actors and batches. To three.js it is a mesh, which
 * is filled only where three.js has to draw it: in shadow maps and outside a sorter.
 */
export class SpriteBatch extends Mesh {
  readonly isSpriteBatch = true;
  override readonly type: string = 'SpriteBatch';
  /** Set it after writing to `positions`. */
  positionsNeedUpdate = false;
  /** @internal */
  _values: Partial<types.SpriteSettings> = {};
  /** @internal */
  _node: Node | null = null;
  /** @internal */
  _store = new record.SpriteStore();
  private _plainState = '';

  static {
    const most = LIMITS.batchSprites;
    const capacity = types.checked(
      0,
      `an integer from 0 to ${most}`,
      (n) => Number.isInteger(n) && n >= 0 && n <= most,
    );
    defineOptions(SpriteBatch.prototype, { ...types.SPRITE_OPTIONS, capacity });
    Object.defineProperties(SpriteBatch.prototype, {
      capacity: {
        get(this: SpriteBatch) {
          return this._store.capacity;
        },
      },
      count: {
        get(this: SpriteBatch) {
          return this._store.ids.used;
        },
        // Mesh's constructor assigns it.
        set() {},
      },
    });
  }

  constructor(options: SpriteBatchOptions = {}) {
    super(new BufferGeometry(), []);
    assignOptions(this, options);
  }

  /** x, y pairs by id, for bulk movement. Growth replaces the array. */
  get positions(): Float32Array {
    return this._store.positions.data;
  }

  /** Returns the new sprite's id. */
  addSprite(sprite: BatchSpriteOptions = {}): number {
    const store = this._store;
    if (store.ids.used >= LIMITS.batchSprites) {
      types.refuse(this, 'count', `at most ${LIMITS.batchSprites} (use several batches)`, store.ids.used + 1);
    }
    return this._write(-1, sprite);
  }

  setSpriteAt(id: number, changes: BatchSpriteOptions): void {
    this._write(this._checkId(id), changes);
  }

  getSpriteAt(id: number): BatchSprite {
    const store = this._store;
    store.describe(this._checkId(id), scratch);
    const flags = store.flagsOf(id);
    return {
      x: this.positions[id * 2],
      y: this.positions[id * 2 + 1],
      map: store.mapOf(id) === store.ownMap ? null : (scratch.picture?.texture ?? null),
      frame: store.frameOf(id) && [...scratch.frame],
      anchor: [scratch.anchorX, scratch.anchorY],
      color: scratch.color.clone(),
      opacity: scratch.opacity,
      scaleX: store.getFloat(id, record.SCALE),
      scaleY: store.getFloat(id, record.SCALE + 1),
      rotation: store.getFloat(id, record.ROTATION),
      elevation: store.getFloat(id, record.ELEVATION),
      sortOffset: store.getFloat(id, record.SORT_OFFSET),
      flipX: (flags & record.FLIP_X) !== 0,
      flipY: (flags & record.FLIP_Y) !== 0,
      visible: (flags & record.SHOWN) !== 0,
    };
  }

  setPositionAt(id: number, x: number, y: number): void {
    if (!Number.isFinite(x) || !Number.isFinite(y))
      types.refuse(this, `the position of sprite ${id}`, 'finite', [x, y]);
    this._store.setPosition(this._checkId(id), x, y);
    this._node?.batch?.moved(id);
  }

  setFrameAt(id: number, frame: types.Frame | null): void {
    const store = this._store;
    this._checkFrame(frame, store.pictures[store.mapOf(this._checkId(id))]);
    store.setFrame(id, frame);
    this._node?.batch?.restyled(id);
  }

  setColorAt(id: number, color: ColorRepresentation): void {
    const { r, g, b } = types.parseOrRefuse(this, 'color', types.color, color);
    this._store.setColor(this._checkId(id), r, g, b);
  }

  setVisibleAt(id: number, visible: boolean): void {
    const bit = types.parseOrRefuse(this, 'visible', boolean, visible) ? record.SHOWN : 0;
    this._store.setBits(this._checkId(id), record.SHOWN, bit);
  }

  /** The id may be given to a later sprite. */
  removeSprite(id: number): void {
    this._store.remove(this._checkId(id));
  }

  clearSprites(): void {
    this._store.clear();
    this._node?.batch?.reset();
  }

  /** Use `SpriteSorter.pick()` to find a sprite. */
  override raycast(): void {}

  /** Frees the batch's GPU memory. Its textures stay yours. */
  override dispose(): void {
    this._store.positions.dispose();
    this._store.records.dispose();
    this.geometry.dispose();
    for (const material of this.material as PlainMaterial[]) material.dispose();
    super.dispose();
  }

  override toJSON(meta?: JSONMeta): MeshJSON {
    return saveObject(this, meta) as MeshJSON;
  }

  /** @internal A sorter updates its subtree by itself, so three.js only gets here when it is to draw the batch. */
  override updateMatrixWorld(force?: boolean): void {
    super.updateMatrixWorld(force);
    if (this._node) return;
    checkInSorter(this);
    this._syncPlainForm();
  }

  /** @internal Takes in bulk movement. Returns whether there was any. */
  _flushPositions(): boolean {
    if (!this.positionsNeedUpdate) return false;
    this.positionsNeedUpdate = false;
    this._store.positions.touch(0, this._store.ids.end * 2);
    this._store.version++;
    return true;
  }

  /** @internal Writes a sprite's look, in the batch's units. Returns whether it is drawn. */
  _describe(id: number, sprite: Sprite): boolean {
    const { pixelsPerUnit = 1, alphaMode, alphaTest = 0.5 } = this._values;
    const loaded = this._store.describe(id, sprite);
    sprite.ux /= pixelsPerUnit;
    sprite.uy /= pixelsPerUnit;
    sprite.vx /= pixelsPerUnit;
    sprite.vy /= pixelsPerUnit;
    sprite.cutoff = cutoffOf(alphaMode, alphaTest);
    return loaded && (this._store.flagsOf(id) & record.SHOWN) !== 0;
  }

  /** @internal Replaces all sprites with the ids below `end`. `add` adds one, or returns false for an id that is free. */
  _refill(end: number, add: (id: number) => boolean): void {
    const store = this._store;
    this.clearSprites();
    store.reserve(end);
    for (let id = 0; id < end; id++) if (!add(id)) store.add();
    for (let id = 0; id < end; id++) if (!store.has(id)) store.ids.give(id);
  }

  /** @internal Takes the sprites as they are, with any NaN that was written to `positions`. */
  _copied({ _store: from, positions }: SpriteBatch): void {
    const store = this._store;
    store.reserve(from.capacity);
    this._refill(from.ids.end, (id) => {
      if (!from.has(id)) return false;
      const map = from.mapOf(id);
      store.setMap(store.add(), map, from.pictures[map], map === from.ownMap);
      store.setPosition(id, positions[id * 2], positions[id * 2 + 1]);
      for (let word = 0; word < from.stride; word++) {
        if (word > record.FLAGS) store.setFloat(id, word, from.getFloat(id, word));
        else store.records.data[id * store.stride + word] = from.records.data[id * from.stride + word];
      }
      return true;
    });
  }

  /** @internal */
  _changed(name: string): void {
    const store = this._store;
    if (name === 'capacity') {
      const values: OptionValues = this._values;
      store.reserve((values.capacity as number) ?? 0);
      values.capacity = undefined;
      return;
    }
    if (name === 'map' && store.ownMap >= 0) store.pictures[store.ownMap] = this.map && Picture.of(this.map);
    store.version++;
    this._node?.batch?.reset();
  }

  /** @internal */
  _syncPlainForm(): void {
    const { _store: store, geometry, positions } = this;
    if (this._flushPositions()) this._node?.batch?.reset();
    const state = [store.version, store.pictures.map((picture) => picture?.refresh().version)].join();
    if (state === this._plainState) return;
    this._plainState = state;
    resetQuads(geometry, store.ids.end);
    geometry.clearGroups();
    let quad = 0;
    for (let id = 0; id < store.ids.end; id++) {
      const y = positions[id * 2 + 1] + store.getFloat(id, record.ELEVATION);
      if (!this._describe(id, scratch) || !Number.isFinite(positions[id * 2] + y)) continue;
      writeQuad(geometry, quad, scratch, positions[id * 2], y);
      const group = geometry.groups.at(-1);
      if (group?.materialIndex === store.mapOf(id)) group.count += 6;
      else geometry.addGroup(quad * 6, 6, store.mapOf(id));
      quad++;
    }
    const materials = this.material as PlainMaterial[];
    store.pictures.forEach((picture, map) => {
      const cutoff = cutoffOf(this.alphaMode, this.alphaTest);
      materials[map] = syncPlainMaterial(materials[map], this.lit, picture?.texture ?? null, cutoff);
      materials[map].vertexColors = true;
    });
  }

  private _checkId(id: number): number {
    return this._store.has(id) ? id : types.refuse(this, 'id', 'one from addSprite() that is still in use', id);
  }

  private _checkFrame(frame: unknown, picture: Picture | null): void {
    if (frame === null) return;
    if (!types.isFrame(frame) || (frame[0] | frame[1] | frame[2] | frame[3]) >>> 16 || !frame.every(Number.isInteger)) {
      types.refuse(this, 'frame', '[x, y, width, height] in whole pixels, or null', frame);
    }
    types.checkFrameFits(this, frame, picture);
  }

  /** @internal Checks everything before it changes anything. An id of -1 adds a sprite. */
  _write(id: number, changes: BatchSpriteOptions, checksFrame = true): number {
    const store = this._store;
    const given = changes as OptionValues;
    if (typeof given !== 'object' || !given) types.refuse(this, 'a sprite', 'an object such as { x, y }', given);
    let color: Color | undefined;
    let anchor: Vector2 | undefined;
    // A game's own fields, such as a particle's speed, may come along.
    for (const name in given) {
      const field = FIELDS.get(name);
      if (given[name] === undefined) continue;
      if (field) {
        const value = types.parseOrRefuse(this, name, field, given[name]);
        if (name === 'color') color = value as Color;
        if (name === 'anchor') anchor = value as Vector2;
      } else if (Object.hasOwn(types.SPRITE_OPTIONS, name)) {
        types.refuse(this, name, 'set on the batch, not on a sprite', given[name]);
      }
    }
    const current = id < 0 ? -1 : store.mapOf(id);
    const setsMap = id < 0 || changes.map !== undefined;
    const map = setsMap ? store.findMap(changes.map ?? null, current) : current;
    if (map < 0) types.refuse(this, 'the number of textures', 'at most 8 (use an atlas or a second batch)', 9);
    const texture = changes.map ?? this._values.map;
    let picture = store.pictures[map];
    if (setsMap && picture?.texture !== texture) picture = texture ? Picture.of(texture) : null;
    if (changes.frame !== undefined) this._checkFrame(changes.frame, checksFrame ? picture : null);

    if (id < 0) id = store.add();
    if (setsMap) store.setMap(id, map, picture, !changes.map);
    if (changes.frame !== undefined) store.setFrame(id, changes.frame);
    store.setPosition(id, changes.x ?? this.positions[id * 2], changes.y ?? this.positions[id * 2 + 1]);
    if (color) store.setColor(id, color.r, color.g, color.b);
    if (anchor) {
      store.setFloat(id, record.ANCHOR, anchor.x);
      store.setFloat(id, record.ANCHOR + 1, anchor.y);
    }
    for (const name in given) {
      const field = given[name] === undefined ? undefined : FIELDS.get(name);
      if (field?.word) store.setFloat(id, field.word, given[name] as number);
      if (field?.bit) store.setBits(id, field.bit, given[name] ? field.bit : 0);
    }
    this._node?.batch?.restyled(id);
    this._node?.batch?.moved(id);
    return id;
  }
}
