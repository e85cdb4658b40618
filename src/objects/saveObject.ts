import { type BufferGeometry, type JSONMeta, type Material, Object3D, type Object3DJSON, type Texture } from 'three';
import { ownOptions, takeInClassFields } from './options.js';
import { ownRenderOrder } from './renderOrder.js';
import { type OptionValues, stateOf } from './State.js';
import { lendMatrices } from './watchedObject.js';

export const FORMAT_VERSION = 2;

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

/** Vectors and colours become arrays, links become uuids, and Infinity, which JSON lacks, becomes a string. */
function encode(value: unknown, meta: JSONMeta): unknown {
  if (value === Infinity) return 'Infinity';
  if (typeof value !== 'object' || !value) return value;
  if ('isTexture' in value || 'isSpriteEffect' in value) (value as Texture).toJSON(meta);
  if ('uuid' in value) return value.uuid;
  if (Symbol.iterator in value) return Array.from(value as unknown[], (item) => encode(item, meta));
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, encode(item, meta)]));
}

/** three.js saves the matrix of the last render, and so would lose any move made since. */
function updateMatrix(object: Object3D): void {
  if (object.matrixAutoUpdate) object.updateMatrix();
}

/** `toJSON()` for the library's objects: what three.js saves of any object, plus the options that are not defaults. */
export function saveObject(
  source: Object3D,
  meta?: JSONMeta | string,
  extra?: (meta: JSONMeta) => OptionValues,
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

  if ('isSpriteSorter' in source) source.traverse((each) => stateOf(each) || updateMatrix(each));

  // A stand-in keeps the built-in geometry and material, and any renderOrder from sorting, out of the file.
  takeInClassFields(source);
  const state = stateOf(source);
  const renderOrder = ownRenderOrder(source);
  const type = TYPES.find((name) => `is${name}` in source);
  const own = { type, isMesh: !!geometry, geometry, material: material ?? undefined, renderOrder };
  const standIn = Object.create(source, Object.getOwnPropertyDescriptors(own));
  const json = lendMatrices(source, () => {
    updateMatrix(source);
    return Object3D.prototype.toJSON.call(standIn, meta);
  });

  const saved: OptionValues = { version: FORMAT_VERSION };
  for (const [name, value] of ownOptions(state)) {
    const encoded = encode(value, meta);
    const text = JSON.stringify(encoded);
    const differs = (other: unknown): boolean => other !== undefined && text !== JSON.stringify(encode(other, meta));
    const { initial, link } = state.table[name];
    // A default value still has to be saved where it overrides the sorter's own defaults.
    if (differs(initial) || (!link && differs(state.inherited(name)))) saved[name] = encoded;
  }
  Object.assign(json.object, { spriteSort: { ...saved, ...extra?.(meta) } });
  return json;
}
