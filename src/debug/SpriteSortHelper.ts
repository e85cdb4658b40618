import type { Object3D } from 'three';
import type { SorterState } from '../objects/family.js';
import { OptionsObject } from '../objects/OptionsObject.js';
import { defineOptions } from '../objects/options.js';
import { checked, orNull } from '../objects/optionTypes.js';
import { type OptionTable, STATE, State, stateOf } from '../objects/State.js';

/** A sorter of either entry point. */
type Sorter = Object3D & { readonly isSpriteSorter: true };

const sorter = orNull(checked<Object3D | null>(null, 'a SpriteSorter', (value) => Object(value).isSpriteSorter));
const OPTIONS: OptionTable = { sorter: { ...sorter, link: 'object' } };

class HelperState extends State<{ sorter: Sorter | null }> {
  private watched: SorterState | null = null;

  override changed(): void {
    const { sorter } = this.values;
    if (this.watched) this.watched.helpers = this.watched.helpers.filter((helper) => helper !== this.object);
    this.watched = sorter ? stateOf<SorterState>(sorter) : null;
    this.watched?.helpers.push(this.object);
  }
}

export interface SpriteSortHelper<S extends Sorter = Sorter> {
  sorter: S | null;
}

/** While it is visible in the scene, draws each actor's origin, sort line, offset, value, mode and visual root name. */
export class SpriteSortHelper<S extends Sorter = Sorter> extends OptionsObject {
  readonly isSpriteSortHelper = true;
  override readonly type: string = 'SpriteSortHelper';

  static {
    defineOptions(SpriteSortHelper.prototype, OPTIONS);
  }

  constructor(sorter: S | null = null) {
    super();
    Object.assign(this, { [STATE]: new HelperState(this, OPTIONS) });
    this.sorter = sorter;
  }

  /** Stops drawing, and lets go of the sorter. */
  override dispose(): void {
    this.sorter = null;
    super.dispose();
  }
}
