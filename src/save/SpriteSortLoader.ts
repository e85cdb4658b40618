import { type AnimationClip, type BufferGeometry, type Material, Object3D, ObjectLoader, type Texture } from 'three';
import { LIMITS } from '../limits.js';
import { type Configurable, checkOptionName, type OptionValues, setOption } from '../objects/options.js';
import { SortGroup } from '../objects/SortGroup.js';
import { SortOrigin } from '../objects/SortOrigin.js';
import { SpriteBatch } from '../objects/SpriteBatch.js';
import { SpriteMesh } from '../objects/SpriteMesh.js';
import { SpriteSort } from '../objects/SpriteSort.js';
import { SpriteSortHelper } from '../objects/SpriteSortHelper.js';
import { UsePoint } from '../objects/UsePoint.js';
import { VisualRoot } from '../objects/VisualRoot.js';
import { FORMAT_VERSION } from './saveObject.js';

interface SavedObject {
  type: string;
  name?: string;
  uuid: string;
  matrix?: unknown;
  geometry?: string;
  material?: string | string[];
  children?: SavedObject[];
  spriteSort?: OptionValues;
}

type Library<T> = Record<string, T>;

const CLASSES = { SortGroup, SortOrigin, SpriteBatch, SpriteMesh, SpriteSort, SpriteSortHelper, UsePoint, VisualRoot };

function fail(cause: string, data?: SavedObject): never {
  const where = data ? `${data.type} "${data.name || data.uuid}"` : 'the file';
  throw new RangeError(`SpriteSortLoader: ${where} ${cause}.`);
}

function lookUp<T>(library: Library<T>, uuid: unknown, data: SavedObject): T {
  return Object.hasOwn(library, uuid as string)
    ? library[uuid as string]
    : fail(`needs ${uuid}, which is missing`, data);
}

/** Refuses a tree that is damaged, too large or too new before anything is built or fetched. */
function checkFile(json: unknown): void {
  let count = 0;
  const check = (data: SavedObject | undefined, depth: number): void => {
    if (typeof data?.type !== 'string') fail('is damaged: an object or its type is missing');
    if (++count > LIMITS.savedObjects) fail(`has more than ${LIMITS.savedObjects} objects; split it`);
    if (depth > LIMITS.nesting) fail(`nests deeper than ${LIMITS.nesting} levels; flatten it`);
    const { matrix, children = [], spriteSort } = data;
    const isMatrix = Array.isArray(matrix) && matrix.length === 16 && matrix.every(Number.isFinite);
    if ((matrix !== undefined && !isMatrix) || !Array.isArray(children)) fail('has a damaged matrix or children', data);
    const isOurs = Object.hasOwn(CLASSES, data.type) || data.type === 'SpriteSorter';
    if (isOurs && spriteSort?.version !== FORMAT_VERSION) {
      const remedy = Number(spriteSort?.version) > FORMAT_VERSION ? 'newer: update three-sprite-sort' : 'damaged';
      fail(`has format version ${spriteSort?.version}, not ${FORMAT_VERSION}. The file is ${remedy}`, data);
    }
    if (spriteSort && !isOurs) fail('has an unknown type', data);
    for (const child of children) check(child, depth + 1);
  };
  check((json as { object?: SavedObject } | null)?.object, 0);
}

/** The loader, less the choice of renderer. */
export abstract class SpriteSortLoaderCore extends ObjectLoader {
  /** References to resolve once the whole tree stands; `null` between files. */
  private links: [Configurable, string, unknown][] | null = null;

  protected abstract createSorter(): Object3D;

  override parse(json: unknown, onLoad?: (object: Object3D) => void): Object3D {
    checkFile(json);
    return super.parse(json, onLoad);
  }

  override async parseAsync(json: unknown): Promise<Object3D> {
    checkFile(json);
    return super.parseAsync(json);
  }

  /** Unlike `ObjectLoader`, it passes errors in the file's content to `onError`. */
  override load(
    url: string,
    onLoad?: (object: Object3D) => void,
    onProgress?: (event: ProgressEvent) => void,
    onError?: (error: unknown) => void,
  ): void {
    this.loadAsync(url, onProgress).then(onLoad, onError);
  }

  override parseObject(
    json: unknown,
    geometries: Library<BufferGeometry>,
    materials: Library<Material>,
    textures: Library<Texture>,
    animations: Library<AnimationClip>,
  ): Object3D {
    const data = json as SavedObject;
    const isRoot = !this.links;
    this.links ??= [];
    try {
      const geometry = data.geometry && lookUp(geometries, data.geometry, data);
      const used = [data.material ?? []].flat().map((uuid) => lookUp(materials, uuid, data));
      let object = super.parseObject(data, geometries, materials, textures, animations);
      if (data.spriteSort) object = this.revive(object, data, textures);
      if (object instanceof SpriteMesh) {
        if (geometry) object.geometry = geometry;
        if (data.material) object.material = Array.isArray(data.material) ? used : used[0];
      }
      if (isRoot) this.resolveLinks(object);
      return object;
    } finally {
      if (isRoot) this.links = null;
    }
  }

  /** Turns the bare Object3D that three.js makes of an unknown type into the real thing. */
  private revive(bare: Object3D, data: SavedObject, textures: Library<Texture>): Object3D {
    const Class = CLASSES[data.type as keyof typeof CLASSES];
    const object = (Class ? new Class() : this.createSorter()) as Configurable;
    Object3D.prototype.copy.call(object, bare, false);
    Object.assign(object, { uuid: bare.uuid });
    for (const child of bare.children.splice(0)) {
      child.parent = null;
      object.add(child);
    }
    const { version: _, sprites, ...options } = data.spriteSort as OptionValues;
    for (const [name, value] of Object.entries(options)) {
      checkOptionName(object, object._table, name);
      const { link } = object._table[name];
      if (link === 'object') this.links?.push([object, name, value]);
      else setOption(object, name, link ? lookUp(textures, value, data) : value === 'Infinity' ? Infinity : value);
    }
    if (object instanceof SpriteBatch) {
      if (!Array.isArray(sprites) || sprites.some((sprite) => typeof sprite !== 'object'))
        fail('has damaged sprites', data);
      object._restoreSprites(
        sprites.map((sprite) => (sprite?.map ? { ...sprite, map: lookUp(textures, sprite.map, data) } : sprite)),
      );
    }
    return object;
  }

  private resolveLinks(root: Object3D): void {
    const objects = new Map<unknown, Object3D>();
    root.traverse((object) => objects.set(object.uuid, object));
    // What was not saved with the object, such as the seat of an actor saved alone, counts as none.
    for (const [object, name, uuid] of this.links ?? []) setOption(object, name, objects.get(uuid));
  }
}
