import {
  type AnimationClip,
  type BufferGeometry,
  FileLoader,
  LoaderUtils,
  type Material,
  Object3D,
  ObjectLoader,
  type ShaderMaterial,
  type Texture,
} from 'three';
import type { BatchState } from '../batch/BatchState.js';
import { type SavedSprites, unpackSprites } from '../batch/columns.js';
import type { BatchSpriteOptions } from '../batch/fields.js';
import { SpriteBatch } from '../batch/SpriteBatch.js';
import type { Effect } from '../data/Effect.js';
import { LIMITS } from '../data/limits.js';
import { SpriteSortHelper } from '../debug/SpriteSortHelper.js';
import { setOption } from '../objects/options.js';
import { checkOptionName, isPlainObject, refuse } from '../objects/optionTypes.js';
import { SortGroup } from '../objects/SortGroup.js';
import { SortOrigin } from '../objects/SortOrigin.js';
import { SpriteMesh } from '../objects/SpriteMesh.js';
import { SpriteSort } from '../objects/SpriteSort.js';
import type { SpriteState } from '../objects/SpriteState.js';
import { type OptionValues, stateOf } from '../objects/State.js';
import { UsePoint } from '../objects/UsePoint.js';
import { VisualRoot } from '../objects/VisualRoot.js';
import { lendMatrices } from '../objects/watchedObject.js';
import { checkFile, type Entry, fail, missing } from './checkFile.js';

type Library<T> = Record<string, T>;

const CLASSES = { SortGroup, SortOrigin, SpriteBatch, SpriteMesh, SpriteSort, SpriteSortHelper, UsePoint, VisualRoot };

const lookUp = <T>(library: Library<T>, uuid: unknown, entry: Entry): T =>
  Object.hasOwn(library, uuid as string) ? library[uuid as string] : missing(uuid, entry);

/** Says where in the file an error came from. An image that fails to load gives an event, with no message. */
function blame(cause: unknown, entry?: Entry): never {
  const { message = 'an image failed to load' } = cause as Error;
  if (message.startsWith('SpriteSortLoader')) throw cause;
  return fail(`is damaged: ${message.replace(/\.$/, '')}`, entry, { cause });
}

/** three.js saves a texture with no image yet as an empty address, and would then fail to fetch that. */
function prepare(json: unknown): unknown {
  checkFile(json);
  const file = json as { images?: Entry[] };
  return { ...file, images: file.images?.map((image) => (image.url === '' ? { ...image, url: {} } : image)) };
}

/** The loader, less the choice of renderer. */
export abstract class SpriteSortLoaderCore extends ObjectLoader {
  /** References to resolve once the whole tree stands; `null` between files. */
  private links: [Object3D, string, unknown][] | null = null;

  /** By the material that it was saved as. */
  private readonly effects = new WeakMap<Material, Effect>();

  protected abstract createSorter(): Object3D;
  protected abstract createEffect(saved: ShaderMaterial): Effect;

  override parse(json: unknown, onLoad?: (object: Object3D) => void): Object3D {
    let isLoaded = false;
    const loaded = (object: Object3D): void => {
      isLoaded = true;
      onLoad?.(object);
    };
    try {
      return super.parse(prepare(json), onLoad && loaded);
    } catch (error) {
      if (isLoaded) throw error;
      return blame(error);
    }
  }

