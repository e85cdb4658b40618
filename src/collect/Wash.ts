import { Color, Vector4 } from 'three';
import { NONE } from '../data/growth.js';
import { addFlash, type Sprite } from '../data/Sprite.js';
import type { Outline } from '../objects/lookTypes.js';
import { hasLook, type VisualRootValues } from '../objects/VisualRoot.js';
import type { Actor } from './Actor.js';
import type { Inheritance } from './Inheritance.js';
import type { Mirror } from './Mirror.js';
import type { Roles } from './Roles.js';
import { ROOT } from './Tree.js';

/** What the visual roots and the actors above a part add to its look. Most parts have none. */
export class Wash {
  /** The slot of the outermost visual root that fades, as one picture with all below it; and its opacity. */
  fader = NONE;
  fade = 1;
  /** The slot of the actor whose outline goes round it. */
  liner = NONE;
  outline: Outline | null = null;
  private readonly color = new Color();
  /** That of the visual roots inside the fader. */
  private opacity = 1;
  private readonly flash = new Vector4(0, 0, 0, 0);

  /** `layer` is the part's. */
  static of(
    { tree, states }: Mirror,
    roles: Roles,
    inheritance: Inheritance,
    slot: number,
    layer: number,
  ): Wash | null {
    let wash: Wash | null = null;
    let liner: Actor | null = null;
    for (let above = slot; above !== ROOT; above = tree.parent[above]) {
      // An actor inside another is part of that one's shape, unless it has an outline itself or is a guest.
      const actor = roles.actors[above];
      if (actor?.settings.outline || actor?.host) liner ??= actor;
      const values = states[above]?.values;
      if (!values || !tree.objectAt(above).isVisualRoot || !hasLook(values)) continue;
      wash ??= new Wash();
      wash.addRoot(above, values);
    }
    const outline = liner?.settings.outline;
    // A mesh of the user's does not fade with its root, and so keeps its line.
    const isGone = wash?.fade === 0 && tree.objectAt(slot).isSpriteMesh;
    if (!liner || !outline?.width || isGone || inheritance.of(liner.slot).layer !== layer) return wash;
    return Object.assign(wash ?? new Wash(), { liner: liner.slot, outline });
  }

  applyTo(sprite: Sprite): void {
    sprite.color.multiply(this.color);
    sprite.opacity *= this.opacity;
    sprite.flash.multiplyScalar(1 - this.flash.w).add(this.flash);
    sprite.fade = this.fade;
    sprite.lineWidth = this.outline?.width ?? 0;
  }

  /** Takes in a visual root that is outside those so far. */
  private addRoot(slot: number, { color, opacity = 1, flash = 0, flashColor }: VisualRootValues): void {
    if (color) this.color.multiply(color);
    addFlash(this.flash, flashColor, flash);
    if (opacity === 1) return;
    this.opacity *= this.fade;
    this.fade = opacity;
    this.fader = slot;
  }
}
