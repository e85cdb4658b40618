import type { Vector3 } from 'three';
import { OptionsObject } from './OptionsObject.js';
import { assignOptions, defineOptions } from './options.js';
import { oneOf, sortLayer, type VectorInput, vector, zIndex } from './optionTypes.js';
import { RECLASSIFIED } from './State.js';
import { defineWatched, WatchedState, watch } from './watchedObject.js';

interface SortGroupSettings {
  /** `'y'`: one block, sorted inside. `'tree'`: one block, in tree order. `'merged'`: a folder. Default: `'y'`. */
  order: 'y' | 'tree' | 'merged';
  /** Integer, passed down to all that set none. Default: `null`, inherited. */
  sortLayer: number | null;
  /** Integer, added to that of everything below. Default: 0. */
  zIndex: number;
}

export interface SortGroupOptions extends Partial<SortGroupSettings> {
  sortOffset?: VectorInput;
}

export interface SortGroup extends SortGroupSettings {
  /** World units added to the group's position when it sorts as a block. Default: `(0, 0, 0)`. */
  get sortOffset(): Vector3;
  set sortOffset(value: VectorInput);
}

const OPTIONS = {
  order: { ...oneOf('y', 'tree', 'merged'), change: RECLASSIFIED },
  sortLayer,
  zIndex,
  sortOffset: vector,
};

/** Sorts its children among themselves, and moves through the outer order as one block. */
export class SortGroup extends OptionsObject {
  readonly isSortGroup = true;
  override readonly type: string = 'SortGroup';

  static {
    defineOptions(SortGroup.prototype, OPTIONS);
    defineWatched(SortGroup.prototype, (object) => new WatchedState(object, OPTIONS));
  }

  constructor(options: SortGroupOptions = {}) {
    super();
    watch(this);
    assignOptions(this, options);
  }
}
