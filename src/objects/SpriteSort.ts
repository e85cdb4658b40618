import type { Object3D, Vector3 } from 'three';
import { ACTOR_OPTIONS, type ActorDefaults, type ActorSettings } from './actorOptions.js';
import { checkInSorter, type Flagged, sorterStateOf } from './family.js';
import type { Outline, OutlineInput, Silhouette, SilhouetteInput } from './lookTypes.js';
import { OptionsObject } from './OptionsObject.js';
import { assignOptions, defineOptions } from './options.js';
import { reference, type VectorInput } from './optionTypes.js';
import { type OptionValues, RESTYLED, stateOf } from './State.js';
import type { SeatState } from './UsePoint.js';
import { defineWatched, WatchedState, watch } from './watchedObject.js';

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
  /** Points in the actor's space: the line on which a solid meets the ground, or its whole base. Default: `null`. */
  get footprint(): Vector3[] | null;
  set footprint(value: readonly VectorInput[] | null);
  /** Shown where other actors hide this one. Default: `null`. */
  get silhouette(): Silhouette | null;
  set silhouette(value: SilhouetteInput | null);
  /** One line round the actor's whole shape. Default: `null`. */
  get outline(): Outline | null;
  set outline(value: OutlineInput | null);
}

const OPTIONS = {
  visualRoot: reference,
  targetPrimitive: reference,
  sortOrigin: reference,
  host: { ...reference, change: RESTYLED },
  ...ACTOR_OPTIONS,
};

export class SortState<Bounds = unknown> extends WatchedState {
  /** The sorter's measurement. It is kept here so that an actor that changes parent in mid-jump keeps its feet. */
  bounds: Bounds | null = null;

  override changed(name: string): void {
    const host = this.values.host as Flagged | undefined;
    if (name === 'host' && host?.isUsePoint) stateOf<SeatState>(host).welcome(this.object);
    if (name === 'visualRoot' || name === 'targetPrimitive') this.bounds = null;
    super.changed(name);
  }

  override inherited(name: string): unknown {
    const sorter = sorterStateOf(this.object);
    if (name in ACTOR_OPTIONS) return (sorter?.values.defaults as OptionValues | undefined)?.[name];
    return this.watcher ? sorter?.service?.referenceOf(this.object, name) : undefined;
  }
}

/** Add it to an actor to say how that actor sorts. */
export class SpriteSort extends OptionsObject {
  readonly isSpriteSort = true;
  override readonly type: string = 'SpriteSort';

  static {
    defineOptions(SpriteSort.prototype, OPTIONS);
    defineWatched(SpriteSort.prototype, (object) => new SortState(object, OPTIONS));
  }

  constructor(options: SpriteSortOptions = {}) {
    super();
    watch(this);
    assignOptions(this, options);
  }

  /** The last offset applied, in lengths of `cameraDepthAxis`. */
  get depthOffset(): number {
    return sorterStateOf(this)?.service?.depthOffsetOf(this) ?? 0;
  }

  /** Reads the origin now, whatever the update mode. */
  updateSortNow(): void {
    sorterStateOf(this)?.service?.readOrigin(this);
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
    return sorterStateOf(this)?.service?.sortValueOf(this) ?? 0;
  }

  /** Measures the visual again at the next sort, after its size or its parts have changed for good. */
  updateBounds(): void {
    const state = stateOf<SortState>(this);
    state.bounds = null;
    state.notice(RESTYLED);
  }

  /** @internal A sorter updates its subtree by itself, so three.js only gets here outside one. */
  override updateMatrixWorld(force?: boolean): void {
    super.updateMatrixWorld(force);
    if (!stateOf(this).watcher) checkInSorter(this);
  }
}
