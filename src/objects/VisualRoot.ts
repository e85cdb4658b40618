import type { Color, ColorRepresentation } from 'three';
import { report } from '../data/problems.js';
import { isUnsorted } from './family.js';
import { type Flashing, flash } from './lookTypes.js';
import { OptionsObject } from './OptionsObject.js';
import { assignOptions, defineOptions } from './options.js';
import { color, fraction } from './optionTypes.js';
import { INHERITED, stateOf } from './State.js';
import { defineWatched, WatchedState, watch } from './watchedObject.js';

interface VisualRootSettings {
  /** From 0 to 1. Fades the `SpriteMesh`es below it as one picture. Default: 1. */
  opacity: number;
  /** From 0 to 1. Mixes them towards `flashColor`, after their own flash. Default: 0. */
  flash: number;
}

export interface VisualRootOptions extends Partial<VisualRootSettings> {
  color?: ColorRepresentation;
  flashColor?: ColorRepresentation;
}

export interface VisualRoot extends VisualRootSettings, Flashing {
  /** Multiplies the colour of each `SpriteMesh` below it. Default: white. */
  get color(): Color;
  set color(value: ColorRepresentation);
}

/** The options that are set. */
export type VisualRootValues = Partial<VisualRootSettings & { color: Color; flashColor: Color }>;

const OPTIONS = {
  opacity: { ...fraction, change: INHERITED },
  color: { ...color, change: INHERITED },
  flash: { ...flash, change: INHERITED },
  flashColor: { ...color, change: INHERITED },
};

/** Whether a visual root changes the look of what is below it. */
export const hasLook = ({ opacity = 1, flash, color: tint }: VisualRootValues): boolean =>
  opacity < 1 || !!flash || (!!tint && !tint.equals(color.initial));

/** Holds the parts of an actor that are drawn at its sorted depth. Its transform and theirs stay the game's. */
export class VisualRoot extends OptionsObject {
  readonly isVisualRoot = true;
  override readonly type: string = 'VisualRoot';

  static {
    defineOptions(VisualRoot.prototype, OPTIONS);
    defineWatched(VisualRoot.prototype, (object) => new WatchedState(object, OPTIONS));
  }

  constructor(options: VisualRootOptions = {}) {
    super();
    watch(this);
    assignOptions(this, options);
  }

  /** @internal A sorter updates its subtree by itself, so three.js only gets here outside one. */
  override updateMatrixWorld(force?: boolean): void {
    super.updateMatrixWorld(force);
    if (hasLook(stateOf(this).values) && isUnsorted(this))
      report('ignored-option', this, 'its opacity, color or flash. Add it below a SpriteSorter.');
  }
}
