import { OptionsObject } from './OptionsObject.js';
import { defineOptions } from './options.js';
import { defineWatched, watch } from './watchedObject.js';

/** Marks an actor's feet or base point. It belongs outside the `VisualRoot`. */
export class SortOrigin extends OptionsObject {
  readonly isSortOrigin = true;
  override readonly type: string = 'SortOrigin';

  static {
    defineOptions(SortOrigin.prototype, {});
    defineWatched(SortOrigin.prototype);
  }

  constructor() {
    super();
    watch(this);
  }
}
