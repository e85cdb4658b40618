import type { Object3D, Vector3 } from 'three';
import { report } from '../data/problems.js';
import { type State, stateOf } from './State.js';

type Kind =
  | 'Scene'
  | 'Group'
  | 'ClippingGroup'
  | 'BundleGroup'
  | 'Mesh'
  | 'Sprite'
  | 'Line'
  | 'Points'
  | 'Light'
  | 'LOD'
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

/** What an object can ask of the sorter above it. */
export interface ActorService {
  /** A part's place in the last sort, from the back. */
  rankOf(part: Object3D): number;
  /** How far its actor's elevation has lifted a part's picture, in world space. */
  liftOf(part: Object3D, target: Vector3): Vector3;
  depthOffsetOf(sort: Object3D): number;
  sortValueOf(sort: Object3D): number;
  readOrigin(sort: Object3D): void;
  /** The object in use for one of the references that a `SpriteSort` finds by itself. */
  referenceOf(sort: Object3D, name: string): Object3D | undefined;
}

/** The state of a sorter. It has a `service` unless it is disabled. */
export interface SorterState extends State {
  readonly service: ActorService | null;
  /** The `SpriteSortHelper`s that show it. */
  helpers: Object3D[];
}

export function rootOf(object: Object3D): Flagged {
  while (object.parent) object = object.parent;
  return object;
}

/** The nearest `ClippingGroup` above an object. */
export function clipperOf(object: Object3D | null): Object3D | null {
  let above: Flagged | null = object?.parent ?? null;
  while (above && !above.isClippingGroup) above = above.parent;
  return above;
}

/** Whether an object is below `root`, and neither it nor anything above it is hidden. */
export function isShownIn(root: Object3D, object: Object3D): boolean {
  return object.visible && (object.parent ? isShownIn(root, object.parent) : object === root);
}

/** The sorter in charge of an object: the outermost at or above it. */
export function sorterOf(object: Object3D): Object3D | undefined {
  let sorter: Flagged | undefined;
  for (let above: Flagged | null = object; above; above = above.parent) if (above.isSpriteSorter) sorter = above;
  return sorter;
}

export function sorterStateOf(object: Object3D): SorterState | undefined {
  const sorter = sorterOf(object);
  return sorter && stateOf<SorterState>(sorter);
}

/** Whether an object is in a scene but under no sorter. */
export const isUnsorted = (object: Object3D): boolean => !sorterOf(object) && !!rootOf(object).isScene;

export function checkInSorter(object: Flagged): void {
  if (isUnsorted(object)) report('outside-sorter', (object.isSpriteSort && object.parent) || object);
}
