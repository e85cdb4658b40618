import type { Camera, Object3D, Scene, Vector3, WebGLRenderer } from 'three';
import { gatherProblems, type Problem, report } from './data/problems.js';
import { explain, subjectOf } from './debug/explain.js';
import { type PickResult, pick } from './debug/pick.js';
import { RenderHook } from './draw/RenderHook.js';
import type { Shading } from './draw/Run.js';
import { ACTOR_OPTIONS, type ActorDefaults } from './objects/actorOptions.js';
import { type Flagged, rootOf, type SorterState } from './objects/family.js';
import { OptionsObject } from './objects/OptionsObject.js';
import { assignOptions, defineOptions, setOption, takeInClassFields } from './objects/options.js';
import * as types from './objects/optionTypes.js';
import { STATE, State, stateOf } from './objects/State.js';
import { Sorting } from './Sorting.js';
import { noStats, type SortStats } from './stats.js';

interface SpriteSorterSettings {
  /** `'auto'` uses as little depth as gives the exact order. A number is depth for a unit of sort value. */
  depthScale: number | 'auto';
  /** World units that `'auto'` may use, to stay under something outside the sorter. Default: `Infinity`. */
  maxDepth: number;
  /** Negates the sort value. Ties, parts and layers keep their order. Default: `false`. */
  invertSort: boolean;
  /** `SpriteSort` options for every actor that does not set them. Default: `{}`. */
  defaults: ActorDefaults;
  /** `false` puts every visual and `renderOrder` back. Default: `true`. */
  enabled: boolean;
  /** Sorts in each render. With `false` the order stays as `update()` last left it. Default: `true`. */
  autoUpdate: boolean;
}

export interface SpriteSorterOptions extends Partial<SpriteSorterSettings> {
  sortAxis?: types.VectorInput | null;
  cameraDepthAxis?: types.VectorInput | null;
}

export interface SpriteSorterCore extends SpriteSorterSettings {
  /** World direction: `sortValue = dot(origin, sortAxis)`, larger in front. Default: `null`, down the screen. */
  get sortAxis(): Vector3 | null;
  set sortAxis(value: types.VectorInput | null);
  /** World direction in which visuals move. Default: `null`, towards the camera. */
  get cameraDepthAxis(): Vector3 | null;
  set cameraDepthAxis(value: types.VectorInput | null);
}

const OPTIONS = {
  sortAxis: types.axis,
  cameraDepthAxis: types.axis,
  depthScale: types.depthScale,
  maxDepth: { ...types.nonNegative, initial: Infinity },
  invertSort: types.flag(false),
  defaults: types.nested('defaults', ACTOR_OPTIONS),
  enabled: types.flag(true),
  autoUpdate: types.flag(true),
};

/** The inner side of a sorter. */
export class CoreState extends State implements SorterState {
  declare readonly object: SpriteSorterCore;
  readonly hook = new RenderHook((camera) =>
    this.isInCharge ? (this.service?.render(camera, this.helpers) ?? null) : null,
  );
  helpers: Object3D[] = [];
  createShading: (() => Shading) | null = null;
  private sorting: Sorting | null = null;

  /** A sorter inside a working sorter is only a folder. */
  get isInCharge(): boolean {
    return this.values.enabled !== false && !this.outer;
  }

  /** What sorts this sorter's actors, started now if need be. */
  get service(): Sorting | null {
    if (!this.sorting) takeInClassFields(this.object);
    if (!this.isInCharge) return this.outer?.service ?? null;
    this.sorting ??= new Sorting(this.object, this.values, (this.createShading as () => Shading)(), () =>
      this.release(),
    );
    return this.sorting;
  }

  override changed(name: string): void {
    if (name === 'defaults' && !this.values.defaults) setOption(this, name, {});
    if (this.values.enabled === false) this.release();
    this.sorting?.changed(name);
  }

  override adopted(): void {
    this.release();
  }

  release(): void {
    const { sorting } = this;
    this.sorting = null;
    sorting?.dispose();
    Object.assign(this.object.stats, noStats());
  }

  private get outer(): CoreState | null {
    for (let above: Flagged | null = this.watcher && this.object.parent; above; above = above.parent) {
      if (above.isSpriteSorter && stateOf(above).values.enabled !== false) return stateOf<CoreState>(above);
    }
    return null;
  }
}

