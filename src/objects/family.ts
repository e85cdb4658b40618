import type { Object3D } from 'three';
import { report } from '../debug/problems.js';
import type { SpriteSorterCore } from './SpriteSorter.js';

type Kind =
  | 'Scene'
  | 'Mesh'
  | 'Sprite'
  | 'Line'
  | 'Points'
  | 'Light'
  | 'LOD'
  | 'SkinnedMesh'
  | 'SpriteSorter'
  | 'SpriteSort'
  | 'SpriteMesh'
  | 'SpriteBatch'
  | 'SortGroup'
  | 'SortOrigin'
  | 'UsePoint'
  | 'VisualRoot';

/** An object with the `isFoo` flags that tell its class without importing it. */
export type Flagged = Object3D & { readonly [K in Kind as `is${K}`]?: boolean };

export function rootOf(object: Object3D): Flagged {
  while (object.parent) object = object.parent;
  return object;
}

/** The sorter in charge of an object: the outermost at or above it. */
export function sorterOf(object: Object3D): SpriteSorterCore | undefined {
  let sorter: Flagged | undefined;
  for (let above: Flagged | null = object; above; above = above.parent) if (above.isSpriteSorter) sorter = above;
  return sorter as SpriteSorterCore | undefined;
}

/** Warns about an object that is in a scene but under no sorter. */
export function checkInSorter(object: Flagged): void {
  if (!sorterOf(object) && rootOf(object).isScene)
    report('outside-sorter', (object.isSpriteSort && object.parent) || object);
}
