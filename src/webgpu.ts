import type { ShaderMaterial } from 'three';
import type { Effect } from './data/Effect.js';
import { TslShading } from './draw/tslShading.js';
import { SpriteEffect } from './effects/TslEffect.js';
import { SpriteSorterCore, type SpriteSorterOptions } from './SpriteSorter.js';
import { SpriteSortLoaderCore } from './save/SpriteSortLoader.js';

export * from './common.js';
export { SpriteEffect, type SpriteEffectOptions } from './effects/TslEffect.js';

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

  protected createEffect(saved: ShaderMaterial): Effect {
    return SpriteEffect.fromSaved(saved);
  }
}
