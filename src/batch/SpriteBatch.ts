import { type ColorRepresentation, InstancedBufferGeometry, type JSONMeta, Mesh, type MeshJSON } from 'three';
import { LIMITS } from '../data/limits.js';
import type { PackedFrame } from '../data/Packing.js';
import { Sprite } from '../data/Sprite.js';
import type { SpanSource } from '../draw/spans.js';
import { checkInSorter } from '../objects/family.js';
import * as looks from '../objects/lookTypes.js';
import { assignOptions, defineOptions, takeInClassFields } from '../objects/options.js';
import * as types from '../objects/optionTypes.js';
import type { PlainMaterial } from '../objects/plainMaterial.js';
import { stateOf } from '../objects/State.js';
import { saveObject } from '../objects/saveObject.js';
import { defineWatched, watch } from '../objects/watchedObject.js';
import { Batches } from './Batches.js';
import { BatchState } from './BatchState.js';
import { packSprites, type SavedSprite } from './columns.js';
import { type BatchSprite, type BatchSpriteOptions, boolean } from './fields.js';
import * as record from './SpriteStore.js';

export interface SpriteBatchOptions extends Partial<looks.SpriteSettings> {
  /** Sprites to make room for. It is a hint: the batch grows. Default: 0. */
  capacity?: number;
  flashColor?: ColorRepresentation;
}

export interface SpriteBatch extends looks.SpriteSettings, looks.Flashing {
  /** Sprites that fit before `positions` is replaced. */
  capacity: number;
  /** Set it after writing to `positions`. */
  positionsNeedUpdate: boolean;
}

const OPTIONS = {
  ...looks.SPRITE_OPTIONS,
  capacity: types.checked(
    0,
    `an integer from 0 to ${LIMITS.batchSprites}`,
    (count) => Number.isInteger(count) && count >= 0 && count <= LIMITS.batchSprites,
  ),
};

/** A sorter gets the code for batches from the first that it meets, so a game with none ships none of it. */
const SOURCE: SpanSource = { createSpans: (sequence) => new Batches(sequence) };

const scratch = new Sprite();
const stateOfBatch = stateOf<BatchState>;

/**
 * Many sprites with no object each. Each sorts by itself among all actors and batches. To three.js it is a mesh, which
 * is filled only where three.js has to draw it: in shadow maps and outside a sorter.
 */
export class SpriteBatch extends Mesh {
  readonly isSpriteBatch = true;
  override readonly type: string = 'SpriteBatch';

  static {
    const { prototype } = SpriteBatch;
    defineOptions(prototype, OPTIONS);
    defineWatched(prototype, (object) => Object.assign(new BatchState(object, OPTIONS), SOURCE));
    Object.defineProperties(prototype, {
      capacity: {
        get(this: SpriteBatch) {
          return stateOfBatch(this).store.capacity;
        },
      },
      count: {
        get(this: SpriteBatch) {
          return stateOfBatch(this).store.ids.used;
        },
        // Mesh's constructor assigns it.
        set() {},
      },
      positionsNeedUpdate: {
        get(this: SpriteBatch) {
          return stateOfBatch(this).positionsNeedUpdate;
        },
        set(this: SpriteBatch, isNeeded: boolean) {
          stateOfBatch(this).positionsNeedUpdate = isNeeded;
        },
      },
    });
  }

  constructor(options: SpriteBatchOptions = {}) {
    // With any other geometry, WebGPURenderer takes `count` for the number of instances.
    super(Object.assign(new InstancedBufferGeometry(), { instanceCount: 1 }), []);
    watch(this);
    assignOptions(this, options);
  }

  /** x, y pairs by id, for bulk movement. Growth replaces the array. */
  get positions(): Float32Array {
    return stateOfBatch(this).store.positions.data;
  }

