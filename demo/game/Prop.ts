import { Object3D } from 'three';
import { SpriteMesh, SpriteSort, VisualRoot } from 'three-sprite-sort';
import { type Art, pack } from '../art/atlas';
import { drawShadow } from '../art/light';
import type { Point } from '../art/terrain';
import { Collider } from './Collider';

/** Rugs lie under shadows, and shadows under everything that stands. */
export const LAYERS = { rug: -2, shadow: -1, air: 1 };

export interface PropKind {
  name: string;
  art: Art;
  /** The shadow's width, an even number. */
  shadow?: number;
  /** The collider's corners. */
  blocks?: readonly Point[];
  /** Whether it can be jumped. */
  low?: boolean;
  /** Whether it turns see-through while it hides the player. */
  fades?: boolean;
}

const shadows = new Map<number, Art>();

function shadowArt(width: number): Art {
  const art = shadows.get(width) ?? pack(drawShadow(width));
  shadows.set(width, art);
  return art;
}

/**
 * An actor as the library expects one. The game owns its position, which is the point where it stands;
 * the pictures hang under a `VisualRoot`, and the collider beside that.
 */
export class Prop extends Object3D {
  readonly sprite: SpriteMesh;
  readonly visual = new VisualRoot();
  readonly sort = new SpriteSort();

  constructor(
    readonly kind: PropKind,
    x: number,
    y: number,
  ) {
    super();
    const { name, art, shadow, blocks, low } = kind;
    this.name = name;
    this.position.set(x, y, 0);
    this.sprite = Object.assign(new SpriteMesh(art), { name });
    // #region In every demo, an actor has its pictures under a VisualRoot, a SpriteSort, and its collider beside those.
    this.add(this.visual.add(this.sprite), this.sort);
    // On its own layer, a shadow never falls on a neighbour's body.
    if (shadow) this.visual.add(new SpriteMesh({ ...shadowArt(shadow), sortLayer: LAYERS.shadow }));
    if (blocks) this.add(new Collider(blocks, low));
    // #endregion
  }
}
