import type { BaseEvent, Object3D, Vector3 } from 'three';
import type { Actor } from '../sort/Actor.js';
import type { Bounds } from '../sort/bounds.js';
import { ACTOR_OPTIONS, type ActorDefaults, type ActorSettings } from './actorOptions.js';
import { checkInSorter, sorterOf } from './family.js';
import { defineLazyWorldMatrix } from './lazyWorldMatrix.js';
import { OptionsObject } from './OptionsObject.js';
import { assignOptions, defineOptions, type OptionValues } from './options.js';
import { reference, type Silhouette, type SilhouetteInput, type VectorInput } from './optionTypes.js';
import type { UsePoint } from './UsePoint.js';

interface SpriteSortReferences {
  /** Default: a `VisualRoot` of the actor, else a child of that name, else all its drawables. */
  visualRoot: Object3D | null;
  /** What `'target-bounds'` measures and, when assigned, all that `'render-order'` touches. Default: the first part. */
  targetPrimitive: Object3D | null;
  /** Default: a `SortOrigin` of the actor. */
  sortOrigin: Object3D | null;
  /** A `UsePoint`, an actor or its `SpriteSort`: draw as part of that unit. Default: `null`. */
  host: Object3D | null;
}

export interface SpriteSortOptions extends ActorDefaults, Partial<SpriteSortReferences> {}

export interface SpriteSort extends ActorSettings, SpriteSortReferences {
  /** World units added to the origin, in every mode. Default: `(0, 0, 0)`. */
  get sortOffset(): Vector3;
  set sortOffset(value: VectorInput);
  /** The world direction of a sprite's height. Default: `null`, up the screen. */
  get boundsBaseAxis(): Vector3 | null;
  set boundsBaseAxis(value: VectorInput | null);
  /** Default: `null`, the sorter's. */
  get sortAxis(): Vector3 | null;
  set sortAxis(value: VectorInput | null);
  /** Default: `null`, the sorter's. */
  get cameraDepthAxis(): Vector3 | null;
  set cameraDepthAxis(value: VectorInput | null);
  /** Points in the actor's space: the line on which a long wall meets the ground. Default: `null`. */
  get footprint(): Vector3[] | null;
  set footprint(value: readonly VectorInput[] | null);
  /** Shown where other actors hide this one. Default: `null`. */
  get silhouette(): Silhouette | null;
  set silhouette(value: SilhouetteInput | null);
}

/** Add it to an actor to say how that actor sorts. */
export class SpriteSort extends OptionsObject {
  readonly isSpriteSort = true;
  override readonly type: string = 'SpriteSort';
  /** @internal Kept here so that an actor that changes parent in mid-jump keeps its feet. */
  _bounds: Bounds | null = null;

  static {
    defineOptions(SpriteSort.prototype, {
      visualRoot: reference,
      targetPrimitive: reference,
      sortOrigin: reference,
      host: reference,
      ...ACTOR_OPTIONS,
    });
    defineLazyWorldMatrix(SpriteSort.prototype);
  }

  constructor(options: SpriteSortOptions = {}) {
    super();
    assignOptions(this, options);
  }

  /** The last offset applied, in lengths of `cameraDepthAxis`. */
  get depthOffset(): number {
    return this._actor()?.depthOffset() ?? 0;
  }

  /** Reads the origin now, whatever the update mode. */
  updateSortNow(): void {
    this._actor()?.readOriginNow();
  }

  setSortingEnabled(enabled: boolean): void {
    this.enabled = enabled;
  }

  /** Also measures the bounds again. */
  setVisualRoot(object: Object3D | null): void {
    this.visualRoot = object;
    this.updateBounds();
  }

  setSortOrigin(object: Object3D | null): void {
    this.sortOrigin = object;
  }

  setSortOffset(offset: VectorInput): void {
    this.sortOffset = offset;
  }

  /** The sort value at the last reading of the origin; 0 outside a sorter. */
  getCurrentSortValue(): number {
    if (!this._actor()) sorterOf(this)?._sortAgain();
    return this._actor()?.catchUp().value ?? 0;
  }

  /** Measures the visual again at the next sort, after its size or its parts have changed for good. */
  updateBounds(): void {
    this._bounds = null;
    this._actor()?.forgetOrigin();
  }

  /** @internal A sorter updates its subtree by itself, so three.js only gets here outside one. */
  override updateMatrixWorld(force?: boolean): void {
    super.updateMatrixWorld(force);
    if (!this._node) checkInSorter(this);
  }

  /** @internal The sorter saves time by not looking at a childless SpriteSort, so it has to be told. */
  override dispatchEvent(event: BaseEvent): void {
    if (event.type === 'removed' || event.type === 'childadded') this._node?.retire();
    super.dispatchEvent(event as never);
  }

  /** @internal */
  _actor(): Actor | null | undefined {
    return this._node?.parent?.actor;
  }

  /** @internal */
  _changed(name: string): void {
    const host = this._values.host as UsePoint | undefined;
    if (name === 'host' && host?.isUsePoint) host._welcome(this);
    if (/^(visualRoot|targetPrimitive|originMode)$/.test(name)) this.updateBounds();
    if (name === 'sortOrigin') this._actor()?.forgetOrigin();
    this._node?.reshape();
  }

  /** @internal */
  _inherited(name: string): unknown {
    if (!(name in ACTOR_OPTIONS)) return this._actor()?.found(name);
    return (sorterOf(this)?.defaults as OptionValues | undefined)?.[name];
  }
}
