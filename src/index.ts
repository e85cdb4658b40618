import type { ShaderMaterial } from 'three';
import type { Effect } from './data/Effect.js';
import { GlslShading } from './draw/glslShading.js';
import { SpriteEffect } from './effects/GlslEffect.js';
import { SpriteSorterCore, type SpriteSorterOptions } from './SpriteSorter.js';
import { SpriteSortLoaderCore } from './save/SpriteSortLoader.js';

export * from './common.js';
export { SpriteEffect, type SpriteEffectOptions } from './effects/GlslEffect.js';

/** Sorts everything below it, for `WebGLRenderer`. */
export class SpriteSorter extends SpriteSorterCore {
  constructor(options: SpriteSorterOptions = {}) {
    super(options, () => new GlslShading());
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
