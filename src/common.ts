// The public names that do not depend on the renderer.
export type { Problem, ProblemCode } from './debug/problems.js';
export { LIMITS } from './limits.js';
export type { ActorDefaults, OriginMode, SortingMode, UpdateMode } from './objects/actorOptions.js';
export type { Frame, Silhouette, SilhouetteInput, VectorInput } from './objects/optionTypes.js';
export { SortGroup, type SortGroupOptions } from './objects/SortGroup.js';
export { SortOrigin } from './objects/SortOrigin.js';
export {
  type BatchSprite,
  type BatchSpriteOptions,
  SpriteBatch,
  type SpriteBatchOptions,
} from './objects/SpriteBatch.js';
export { SpriteMesh, type SpriteMeshOptions } from './objects/SpriteMesh.js';
export { SpriteSort, type SpriteSortOptions } from './objects/SpriteSort.js';
export type { SpriteSorterOptions } from './objects/SpriteSorter.js';
export { SpriteSortHelper } from './objects/SpriteSortHelper.js';
export { UsePoint, type UsePointOptions } from './objects/UsePoint.js';
export { VisualRoot } from './objects/VisualRoot.js';
export type { PickResult } from './sort/pick.js';
export type { SortStats } from './sort/Sorting.js';