  /** Returns the new sprite's id. */
  addSprite(sprite: BatchSpriteOptions = {}): number {
    const { store } = stateOfBatch(this);
    if (store.ids.used >= LIMITS.batchSprites) {
      types.refuse(this, 'count', `at most ${LIMITS.batchSprites} (use several batches)`, store.ids.used + 1);
    }
    return stateOfBatch(this).write(-1, sprite);
  }

  setSpriteAt(id: number, changes: BatchSpriteOptions): void {
    stateOfBatch(this).write(stateOfBatch(this).checkId(id), changes);
  }

  getSpriteAt(id: number): BatchSprite {
    const { store } = stateOfBatch(this);
    store.describe(stateOfBatch(this).checkId(id), scratch);
    const flags = store.flagsOf(id);
    const anchor = store.anchorOf(id);
    return {
      x: this.positions[id * 2],
      y: this.positions[id * 2 + 1],
      map: store.mapOf(id) === store.ownMap ? null : (scratch.picture?.texture ?? null),
      frame: store.packings.get(id)?.record ?? (store.frameOf(id) && [...scratch.frame]),
      anchor: [anchor.x, anchor.y],
      color: scratch.color.clone(),
      opacity: scratch.opacity,
      flash: store.getFloat(id, record.FLASH),
      effectData: [0, 1, 2, 3].map((i) => store.getFloat(id, record.EFFECT_DATA + i)) as BatchSprite['effectData'],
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
    stateOfBatch(this).store.setPosition(stateOfBatch(this).checkId(id), x, y);
    stateOfBatch(this).moved(id);
  }

  setFrameAt(id: number, frame: looks.Frame | PackedFrame | null): void {
    const { store } = stateOfBatch(this);
    const packing = stateOfBatch(this).checkFrame(frame, store.pictures[store.mapOf(stateOfBatch(this).checkId(id))]);
    store.setFrame(id, packing?.rectangle ?? (frame as looks.Frame | null), packing);
    stateOfBatch(this).extent.include(id);
  }

  setColorAt(id: number, color: ColorRepresentation): void {
    const { r, g, b } = types.parseOrRefuse(this, 'color', types.color, color);
    stateOfBatch(this).store.setColor(stateOfBatch(this).checkId(id), r, g, b);
  }

  setVisibleAt(id: number, visible: boolean): void {
    const bit = types.parseOrRefuse(this, 'visible', boolean, visible) ? record.SHOWN : 0;
    stateOfBatch(this).store.setBits(stateOfBatch(this).checkId(id), record.SHOWN, bit);
  }

  /** The id may be given to a later sprite. */
  removeSprite(id: number): void {
    stateOfBatch(this).store.remove(stateOfBatch(this).checkId(id));
  }

  clearSprites(): void {
    stateOfBatch(this).clear();
  }

  /** Use `SpriteSorter.pick()` to find a sprite. */
  override raycast(): void {}

  /** Frees the batch's GPU memory. Its textures stay yours. */
  override dispose(): void {
    stateOfBatch(this).store.dispose();
    this.geometry.dispose();
    for (const material of this.material as PlainMaterial[]) material.dispose();
    super.dispose?.();
  }

  override toJSON(meta?: JSONMeta): MeshJSON {
    const { store } = stateOfBatch(this);
    const spriteAt = (id: number): SavedSprite | null =>
      store.has(id)
        ? Object.assign(this.getSpriteAt(id), { isAnchored: !!(store.flagsOf(id) & record.ANCHORED) })
        : null;
    return saveObject(this, meta, (shared) => ({
      sprites: packSprites(store.ids.end, spriteAt, (map) => map.toJSON(shared).uuid),
    })) as MeshJSON;
  }

  /** @internal A sorter updates its subtree by itself, so three.js only gets here when it is to draw the batch. */
  override updateMatrixWorld(force?: boolean): void {
    takeInClassFields(this);
    super.updateMatrixWorld(force);
    if (stateOfBatch(this).watcher) return;
    checkInSorter(this);
    stateOfBatch(this).syncPlainForm();
  }
}
