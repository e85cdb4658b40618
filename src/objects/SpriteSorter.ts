import type { Camera, Object3D, Vector3 } from 'three';
import { explain } from '../debug/explain.js';
import type { Problem } from '../debug/problems.js';
import { Pipeline } from '../draw/Pipeline.js';
import { RenderHook } from '../draw/RenderHook.js';
import type { Shading } from '../draw/Run.js';
import { type PickResult, pick } from '../sort/pick.js';
import type { SorterValues, SortStats } from '../sort/Sorting.js';
import { ACTOR_OPTIONS, type ActorDefaults } from './actorOptions.js';
import { type Flagged, rootOf, sorterOf } from './family.js';
import { OptionsObject } from './OptionsObject.js';
import { assignOptions, defineOptions, type OptionValues } from './options.js';
import * as types from './optionTypes.js';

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

const noStats = (): SortStats => ({
  actors: 0,
  parts: 0,
  partsInView: 0,
  batchSprites: 0,
  originReads: 0,
  drawCalls: 0,
  rowSize: 0,
  steps: 0,
  depthUsed: 0,
  depthLeft: 0,
});

/** The sorter, less the choice of renderer. Each entry point's `SpriteSorter` makes that. */
export abstract class SpriteSorterCore extends OptionsObject {
  readonly isSpriteSorter = true;
  override readonly type: string = 'SpriteSorter';
  /** The counts of the last sort, and the depth used and left. */
  readonly stats: SortStats = noStats();
  /** @internal */
  declare _values: OptionValues & SorterValues;
  /** @internal */
  _helpers: Object3D[] = [];
  private readonly _hook = new RenderHook(this);
  private _pipeline: Pipeline | null = null;

  static {
    const { prototype } = SpriteSorterCore;
    defineOptions(prototype, {
      sortAxis: types.axis,
      cameraDepthAxis: types.axis,
      depthScale: types.depthScale,
      maxDepth: { ...types.nonNegative, initial: Infinity },
      invertSort: types.flag(false),
      defaults: types.nested('defaults', ACTOR_OPTIONS),
      enabled: types.flag(true),
      autoUpdate: types.flag(true),
    });
    Object.defineProperties(prototype, {
      isLOD: {
        get(this: SpriteSorterCore) {
          return this._hook.probe() && this._isInCharge();
        },
      },
      autoUpdate: {
        get(this: SpriteSorterCore) {
          return this._hook.clear() || this._values.autoUpdate !== false;
        },
      },
    });
  }

  constructor(options: SpriteSorterOptions = {}) {
    super();
    this.defaults = {};
    assignOptions(this, options);
  }

  /** Sorts now, with no renderer needed. */
  update(camera: Camera): void {
    if (this._hook.isRendering(camera)) this._working()?.render(camera);
    else this._working()?.sortNow(this._checkCamera(camera), false);
  }

  /** What shows at a point of the screen, given from -1 to 1 as for a `Raycaster`. */
  pick(ndc: types.VectorInput, camera: Camera): PickResult | null {
    const point = types.parseOrRefuse(this, 'ndc', types.vector, ndc);
    const pipeline = this._sortAgain(this._checkCamera(camera));
    return pipeline && pick(pipeline.sorting, point, camera);
  }

  /** One sentence on which of two actors, parts or pick results is in front, and which rule decided. */
  explain(a: Object3D | PickResult, b: Object3D | PickResult): string {
    const pipeline = this._sortAgain();
    return pipeline ? explain(pipeline.sorting, a, b) : 'Nothing is sorted, because the sorter is disabled.';
  }

  /** The current problems. Each is also warned once on the console. */
  validate(): Problem[] {
    const context = this._working()?.sorting.context;
    const problems: Problem[] = [];
    if (!context) return problems;
    context.problems = problems;
    try {
      this._sortAgain();
      const visit = (object: Flagged): void => {
        if (object.isSpriteSorter) return;
        if (object.isSpriteSort || object.isSpriteBatch)
          context.complain('outside-sorter', object.isSpriteSort ? (object.parent ?? object) : object);
        object.children.forEach(visit);
      };
      visit(rootOf(this));
    } finally {
      context.problems = null;
    }
    return problems;
  }

  /** Frees all that the sorter made, and puts every visual back. It starts afresh if it is rendered again. */
  override dispose(): void {
    this._release();
    super.dispose();
  }

  /** Updates the subtree in one flat loop. */
  override updateMatrixWorld(force?: boolean): void {
    if (!this._isInCharge()) {
      super.updateMatrixWorld(force);
      return;
    }
    this.matrixWorldNeedsUpdate ||= !!force;
    this.updateWorldMatrix(false, false);
    this._working()?.updateWorld();
  }

  /** @internal */
  abstract _createShading(): Shading;

  /** @internal Brings the last sort up to date. */
  _sortAgain(camera: Camera | null = null): Pipeline | null {
    const pipeline = this._working();
    pipeline?.sortNow(camera, this._values.autoUpdate === false);
    return pipeline;
  }

  /** @internal */
  _release(): void {
    this._pipeline?.dispose();
    this._pipeline = null;
    Object.assign(this.stats, noStats());
  }

  /** @internal */
  _changed(name: string): void {
    if (name === 'defaults' && !this._values.defaults) this.defaults = {};
    if (name === 'defaults') this._pipeline?.sorting.setDefaults(this.defaults);
    if (!this.enabled) this._release();
  }

  /** A sorter inside a working sorter is only a folder. */
  private _isInCharge(): boolean {
    return this._values.enabled !== false && !(this._node && sorterOf(this) !== this);
  }

  private _working(): Pipeline | null {
    if (!this._isInCharge()) return this._node ? (this._node.mirror.root.object as SpriteSorterCore)._working() : null;
    this._pipeline ??= new Pipeline(this, this._hook, this._createShading());
    return this._pipeline;
  }

  private _checkCamera(camera: Camera): Camera {
    return camera?.isCamera ? camera : types.refuse(this, 'camera', 'a Camera', camera);
  }
}