  override async parseAsync(json: unknown): Promise<Object3D> {
    return super.parseAsync(prepare(json)).catch(blame);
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

  /** Stops the download as soon as the file proves too large. */
  override async loadAsync(url: string, onProgress?: (event: ProgressEvent) => void): Promise<Object3D> {
    this.resourcePath ||= this.path || LoaderUtils.extractUrlBase(url);
    const loader = Object.assign(new FileLoader(this.manager), this as object);
    let isTooLarge = false;
    const watch = (event: ProgressEvent): void => {
      isTooLarge = Math.max(event.loaded, event.total) > LIMITS.savedBytes;
      // The older releases of three.js cannot stop one.
      if (isTooLarge) loader.abort?.();
      else onProgress?.(event);
    };
    const text = await loader.loadAsync(url, watch).finally(() => {
      if (isTooLarge) fail(`${url} has more than ${LIMITS.savedBytes} bytes; split it`);
    });
    let json: unknown;
    try {
      json = JSON.parse(text as string);
    } catch (cause) {
      fail(`${url} is cut short, or is not JSON: ${(cause as Error).message}`, undefined, { cause });
    }
    return this.parseAsync(json);
  }

  override parseObject(
    json: unknown,
    geometries: Library<BufferGeometry>,
    materials: Library<Material>,
    textures: Library<Texture>,
    animations: Library<AnimationClip>,
  ): Object3D {
    const entry = json as Entry;
    const isRoot = !this.links;
    this.links ??= [];
    try {
      let object = super.parseObject(entry, geometries, materials, textures, animations);
      if (entry.spriteSort) object = this.revive(object, entry, textures, materials);
      if (object instanceof SpriteMesh) {
        const used = [entry.material ?? []].flat().map((uuid) => lookUp(materials, uuid, entry));
        if (entry.geometry) object.geometry = lookUp(geometries, entry.geometry, entry);
        if (entry.spriteSort?.editsMaterial)
          stateOf<SpriteState>(object).takeEdits(used[0], Object(entry.spriteSort.editsMaterial));
        else if (entry.material) stateOf<SpriteState>(object).material = Array.isArray(entry.material) ? used : used[0];
      }
      if (isRoot) this.resolveLinks(object);
      return object;
    } catch (error) {
      return blame(error, entry);
    } finally {
      if (isRoot) this.links = null;
    }
  }

  /** Turns the bare Object3D that three.js makes of an unknown type into the real thing. */
  private revive(bare: Object3D, entry: Entry, textures: Library<Texture>, materials: Library<Material>): Object3D {
    const Class = CLASSES[entry.type as keyof typeof CLASSES];
    const object: Object3D = Class ? new Class() : this.createSorter();
    const state = stateOf(object);
    lendMatrices(object, () => Object3D.prototype.copy.call(object, bare, false));
    Object.assign(object, { uuid: bare.uuid });
    for (const child of bare.children.splice(0)) {
      child.parent = null;
      object.add(child);
    }
    const { version: _, editsMaterial: __, sprites, ...options } = entry.spriteSort as OptionValues;
    for (const [name, value] of Object.entries(options)) {
      checkOptionName(object, state.table, name);
      const { link } = state.table[name];
      if (link === 'object' && typeof value === 'string') this.links?.push([object, name, value]);
      else if (link === 'effect') setOption(state, name, this.effectOf(lookUp(materials, value, entry)));
      else setOption(state, name, link === 'texture' ? lookUp(textures, value, entry) : revived(value));
      // What a tween overshoots is clamped, but no such value is ever saved.
      if (typeof value === 'number' && Reflect.get(object, name) !== value)
        refuse(object, name, state.table[name].expects, value);
    }
    if (object instanceof SpriteBatch) {
      // Version 1 has an array of each sprite's fields.
      const [count, spriteAt] = Array.isArray(sprites)
        ? [sprites.length, (id: number): BatchSpriteOptions | null => sprites[id]]
        : [(sprites as SavedSprites).count, unpackSprites(sprites as SavedSprites)];
      const batch = stateOf<BatchState>(object);
      batch.refill(count, (id) => {
        const sprite = spriteAt(id);
        // A frame may have outgrown its texture before it was saved, and must still load.
        if (sprite !== null)
          batch.write(-1, sprite.map ? { ...sprite, map: lookUp(textures, sprite.map, entry) } : sprite, false);
        return sprite !== null;
      });
    }
    return object;
  }

  private effectOf(saved: Material): Effect {
    const effect = this.effects.get(saved) ?? this.createEffect(saved as ShaderMaterial);
    this.effects.set(saved, effect);
    return effect;
  }

  private resolveLinks(root: Object3D): void {
    const objects = new Map<unknown, Object3D>();
    root.traverse((object) => objects.set(object.uuid, object));
    // What was not saved with the object, such as the seat of an actor saved alone, counts as none.
    for (const [object, name, uuid] of this.links ?? []) setOption(stateOf(object), name, objects.get(uuid));
  }
}

/** Brings back the Infinity that was saved as a string, also inside a sorter's `defaults`. */
function revived(value: unknown): unknown {
  if (value === 'Infinity') return Infinity;
  if (!isPlainObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, item === 'Infinity' ? Infinity : item]));
}
