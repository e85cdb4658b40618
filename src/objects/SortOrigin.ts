import { OptionsObject } from './OptionsObject.js';
import { defineOptions } from './options.js';

/** Marks an actor's feet or base point. It belongs outside the `VisualRoot`. */
export class SortOrigin extends OptionsObject {
  readonly isSortOrigin = true;
  override readonly type: string = 'SortOrigin';

  static {
    defineOptions(SortOrigin.prototype, {});
  }
}
