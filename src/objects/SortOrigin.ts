import { OptionsObject } from './OptionsObject.js';
import { defineOptions } from './options.js';
import { defineWatched, WatchedState, watch } from './watchedObject.js';

const OPTIONS = {};

/** Marks an actor's feet or base point. It belongs outside the `VisualRoot`. */
export class SortOrigin extends OptionsObject {
  readonly isSortOrigin = true;
  override readonly type: string = 'SortOrigin';

  static {
    defineOptions(SortOrigin.prototype, OPTIONS);
    defineWatched(SortOrigin.prototype, (object) => new WatchedState(object, OPTIONS));
  }

  constructor() {
    super();
    watch(this);
  }
}
