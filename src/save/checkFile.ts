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

/** three.js would take minutes, or all the memory that there is, to build an array from a damaged size. */
const isEndless = ({ array }: { array?: unknown }): boolean => array !== undefined && !Array.isArray(array);

function checkGeometry(geometry: Entry): void {
  const { attributes, morphAttributes, index } = Object(geometry.data);
  let segments = 1;
  for (const [name, value] of Object.entries({ ...geometry, ...Object(geometry.options) })) {
    if (/segments|detail|steps/i.test(name)) segments *= Math.max(1, Number(value) || 1) ** (name === 'detail' ? 2 : 1);
  }
  const all = [Object.values({ ...attributes }), Object.values({ ...morphAttributes }), index ?? []]
    .flat(2)
    .map(Object);
  const hasNoEnd = all.some((attribute) => isEndless(attribute) || !(attribute.itemSize >= 1 || attribute === index));
  if (hasNoEnd || segments > MOST_SEGMENTS) fail('has a damaged size', geometry);
}

/**
 * Refuses a file that is too large or too new, or whose own part is damaged, before anything is built or fetched. Of
 * three.js's part, only what would hang its loader is refused here.
 */
export function checkFile(json: unknown): void {
  const file = Object(json);
  const entriesOf = (name: string): Entry[] => {
    const entries = file[name] ?? [];
    return Array.isArray(entries) ? entries.map(Object) : fail(`has damaged ${name}`);
  };
  entriesOf('geometries').forEach(checkGeometry);
  for (const skeleton of entriesOf('skeletons')) if (lengthOf(skeleton.bones) < 0) fail('has damaged bones', skeleton);
  const images = new Map(entriesOf('images').map((image) => [image.uuid, image]));
  for (const image of images.values())
    if (isEndless({ array: Object(image.url).data })) fail('has damaged pixels', image);
  // three.js would fail with no word of why, or write to whatever `Object.prototype` has by that name.
  for (const texture of entriesOf('textures'))
    if (!images.has(texture.image as string)) missing(texture.image, texture);
  entriesOf('materials');

  let objects = 0;
  let sprites = 0;
  const checkObject = (entry: Entry | undefined, depth: number, inSorter: boolean): void => {
    if (!isPlainObject(entry)) fail('is damaged: an object is missing');
    const { type, children = [], spriteSort, instanceMatrix } = entry;
    if (++objects > LIMITS.savedObjects) fail(`has more than ${LIMITS.savedObjects} objects; split it`);
    if (depth > LIMITS.nesting) fail(`nests deeper than ${LIMITS.nesting} levels; flatten it`);
    if (!Array.isArray(children)) fail('has damaged children', entry);
    if (type === 'InstancedMesh' && !(Number(entry.count) * 16 <= lengthOf(Object(instanceMatrix).array))) {
      fail('has damaged instances', entry);
    }

    if (TYPES.includes(type)) {
      const version = spriteSort?.version as number;
      const remedy = version > FORMAT_VERSION ? 'newer: update three-sprite-sort' : 'damaged';
      if (!(Number.isInteger(version) && version >= 1 && version <= FORMAT_VERSION)) {
        fail(`has format version ${version}, not 1 to ${FORMAT_VERSION}. The file is ${remedy}`, entry);
      }
    } else if (spriteSort) fail('has an unknown type', entry);
    if (type === 'SpriteBatch') {
      const saved = spriteSort?.sprites;
      const count = spriteSort?.version === 1 ? lengthOf(saved) : Object(saved).count;
      sprites += count;
      if (!(Number.isInteger(count) && count >= 0)) fail('has damaged sprites', entry);
      if (count > LIMITS.batchSprites) fail(`has more than ${LIMITS.batchSprites} sprites; split it`, entry);
      if (sprites > LIMITS.savedSprites) fail(`has more than ${LIMITS.savedSprites} sprites; split it`);
    }
    // Whatever a sorter can hold must load, wherever the sorter is.
    const opens = !inSorter && type === 'SpriteSorter';
    for (const child of children) checkObject(child, opens ? 1 : depth + 1, inSorter || opens);
  };
  checkObject(file.object, 0, false);
}
