import { type Color, type Mesh, NormalBlending, type Vector2, type Vector4 } from 'three';
import { Packing } from '../data/Packing.js';
import { Picture } from '../data/Picture.js';
import { addFlash, cutoffOf, Sprite } from '../data/Sprite.js';
import * as looks from '../objects/lookTypes.js';
import * as types from '../objects/optionTypes.js';
import { resetQuads, writeQuad } from '../objects/plainGeometry.js';
import { type PlainMaterial, syncPlainMaterial } from '../objects/plainMaterial.js';
import type { OptionValues } from '../objects/State.js';
import { WatchedState } from '../objects/watchedObject.js';
import { Extent } from './Extent.js';
import { type BatchSpriteOptions, FIELDS } from './fields.js';
import * as record from './SpriteStore.js';

/** A view that has listed the sprites near it. */
export interface Lister {
  moved(id: number): void;
  /** With `isBulk`, all are likely to move again by the next frame. */
  movedAll(isBulk: boolean): void;
}

const scratch = new Sprite();

/** The inner side of a `SpriteBatch`: its sprites, checked as they are written, and who must hear of their changes. */
export class BatchState extends WatchedState<looks.SpriteSettings & { capacity: number; flashColor: Color }> {
  readonly store = new record.SpriteStore();
  readonly extent = new Extent(this.store, (id, sprite) => {
    this.describe(id, sprite);
    return sprite.hardness(this.values.alphaMode);
  });
  readonly listers = new Set<Lister>();
  positionsNeedUpdate = false;
  private plainState = '';

  moved(id: number): void {
    for (const lister of this.listers) lister.moved(id);
  }

  clear(): void {
    this.store.clear();
    this.extent.forget();
    for (const lister of this.listers) lister.movedAll(false);
  }

  /** Takes in bulk movement. */
  flushPositions(): void {
    if (!this.positionsNeedUpdate) return;
    this.positionsNeedUpdate = false;
    this.store.positions.touch(0, this.store.ids.end * 2);
    this.store.version++;
    for (const lister of this.listers) lister.movedAll(true);
  }

  /** Writes a sprite's look, in the batch's units. Returns whether it is drawn. */
  describe(id: number, sprite: Sprite): boolean {
    const { store } = this;
    const {
      pixelsPerUnit = 1,
      alphaMode,
      alphaTest = 0.5,
      blending = NormalBlending,
      effect = null,
      flashColor,
    } = this.values;
    const loaded = store.describe(id, sprite);
    sprite.ux /= pixelsPerUnit;
    sprite.uy /= pixelsPerUnit;
    sprite.vx /= pixelsPerUnit;
    sprite.vy /= pixelsPerUnit;
    sprite.cutoff = cutoffOf(alphaMode, alphaTest);
    sprite.blending = blending;
    sprite.effect = effect;
    if (store.isLong) addFlash(sprite.flash, flashColor, store.getFloat(id, record.FLASH));
    for (let i = 0; i < 4 && effect; i++) sprite.effectData.setComponent(i, store.getFloat(id, record.EFFECT_DATA + i));
    return loaded && (this.store.flagsOf(id) & record.SHOWN) !== 0;
  }

  /** Replaces all sprites with the ids below `end`. `add` adds one, or returns false for an id that is free. */
  refill(end: number, add: (id: number) => boolean): void {
    const store = this.store;
    this.clear();
    store.reserve(end);
    for (let id = 0; id < end; id++) if (!add(id)) store.add();
    for (let id = 0; id < end; id++) if (!store.has(id)) store.ids.give(id);
  }

