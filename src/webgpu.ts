import { TslShading } from './draw/tslShading.js';
import { SpriteSorterCore, type SpriteSorterOptions } from './SpriteSorter.js';
import { SpriteSortLoaderCore } from './save/SpriteSortLoader.js';

export * from './common.js';

/** Sorts everything below it, for `WebGPURenderer`. */
export class SpriteSorter extends SpriteSorterCore {
  constructor(options: SpriteSorterOptions = {}) {
    super(options, () => new TslShading());
  }
}

/** An `ObjectLoader` that also brings back this library's objects. */
export class SpriteSortLoader extends SpriteSortLoaderCore {
  protected createSorter(): SpriteSorter {
    return new SpriteSorter();
  }
}
