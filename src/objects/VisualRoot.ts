import { OptionsObject } from './OptionsObject.js';
import { defineOptions } from './options.js';
import { State } from './State.js';
import { defineWatched, watch } from './watchedObject.js';

const OPTIONS = {};

/** The only part of an actor that moves for sorting. Its `matrixWorld` shows the offset; its `position` is the game's. */
export class VisualRoot extends OptionsObject {
  readonly isVisualRoot = true;
  override readonly type: string = 'VisualRoot';

  static {
    defineOptions(VisualRoot.prototype, OPTIONS);
    defineWatched(VisualRoot.prototype, (object) => new State(object, OPTIONS));
  }

  constructor() {
    super();
    watch(this);
  }
}