  /** Takes the sprites as they are, with any NaN that was written to `positions`. */
  override copy({ store: from }: this): void {
    const positions = from.positions.data;
    const store = this.store;
    store.reserve(from.capacity);
    store.isTinted ||= from.isTinted;
    this.refill(from.ids.end, (id) => {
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
    for (const [id, packing] of from.packings) {
      store.packings.set(id, packing);
      store.setFrame(id, packing.rectangle, packing);
    }
  }

  override changed(name: string): void {
    const { store, values } = this;
    if (name === 'capacity') {
      store.reserve(values.capacity ?? 0);
      values.capacity = undefined;
      return;
    }
    if (name === 'map' && store.ownMap >= 0) store.pictures[store.ownMap] = values.map ? Picture.of(values.map) : null;
    store.version++;
    this.extent.forget();
    super.changed(name);
  }

  /** Fills the geometry and the materials with which three.js draws it. */
  syncPlainForm(): void {
    const { store } = this;
    const { geometry, material } = this.object as Mesh;
    const { alphaMode, alphaTest = 0.5, lit = false, blending = NormalBlending } = this.values;
    const positions = store.positions.data;
    this.flushPositions();
    const state = [store.version, store.pictures.map((picture) => picture?.refresh().version)].join();
    if (state === this.plainState) return;
    this.plainState = state;
    resetQuads(geometry, store.ids.end, 2, { color: 4 });
    geometry.clearGroups();
    let quad = 0;
    for (let id = 0; id < store.ids.end; id++) {
      const y = positions[id * 2 + 1] + store.getFloat(id, record.ELEVATION);
      if (!this.describe(id, scratch) || !Number.isFinite(positions[id * 2] + y)) continue;
      writeQuad(geometry, quad, scratch, positions[id * 2], y);
      const { r, g, b } = scratch.color;
      for (let at = quad * 4; at < quad * 4 + 4; at++) geometry.attributes.color.setXYZW(at, r, g, b, scratch.opacity);
      const group = geometry.groups.at(-1);
      if (group?.materialIndex === store.mapOf(id)) group.count += 6;
      else geometry.addGroup(quad * 6, 6, store.mapOf(id));
      quad++;
    }
    const materials = material as PlainMaterial[];
    store.pictures.forEach((picture, map) => {
      const cutoff = cutoffOf(alphaMode, alphaTest);
      materials[map] = syncPlainMaterial(materials[map], lit, picture?.texture ?? null, cutoff, blending);
      materials[map].vertexColors = true;
    });
  }

  checkId(id: number): number {
    return this.store.has(id) ? id : types.refuse(this.object, 'id', 'one from addSprite() that is still in use', id);
  }

  /** Returns its packing, if it is a packer's record. */
  checkFrame(given: unknown, picture: Picture | null): Packing | null {
    if (given === null) return null;
    const packing = Packing.of(given);
    const frame = packing?.rectangle ?? given;
    if (!looks.isFrame(frame) || (frame[0] | frame[1] | frame[2] | frame[3]) >>> 16 || !frame.every(Number.isInteger)) {
      types.refuse(this.object, 'frame', "[x, y, width, height] in whole pixels, a packer's record, or null", given);
    }
    looks.checkFrameFits(this.object, frame, picture);
    return packing;
  }

  /** Checks everything before it changes anything. An id of -1 adds a sprite. */
  write(id: number, changes: BatchSpriteOptions, checksFrame = true): number {
    const store = this.store;
    const given = changes as OptionValues;
    if (typeof given !== 'object' || !given) types.refuse(this.object, 'a sprite', 'an object such as { x, y }', given);
    let color: Color | undefined;
    let anchor: Vector2 | undefined;
    let data: Vector4 | undefined;
    // A game's own fields, such as a particle's speed, may come along.
    for (const name in given) {
      const field = FIELDS.get(name);
      if (given[name] === undefined) continue;
      if (field) {
        const value = types.parseOrRefuse(this.object, name, field, given[name]);
        if (name === 'color') color = value as Color;
        if (name === 'anchor') anchor = value as Vector2;
        if (name === 'effectData') data = value as Vector4;
      } else if (Object.hasOwn(looks.SPRITE_OPTIONS, name)) {
        types.refuse(this.object, name, 'set on the batch, not on a sprite', given[name]);
      }
    }
    const current = id < 0 ? -1 : store.mapOf(id);
    const setsMap = id < 0 || changes.map !== undefined;
    const map = setsMap ? store.findMap(changes.map ?? null, current) : current;
    if (map < 0) types.refuse(this.object, 'the number of textures', 'at most 8 (use an atlas or a second batch)', 9);
    const texture = changes.map ?? this.values.map;
    let picture = store.pictures[map];
    if (setsMap && picture?.texture !== texture) picture = texture ? Picture.of(texture) : null;
    const packing = changes.frame === undefined ? null : this.checkFrame(changes.frame, checksFrame ? picture : null);

    if (id < 0) id = store.add();
    if (setsMap) store.setMap(id, map, picture, !changes.map);
    if (changes.frame !== undefined)
      store.setFrame(id, packing?.rectangle ?? (changes.frame as looks.Frame | null), packing);
    store.setPosition(id, changes.x ?? store.positions.data[id * 2], changes.y ?? store.positions.data[id * 2 + 1]);
    if (color) store.setColor(id, color.r, color.g, color.b);
    if (anchor) {
      store.setAnchor(id, anchor);
      store.setBits(id, 0, record.ANCHORED);
    }
    for (let i = 0; i < 4 && data; i++) store.setFloat(id, record.EFFECT_DATA + i, data.getComponent(i));
    for (const name in given) {
      const field = given[name] === undefined ? undefined : FIELDS.get(name);
      if (field?.word) store.setFloat(id, field.word, field.parse(given[name]) as number);
      if (field?.bit) store.setBits(id, field.bit, given[name] ? field.bit : 0);
    }
    this.extent.include(id);
    this.moved(id);
    return id;
  }
}
