import {
  BufferGeometry,
  type Color,
  type ColorRepresentation,
  type JSONMeta,
  Mesh,
  type MeshJSON,
  type Texture,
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

const FLOAT_WORDS = Object.entries({
  opacity: record.OPACITY,
  scaleX: record.SCALE,
  scaleY: record.SCALE + 1,
  rotation: record.ROTATION,
  elevation: record.ELEVATION,
  sortOffset: record.SORT_OFFSET,
});
const FLAG_BITS = Object.entries({ flipX: record.FLIP_X, flipY: record.FLIP_Y, visible: record.SHOWN });
const boolean = types.flag(false);
const SPRITE_FIELDS: Record<string, types.OptionType> = {
  x: types.finite,
  y: types.finite,
  map: types.texture,
  anchor: types.anchor,
  color: types.color,
  ...Object.fromEntries(FLOAT_WORDS.map(([name]) => [name, name === 'opacity' ? types.fraction : types.finite])),
  ...Object.fromEntries(FLAG_BITS.map(([name]) => [name, boolean])),
};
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
      ...Object.fromEntries(FLOAT_WORDS.map(([name, word]) => [name, store.getFloat(id, word)])),
      ...Object.fromEntries(FLAG_BITS.map(([name, bit]) => [name, (flags & bit) !== 0])),
    } as BatchSprite;
  }

  setPositionAt(id: number, x: number, y: number): void {
    if (!Number.isFinite(x + y)) types.refuse(this, `the position of sprite ${id}`, 'finite', [x, y]);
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

  /** @internal Every id up to the highest in use; `null` stands for a removed one. */
  _listSprites(): (BatchSprite | null)[] {
    return Array.from({ length: this._store.ids.end }, (_, id) => (this._store.has(id) ? this.getSpriteAt(id) : null));
  }

  /** @internal Replaces all sprites, keeping the ids of the list. */
  _restoreSprites(sprites: (BatchSpriteOptions | null)[]): void {
    this.clearSprites();
    this.capacity = sprites.length;
    for (const sprite of sprites) {
      if (sprite) this._write(-1, sprite, false);
      else this._store.add();
    }
    sprites.forEach((sprite, id) => {
      if (!sprite) this._store.ids.give(id);
    });
  }

  /** @internal */
  _copied(source: SpriteBatch): void {
    this._restoreSprites(source._listSprites());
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

  /** Checks everything before it changes anything. An id of -1 adds a sprite. */
  private _write(id: number, changes: BatchSpriteOptions, checksFrame = true): number {
    const store = this._store;
    const given = changes as OptionValues;
    const fields: OptionValues = {};
    for (const name in given) {
      const type = SPRITE_FIELDS[name];
      if (type && given[name] !== undefined) fields[name] = types.parseOrRefuse(this, name, type, given[name]);
    }
    const sprite = fields as Partial<Omit<BatchSprite, 'anchor'>> & { anchor?: { x: number; y: number } };
    const current = id < 0 ? -1 : store.mapOf(id);
    const setsMap = id < 0 || sprite.map !== undefined;
    const map = setsMap ? store.findMap(sprite.map ?? null, current) : current;
    if (map < 0) types.refuse(this, 'the number of textures', 'at most 8 (use an atlas or a second batch)', 9);
    const texture = sprite.map ?? this._values.map;
    let picture = store.pictures[map];
    if (setsMap && picture?.texture !== texture) picture = texture ? Picture.of(texture) : null;
    if (changes.frame !== undefined) this._checkFrame(changes.frame, checksFrame ? picture : null);

    if (id < 0) id = store.add();
    if (setsMap) store.setMap(id, map, picture, !sprite.map);
    if (changes.frame !== undefined) store.setFrame(id, changes.frame);
    store.setPosition(id, sprite.x ?? this.positions[id * 2], sprite.y ?? this.positions[id * 2 + 1]);
    if (sprite.color) store.setColor(id, sprite.color.r, sprite.color.g, sprite.color.b);
    if (sprite.anchor) {
      store.setFloat(id, record.ANCHOR, sprite.anchor.x);
      store.setFloat(id, record.ANCHOR + 1, sprite.anchor.y);
    }
    for (const [name, word] of FLOAT_WORDS) if (name in fields) store.setFloat(id, word, fields[name] as number);
    for (const [name, bit] of FLAG_BITS) if (name in fields) store.setBits(id, bit, fields[name] ? bit : 0);
    this._node?.batch?.restyled(id);
    this._node?.batch?.moved(id);
    return id;
  }
}