/** Object3D's constructor asks for it before ours has begun. */
function coreOf(sorter: Object3D): CoreState {
  const holder = sorter as { [STATE]?: CoreState };
  holder[STATE] ??= new CoreState(sorter, OPTIONS);
  return holder[STATE];
}

const checkCamera = (sorter: Object3D, camera: Camera): Camera =>
  camera?.isCamera ? camera : types.refuse(sorter, 'camera', 'a Camera', camera);

/** The sorter, less the choice of renderer. Each entry point's `SpriteSorter` makes that. */
export abstract class SpriteSorterCore extends OptionsObject {
  readonly isSpriteSorter = true;
  override readonly type: string = 'SpriteSorter';
  /** The counts of the last sort, and the depth used and left. */
  readonly stats: SortStats = noStats();

  static {
    defineOptions(SpriteSorterCore.prototype, OPTIONS);
    RenderHook.define(SpriteSorterCore.prototype, (sorter) => coreOf(sorter).hook);
  }

  /** @internal */
  constructor(options: SpriteSorterOptions, createShading: () => Shading) {
    super();
    coreOf(this).createShading = createShading;
    this.defaults = {};
    assignOptions(this, options);
  }

  /** Sorts now, with no renderer needed. */
  update(camera: Camera): void {
    checkCamera(this, camera);
    coreOf(this).service?.sortNow(camera, true);
  }

  /** Compiles the shaders of the sorter's whole scene, and those of the draws that it would make for this camera. */
  async compileAsync(renderer: { compileAsync: unknown }, camera: Camera): Promise<void> {
    const own = renderer as WebGLRenderer;
    const scene = rootOf(this) as Scene;
    const listed = coreOf(this).service?.listFor(own, checkCamera(this, camera));
    // WebGPURenderer compiles what it would draw. WebGLRenderer never asks the sorter what that is.
    await Promise.all([
      own.compileAsync(scene, camera),
      listed && !('backend' in own) && own.compileAsync(listed, camera, scene),
    ]);
  }

  /** What shows at a point of the screen, given from -1 to 1 as for a `Raycaster`. */
  pick(ndc: types.VectorInput, camera: Camera): PickResult | null {
    const point = types.parseOrRefuse(this, 'ndc', types.vector, ndc);
    const sequence = coreOf(this).service?.sortNow(checkCamera(this, camera));
    return sequence ? pick(sequence, point, camera) : null;
  }

  /** The actors that covered any pixel of this one in the last sort, front first. How faded they are plays no part. */
  getOccluders(actor: Object3D): Object3D[] {
    if (!actor?.isObject3D) types.refuse(this, 'actor', 'an Object3D', actor);
    return coreOf(this).service?.occludersOf(actor) ?? [];
  }

  /** One sentence on which of two actors, parts or pick results is in front, and which rule decided. */
  explain(a: Object3D | PickResult, b: Object3D | PickResult): string {
    const sorting = coreOf(this).service;
    if (!sorting) return 'Nothing is sorted, because the sorter is disabled.';
    const sequence = sorting.sortNow(null);
    const [first, second] = [a, b].map((each) => subjectOf(sorting.collector, each));
    const sentence =
      explain(sequence, first, second) ?? sorting.withEverything([first, second], (all) => explain(all, first, second));
    return sentence ?? types.refuse(this, 'an object to explain', 'one that has something to draw', [a, b]);
  }

  /** The current problems. Each is also warned once on the console. */
  validate(): Problem[] {
    const sorting = coreOf(this).service;
    const visit = (object: Flagged): void => {
      if (object.isSpriteSorter) return;
      if (object.isSpriteSort || object.isSpriteBatch)
        report('outside-sorter', (object.isSpriteSort && object.parent) || object);
      object.children.forEach(visit);
    };
    return gatherProblems(() => {
      if (!sorting) return;
      sorting.collector.refreshAll();
      sorting.collector.list.touchAll();
      sorting.sortNow(null);
      visit(rootOf(this));
    });
  }

  /** Frees all that the sorter made, and puts every `renderOrder` back. It starts afresh if it is rendered again. */
  override dispose(): void {
    coreOf(this).release();
    super.dispose();
  }

  /** Updates the subtree in one flat loop. */
  override updateMatrixWorld(force?: boolean): void {
    const state = coreOf(this);
    const sorting = state.service;
    if (!state.isInCharge) {
      super.updateMatrixWorld(force);
      return;
    }
    this.matrixWorldNeedsUpdate ||= !!force;
    this.updateWorldMatrix(false, false);
    sorting?.updateWorld();
  }
}
