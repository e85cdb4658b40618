import { OptionsObject } from './OptionsObject.js';
import { defineOptions } from './options.js';
import { defineWatched, watch } from './watchedObject.js';

/** The only part of an actor that moves for sorting. Its `matrixWorld` shows the offset; its `position` is the game's. */
export class VisualRoot extends OptionsObject {
  readonly isVisualRoot = true;
  override readonly type: string = 'VisualRoot';

  static {
    defineOptions(VisualRoot.prototype, {});
    defineWatched(VisualRoot.prototype);
  }

  constructor() {
    super();
    watch(this);
  }
}
