import { GlslShading } from './draw/glslShading.js';
import type { Shading } from './draw/Run.js';
import { SpriteSorterCore } from './objects/SpriteSorter.js';
import { SpriteSortLoaderCore } from './save/SpriteSortLoader.js';

export * from './common.js';

/** Sorts everything below it, for `WebGLRenderer`. */
export class SpriteSorter extends SpriteSorterCore {
  /** @internal */
  override _createShading(): Shading {
    return new GlslShading();
  }
}

/** An `ObjectLoader` that also brings back this library's objects. */
export class SpriteSortLoader extends SpriteSortLoaderCore {
  protected createSorter(): SpriteSorter {
    return new SpriteSorter();
  }
}
