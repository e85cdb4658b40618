import { OptionsObject } from './OptionsObject.js';
import { defineOptions } from './options.js';
import { defineWatched, WatchedState, watch } from './watchedObject.js';

const OPTIONS = {};

/** Holds the parts of an actor that are drawn at its sorted depth. Its transform and theirs stay the game's. */
export class VisualRoot extends OptionsObject {
  readonly isVisualRoot = true;
  override readonly type: string = 'VisualRoot';

  static {
    defineOptions(VisualRoot.prototype, OPTIONS);
    defineWatched(VisualRoot.prototype, (object) => new WatchedState(object, OPTIONS));
  }

  constructor() {
    super();
    watch(this);
  }
}
