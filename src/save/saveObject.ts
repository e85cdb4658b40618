import { type BufferGeometry, type JSONMeta, type Material, Object3D, type Object3DJSON, type Texture } from 'three';
import { type Configurable, type OptionValues, ownOptions } from '../objects/options.js';
import type { SpriteBatch } from '../objects/SpriteBatch.js';

export const FORMAT_VERSION = 1;

/** The types that the loader can make. A subclass is saved as the one that it extends. */
export const TYPES = [
  'SortGroup',
  'SortOrigin',
  'SpriteBatch',
  'SpriteMesh',
  'SpriteSort',
  'SpriteSorter',
  'SpriteSortHelper',
  'UsePoint',
  'VisualRoot',
];

/** The fields of a batch sprite that are 1 or true by default. The other plain ones are 0, false or null. */
const ONES = new Set(['opacity', 'scaleX', 'scaleY', 'visible']);

/** Vectors and colours become arrays, links become uuids, and Infinity, which JSON lacks, becomes a string. */
function encode(value: unknown, meta: JSONMeta): unknown {
  if (value === Infinity) return 'Infinity';
  if (typeof value !== 'object' || !value) return value;
  if ((value as Texture).isTexture) (value as Texture).toJSON(meta);
  if ('uuid' in value) return value.uuid;
  if (Symbol.iterator in value) return Array.from(value as unknown[], (item) => encode(item, meta));
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, encode(item, meta)]));
}

function encodeSprite(batch: SpriteBatch, id: number, meta: JSONMeta): OptionValues | null {
  if (!batch._store.has(id)) return null;
  const sprite = batch.getSpriteAt(id);
  // A position that JSON cannot hold shows nothing, and must not come back as (0, 0).
  if (!Number.isFinite(sprite.x + sprite.y)) Object.assign(sprite, { x: 0, y: 0, visible: false });
  const { anchor, color } = sprite;
  const saved: OptionValues = {};
  for (const name in sprite) {
    const value = sprite[name as keyof typeof sprite];
    const isDefault =
      value === anchor
        ? anchor[0] === 0.5 && anchor[1] === 0
        : value === color
          ? color.r === 1 && color.g === 1 && color.b === 1
          : ONES.has(name)
            ? Number(value) === 1
            : !value;
    if (!isDefault) saved[name] = name === 'frame' ? value : encode(value, meta);
  }
  return saved;
}

function updateMatrix(object: Object3D): void {
  if (object.matrixAutoUpdate) object.updateMatrix();
}

/** `toJSON()` for the library's objects: what three.js saves of any object, plus the options that are not defaults. */
export function saveObject(
  source: Object3D,
  meta?: JSONMeta | string,
  extra?: OptionValues,
  geometry?: BufferGeometry | null,
  material?: Material | Material[] | null,
): Object3DJSON {
  // three.js gathers textures only on behalf of a root, so the object is saved as the child of a throwaway one.
  if (typeof meta !== 'object') {
    const root = new Object3D();
    root.children = [{ toJSON: (shared) => saveObject(source, shared, extra, geometry, material) } as Object3D];
    const json = root.toJSON();
    return { ...json, object: (json.object.children as unknown as Object3DJSON['object'][])[0] };
  }

  // three.js saves the matrix of the last render, and so would lose any move made since.
  if ('isSpriteSorter' in source) source.traverse(updateMatrix);
  else updateMatrix(source);

  // A stand-in keeps the built-in geometry and material, and any renderOrder from sorting, out of the file.
  const object = source as Configurable;
  const renderOrder = object._node?.ownRenderOrder() ?? object.renderOrder;
  const type = TYPES.find((name) => `is${name}` in object);
  const own = { type, isMesh: !!geometry, geometry, material: material ?? undefined, renderOrder };
  const standIn = Object.create(object, Object.getOwnPropertyDescriptors(own));
  const json = Object3D.prototype.toJSON.call(standIn, meta);

  const saved: OptionValues = { version: FORMAT_VERSION, ...extra };
  for (const [name, value] of ownOptions(object)) {
    const encoded = encode(value, meta);
    const text = JSON.stringify(encoded);
    const differs = (other: unknown): boolean => other !== undefined && text !== JSON.stringify(encode(other, meta));
    const { initial, link } = object._table[name];
    // A default value still has to be saved where it overrides the sorter's own defaults.
    if (differs(initial) || (!link && differs(object._inherited?.(name)))) saved[name] = encoded;
  }
  const batch = source as SpriteBatch;
  if (batch.isSpriteBatch)
    saved.sprites = Array.from({ length: batch._store.ids.end }, (_, id) => encodeSprite(batch, id, meta));
  Object.assign(json.object, { spriteSort: saved });
  return json;
}
