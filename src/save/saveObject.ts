import { type BufferGeometry, type JSONMeta, type Material, Object3D, type Object3DJSON, type Texture } from 'three';
import { type Configurable, type OptionValues, ownOptions } from '../objects/options.js';
import type { SpriteBatch } from '../objects/SpriteBatch.js';

export const FORMAT_VERSION = 1;

/** What a batch sprite leaves out of a file. */
const SPRITE_DEFAULTS: OptionValues = {
  anchor: [0.5, 0],
  color: [1, 1, 1],
  opacity: 1,
  scaleX: 1,
  scaleY: 1,
  visible: true,
};

/** Vectors and colours become arrays, links become uuids, and Infinity, which JSON lacks, becomes a string. */
function encode(value: unknown, meta: JSONMeta): unknown {
  if (value === Infinity) return 'Infinity';
  if (typeof value !== 'object' || !value) return value;
  if ((value as Texture).isTexture) (value as Texture).toJSON(meta);
  if ('uuid' in value) return value.uuid;
  if (Symbol.iterator in value) return Array.from(value as unknown[], (item) => encode(item, meta));
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, encode(item, meta)]));
}

function encodeSprite(sprite: object | null, meta: JSONMeta): unknown {
  if (!sprite) return null;
  const fields = Object.entries(encode(sprite, meta) as object);
  return Object.fromEntries(
    fields.filter(([name, value]) => (name in SPRITE_DEFAULTS ? `${value}` !== `${SPRITE_DEFAULTS[name]}` : value)),
  );
}

/** `toJSON()` for the library's objects: what three.js saves of any object, plus the options that are not defaults. */
export function saveObject(
  source: Object3D,
  meta?: JSONMeta | string,
  geometry?: BufferGeometry | null,
  material?: Material | Material[] | null,
): Object3DJSON {
  // three.js gathers textures only on behalf of a root, so the object is saved as the child of a throwaway one.
  if (typeof meta !== 'object') {
    const root = new Object3D();
    root.children = [source];
    const json = root.toJSON();
    return { ...json, object: (json.object.children as unknown as Object3DJSON['object'][])[0] };
  }

  // A stand-in keeps the built-in geometry and material, and any renderOrder from sorting, out of the file.
  const object = source as Configurable;
  const renderOrder = object._node?.ownRenderOrder() ?? object.renderOrder;
  const standIn = { ...object, isMesh: !!geometry, geometry, material: material ?? undefined, renderOrder };
  const json = Object3D.prototype.toJSON.call(standIn, meta);

  const saved: OptionValues = { version: FORMAT_VERSION };
  for (const [name, value] of ownOptions(object)) {
    const encoded = encode(value, meta);
    const text = JSON.stringify(encoded);
    const differs = (other: unknown): boolean => other !== undefined && text !== JSON.stringify(encode(other, meta));
    const type = object._table[name];
    // A default value still has to be saved where it overrides the sorter's own defaults.
    if (differs(type.initial) || (!type.link && differs(object._inherited?.(name)))) saved[name] = encoded;
  }
  const batch = source as SpriteBatch;
  if (batch.isSpriteBatch) saved.sprites = batch._listSprites().map((sprite) => encodeSprite(sprite, meta));
  Object.assign(json.object, { spriteSort: saved });
  return json;
}
