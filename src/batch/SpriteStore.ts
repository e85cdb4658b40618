import { DataUtils, type Texture } from 'three';
import { Ids } from '../data/growth.js';
import type { Packing } from '../data/Packing.js';
import type { Picture } from '../data/Picture.js';
import type { Sprite } from '../data/Sprite.js';
import { TexelArray } from '../data/TexelArray.js';

/**
 * A sprite's record, in 32-bit words. The shaders read the same layout.
 *
 *   0: frame x, y    1: frame width, height (0: the whole image)    2: red, green    3: blue, flags
 *   4: anchor x      5: anchor y     6: sort offset     7: elevation
 *   8: scale x       9: scale y     10: rotation       11: opacity      (only once some sprite needs them)
 *  12: flash        13, 14: the anchor in a packed frame's untrimmed picture  (likewise, with the rest)
 *  16 to 19: the effect's data      20 to 23: `Packing.kept`
 *
 * Frames are 16-bit integers, colours are half floats and the rest is float32.
 */
export const FLAGS = 3;
export const ANCHOR = 4;
export const SORT_OFFSET = 6;
export const ELEVATION = 7;
export const SCALE = 8;
export const ROTATION = 10;
export const OPACITY = 11;
export const FLASH = 12;
const WHOLE_ANCHOR = 13;
export const EFFECT_DATA = 16;
const KEPT = 20;
const POSED_RECORD = 12;
const LONG_RECORD = 24;
/** From `SCALE` on. */
const TAIL_DEFAULTS = [1, 1, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1];
const BOTTOM_MIDDLE = { x: 0.5, y: 0 };

/** The three lowest flag bits number the map. */
const MAP_SHIFT = 16;
export const MAX_MAPS = 8;
export const FLIP_X = 1 << 19;
export const FLIP_Y = 1 << 20;
export const SHOWN = 1 << 21;
const ALIVE = 1 << 22;
/** Its anchor has been set, and so overrules a pivot. */
export const ANCHORED = 1 << 23;

const frame = new Float64Array(4);

/** The sprites of a batch, packed as the GPU reads them. It checks nothing. */
export class SpriteStore {
  readonly positions = new TexelArray(Float32Array);
  readonly records = new TexelArray(Uint32Array);
  /** Words in a record. */
  stride = 8;
  capacity = 0;
  ids = new Ids();
  /** `null` is a solid colour. An entry that no sprite uses is free. */
  readonly pictures: (Picture | null)[] = Array(MAX_MAPS).fill(null);
  readonly users = new Int32Array(MAX_MAPS);
  /** The entry of the sprites that name no texture and follow the batch's; -1 while there are none. */
  ownMap = -1;
  /** Some sprite has been given a colour other than white. */
  isTinted = false;
  /** By id, for the sprites that have a packed frame. */
  readonly packings = new Map<number, Packing>();
  /** Rises with any change. */
  version = 0;

  /** Its records are long enough for a scale, a rotation and an opacity. */
  get isPosed(): boolean {
    return this.stride >= POSED_RECORD;
  }

  /** And for a flash, an effect's data and a packed frame. */
  get isLong(): boolean {
    return this.stride === LONG_RECORD;
  }

  reserve(capacity: number): void {
    if (capacity <= this.capacity) return;
    this.capacity = capacity;
    this.positions.resize(capacity * 2);
    this.records.resize(this.capacity * this.stride);
  }

  has(id: number): boolean {
    return Number.isInteger(id) && id < this.ids.end && (this.records.data[id * this.stride + FLAGS] & ALIVE) !== 0;
  }

  /** Makes a white, whole-image sprite. Its map must be set next. */
  add(): number {
    const id = this.ids.take();
    // Large stores grow in small steps, which keeps a sprite under 64 bytes.
    if (id >= this.capacity) this.reserve(id + Math.max(16, Math.min(id, 2048), id >> 4));
    const at = id * this.stride;
    this.records.data.fill(0, at, at + this.stride);
    this.records.floats[at + ANCHOR] = 0.5;
    this.resetTail(id, SCALE);
    this.setColor(id, 1, 1, 1);
    this.setPosition(id, 0, 0);
    return id;
  }

