import type { Object3D } from 'three';
import { OptionsObject } from './OptionsObject.js';
import { defineOptions } from './options.js';
import { checked, orNull } from './optionTypes.js';
import type { SpriteSorterCore } from './SpriteSorter.js';

export interface SpriteSortHelper {
  sorter: SpriteSorterCore | null;
}

/** While it is visible in the scene, draws each actor's origin, sort line, offset, value, mode and visual root name. */
export class SpriteSortHelper extends OptionsObject {
  readonly isSpriteSortHelper = true;
  override readonly type: string = 'SpriteSortHelper';
  private _watched: SpriteSorterCore | null = null;

  static {
    const sorter = orNull(checked<Object3D | null>(null, 'a SpriteSorter', (value) => Object(value).isSpriteSorter));
    defineOptions(SpriteSortHelper.prototype, { sorter: { ...sorter, link: 'object' } });
  }

  constructor(sorter: SpriteSorterCore | null = null) {
    super();
    this.sorter = sorter;
  }

  /** Stops drawing, and lets go of the sorter. */
  override dispose(): void {
    this.sorter = null;
    super.dispose();
  }

  /** @internal */
  _changed(): void {
    if (this._watched) this._watched._helpers = this._watched._helpers.filter((helper) => helper !== this);
    this._watched = this.sorter;
    this._watched?._helpers.push(this);
  }
}
