import { LIMITS } from '../data/limits.js';
import { isPlainObject } from '../objects/optionTypes.js';
import type { OptionValues } from '../objects/State.js';
import { FORMAT_VERSION, TYPES } from '../objects/saveObject.js';

/** An object, geometry, material, texture or image, as it is saved. */
export interface Entry extends OptionValues {
  type: string;
  name?: string;
  uuid: string;
  geometry?: string;
  material?: string | string[];
  spriteSort?: OptionValues;
}

/** Vertices of a geometry that is made from parameters. A damaged count would take minutes to build. */
const MOST_SEGMENTS = 2 ** 24;

export function fail(cause: string, entry?: Entry, options?: ErrorOptions): never {
  const where = entry ? `${entry.type ?? 'entry'} "${entry.name || entry.uuid}"` : 'the file';
  throw new RangeError(`SpriteSortLoader: ${where} ${cause}.`, options);
}

export const missing = (uuid: unknown, entry: Entry): never => fail(`needs ${uuid}, which is missing`, entry);

/** A number in place of an array would be taken for a length. */
const lengthOf = (array: unknown): number => (Array.isArray(array) ? array.length : -1);

/** A damaged `itemSize` or `array` would give an attribute no end of vertices. */
function isAttribute(attribute: unknown): boolean {
  const { array, itemSize = 1, isInterleavedBufferAttribute } = Object(attribute);
  const length = isInterleavedBufferAttribute ? 0 : lengthOf(array);
  return Number.isInteger(itemSize) && itemSize > 0 && length >= 0 && length % itemSize === 0;
}

function checkGeometry(geometry: Entry): void {
  const { attributes, morphAttributes, index } = Object(geometry.data);
  let segments = 1;
  for (const [name, value] of Object.entries({ ...geometry, ...Object(geometry.options) })) {
    if (!/segments|detail|steps/i.test(name)) continue;
    segments *= typeof value === 'number' ? Math.max(1, value) ** (name === 'detail' ? 2 : 1) : Infinity;
  }
  const all = [Object.values({ ...attributes }), Object.values({ ...morphAttributes }), index ?? []].flat(2);
  if (!all.every(isAttribute) || segments > MOST_SEGMENTS) fail('has a damaged size', geometry);
  if (attributes?.skinWeight && !(attributes.position && attributes.skinIndex)) fail('has lost an attribute', geometry);
}

function checkSkeleton(skeleton: Entry): void {
  const count = lengthOf(skeleton.bones);
  // three.js looks bones up in a plain object, where a name such as 'constructor' finds something else.
  const isWhole = count >= 0 && count === lengthOf(skeleton.boneInverses);
  if (!isWhole || (skeleton.bones as string[]).some((uuid) => uuid in {})) fail('has damaged bones', skeleton);
}

function checkImage(image: Entry): void {
  const { data, width, height } = Object(image.url);
  const channels = lengthOf(data) / (width * height);
  const isWhole = Number.isInteger(width) && Number.isInteger(height) && width > 0 && height > 0;
  if (data && lengthOf(data) !== 0 && !(isWhole && [1, 2, 3].includes(channels)) && !(isWhole && channels >= 4)) {
    fail(`has pixels that do not fill ${width}x${height}`, image);
  }
}

/** Refuses a file that is damaged, too large or too new before anything is built or fetched. */
export function checkFile(json: unknown): void {
  const file = Object(json);
  const uuids = new Set<unknown>();
  const need = (uuid: unknown, entry: Entry): unknown => uuids.has(uuid) || missing(uuid, entry);
  const checks: Record<string, (entry: Entry) => unknown> = {
    images: checkImage,
    geometries: checkGeometry,
    skeletons: checkSkeleton,
    textures: (texture) => need(texture.image, texture),
    materials: (material) =>
      Object.keys(material).some((name) => /map$/i.test(name) && !need(material[name], material)),
  };
  for (const [name, check] of Object.entries(checks)) {
    const entries = file[name] ?? [];
    if (!Array.isArray(entries) || !entries.every(isPlainObject)) fail(`has damaged ${name}`);
    for (const entry of entries as Entry[]) {
      check(entry);
      uuids.add(entry.uuid);
    }
  }

  let objects = 0;
  let sprites = 0;
  const checkObject = (entry: Entry | undefined, depth: number, inSorter: boolean): void => {
    if (typeof entry?.type !== 'string') fail('is damaged: an object or its type is missing');
    const { type, matrix, children = [], userData = {}, spriteSort, instanceMatrix, background, environment } = entry;
    if (++objects > LIMITS.savedObjects) fail(`has more than ${LIMITS.savedObjects} objects; split it`);
    if (depth > LIMITS.nesting) fail(`nests deeper than ${LIMITS.nesting} levels; flatten it`);
    if (matrix !== undefined && !(lengthOf(matrix) === 16 && (matrix as number[]).every(Number.isFinite)))
      fail('has a damaged matrix, or was saved with a NaN transform', entry);
    if (!Array.isArray(children) || !userData) fail('has damaged children or userData', entry);
    if (instanceMatrix && !(Number(entry.count) * 16 <= lengthOf(Object(instanceMatrix).array)))
      fail('has damaged instances', entry);
    for (const uuid of [entry.geometry ?? [], entry.material ?? []].flat()) need(uuid, entry);
    if (entry.skeleton !== undefined) need(entry.skeleton, entry);
    // three.js only warns of a lost texture here, and leaves a scene that it can neither clone nor save.
    if (background !== undefined && !Number.isInteger(background)) need(background, entry);
    if (environment !== undefined) need(environment, entry);

    if (TYPES.includes(type)) {
      const version = spriteSort?.version;
      const remedy = Number(version) > FORMAT_VERSION ? 'newer: update three-sprite-sort' : 'damaged';
      if (version !== FORMAT_VERSION)
        fail(`has format version ${version}, not ${FORMAT_VERSION}. The file is ${remedy}`, entry);
    } else if (spriteSort) fail('has an unknown type', entry);
    if (type === 'SpriteBatch') {
      const count = lengthOf(spriteSort?.sprites);
      sprites += count;
      if (count < 0) fail('has damaged sprites', entry);
      if (count > LIMITS.batchSprites) fail(`has more than ${LIMITS.batchSprites} sprites; split it`, entry);
      if (sprites > LIMITS.savedSprites) fail(`has more than ${LIMITS.savedSprites} sprites; split it`);
    }
    // Whatever a sorter can hold must load, wherever the sorter is.
    const opens = !inSorter && type === 'SpriteSorter';
    for (const child of children) checkObject(child, opens ? 1 : depth + 1, inSorter || opens);
  };
  checkObject(file.object, 0, false);
}