  remove(id: number): void {
    this.leaveMap(id);
    this.setBits(id, ALIVE | SHOWN, 0);
    this.ids.give(id);
    this.packings.delete(id);
  }

  clear(): void {
    this.ids = new Ids();
    this.users.fill(0);
    this.packings.clear();
    this.pictures.fill(null);
    this.ownMap = -1;
    this.version++;
  }

  flagsOf(id: number): number {
    return this.records.data[id * this.stride + FLAGS];
  }

  mapOf(id: number): number {
    return (this.flagsOf(id) >> MAP_SHIFT) & 7;
  }

  /** The entry that a texture has or could have, or -1 if all are taken. `null` asks for the batch's own. */
  findMap(texture: Texture | null, leaving: number): number {
    let free = -1;
    for (let map = MAX_MAPS - 1; map >= 0; map--) {
      if (map === this.ownMap ? !texture : this.pictures[map]?.texture === texture) return map;
      if (this.users[map] === +(map === leaving)) free = map;
    }
    return free;
  }

  /** Also brings a new sprite to life. */
  setMap(id: number, map: number, picture: Picture | null, isOwn: boolean): void {
    if (this.has(id)) this.leaveMap(id);
    else this.setBits(id, 0, ALIVE | SHOWN);
    this.users[map]++;
    this.pictures[map] = picture;
    if (isOwn) this.ownMap = map;
    this.setBits(id, 7 << MAP_SHIFT, map << MAP_SHIFT);
  }

  setPosition(id: number, x: number, y: number): void {
    this.positions.data[id * 2] = x;
    this.positions.data[id * 2 + 1] = y;
    this.positions.touch(id * 2, 2);
    this.version++;
  }

  /** With a `packing`, `value` is its rectangle. */
  setFrame(id: number, value: ArrayLike<number> | null, packing: Packing | null): void {
    if (packing || this.packings.size > 0) this.setPacking(id, packing);
    const at = this.touch(id);
    this.records.data[at] = value ? value[0] | (value[1] << 16) : 0;
    this.records.data[at + 1] = value ? value[2] | (value[3] << 16) : 0;
  }

  /** In the untrimmed picture, if the frame is packed. */
  anchorOf(id: number): { x: number; y: number } {
    const word = this.packings.has(id) ? WHOLE_ANCHOR : ANCHOR;
    return { x: this.getFloat(id, word), y: this.getFloat(id, word + 1) };
  }

  setAnchor(id: number, anchor: { x: number; y: number }): void {
    const packing = this.packings.get(id);
    const { x, y } = packing?.anchorInQuad(anchor) ?? anchor;
    this.setFloat(id, ANCHOR, x);
    this.setFloat(id, ANCHOR + 1, y);
    if (!packing) return;
    this.setFloat(id, WHOLE_ANCHOR, anchor.x);
    this.setFloat(id, WHOLE_ANCHOR + 1, anchor.y);
  }

  /** A scratch array, or `null` for the whole image. */
  frameOf(id: number): Float64Array | null {
    const words = this.records.data;
    const at = id * this.stride;
    frame[0] = words[at] & 0xffff;
    frame[1] = words[at] >>> 16;
    frame[2] = words[at + 1] & 0xffff;
    frame[3] = words[at + 1] >>> 16;
    return frame[2] ? frame : null;
  }

  setColor(id: number, red: number, green: number, blue: number): void {
    this.isTinted ||= red !== 1 || green !== 1 || blue !== 1;
    this.records.data[id * this.stride + 2] = DataUtils.toHalfFloat(red) | (DataUtils.toHalfFloat(green) << 16);
    this.setBits(id, 0xffff, DataUtils.toHalfFloat(blue));
  }

  setBits(id: number, mask: number, bits: number): void {
    const at = this.touch(id) + FLAGS;
    this.records.data[at] = (this.records.data[at] & ~mask) | bits;
  }

  getFloat(id: number, word: number): number {
    return word < this.stride ? this.records.floats[id * this.stride + word] : TAIL_DEFAULTS[word - SCALE];
  }

  setFloat(id: number, word: number, value: number): void {
    if (value === this.getFloat(id, word)) return;
    if (word >= this.stride) this.lengthenRecords(word < POSED_RECORD ? POSED_RECORD : LONG_RECORD);
    this.records.floats[this.touch(id) + word] = value;
  }

  /** Writes a sprite's look, in pixels. Returns false while its texture is loading. */
  describe(id: number, sprite: Sprite): boolean {
    const flags = this.flagsOf(id);
    const redGreen = this.records.data[id * this.stride + 2];
    const { fromHalfFloat } = DataUtils;
    const loaded = sprite.setFrame(this.pictures[this.mapOf(id)], this.frameOf(id));
    const packing = this.packings.size > 0 ? this.packings.get(id) : undefined;
    const width = (packing?.width ?? sprite.frame[2]) * this.getFloat(id, SCALE) * (flags & FLIP_X ? -1 : 1);
    const height = (packing?.height ?? sprite.frame[3]) * this.getFloat(id, SCALE + 1) * (flags & FLIP_Y ? -1 : 1);
    const rotation = this.getFloat(id, ROTATION);
    const cos = rotation ? Math.cos(rotation) : 1;
    const sin = rotation ? Math.sin(rotation) : 0;
    sprite.ux = cos * width;
    sprite.uy = sin * width;
    sprite.vx = -sin * height;
    sprite.vy = cos * height;
    sprite.anchorX = this.getFloat(id, packing ? WHOLE_ANCHOR : ANCHOR);
    sprite.anchorY = this.getFloat(id, (packing ? WHOLE_ANCHOR : ANCHOR) + 1);
    sprite.clearLooks();
    if (packing) sprite.pack(packing);
    sprite.opacity = this.getFloat(id, OPACITY);
    sprite.color.r = fromHalfFloat(redGreen & 0xffff);
    sprite.color.g = fromHalfFloat(redGreen >>> 16);
    sprite.color.b = fromHalfFloat(flags & 0xffff);
    return loaded;
  }

  /** Frees its GPU memory. */
  dispose(): void {
    this.positions.dispose();
    this.records.dispose();
  }

  private leaveMap(id: number): void {
    const map = this.mapOf(id);
    if (--this.users[map] > 0) return;
    this.pictures[map] = null;
    if (map === this.ownMap) this.ownMap = -1;
  }

  private touch(id: number): number {
    this.records.touch(id * this.stride, this.stride);
    this.version++;
    return id * this.stride;
  }

  private setPacking(id: number, packing: Packing | null): void {
    const anchor = this.flagsOf(id) & ANCHORED ? this.anchorOf(id) : (packing?.anchor ?? BOTTOM_MIDDLE);
    if (!this.isLong) this.lengthenRecords(LONG_RECORD);
    if (packing) this.packings.set(id, packing);
    else this.packings.delete(id);
    if (packing) packing.writeKept(this.records.floats, id * this.stride + KEPT);
    else this.resetTail(id, KEPT);
    this.setAnchor(id, anchor);
  }

  /** Gives the words of a record from one on their defaults. */
  private resetTail(id: number, from: number): void {
    const { stride } = this;
    for (let word = from; word < stride; word++) this.records.floats[id * stride + word] = TAIL_DEFAULTS[word - SCALE];
  }

  private lengthenRecords(stride: number): void {
    const old = this.stride;
    this.stride = stride;
    this.records.resize(this.capacity * stride);
    for (let id = this.ids.end - 1; id >= 0; id--) {
      this.records.data.copyWithin(id * stride, id * old, (id + 1) * old);
      this.resetTail(id, old);
    }
  }
}
