// The public names that do not depend on the renderer.

export type { BatchSprite, BatchSpriteOptions } from './batch/fields.js';
export { SpriteBatch, type SpriteBatchOptions } from './batch/SpriteBatch.js';
export { LIMITS } from './data/limits.js';
export type { PackedFrame } from './data/Packing.js';
export type { Problem, ProblemCode } from './data/problems.js';
export type { PickResult } from './debug/pick.js';
export { SpriteSortHelper } from './debug/SpriteSortHelper.js';
export type { ActorDefaults, OriginMode, SortingMode, UpdateMode } from './objects/actorOptions.js';
export type { Frame, Outline, OutlineInput, Silhouette, SilhouetteInput, Vector4Input } from './objects/lookTypes.js';
export type { VectorInput } from './objects/optionTypes.js';
export { SortGroup, type SortGroupOptions } from './objects/SortGroup.js';
export { SortOrigin } from './objects/SortOrigin.js';
export { SpriteMesh, type SpriteMeshOptions } from './objects/SpriteMesh.js';
export { SpriteSort, type SpriteSortOptions } from './objects/SpriteSort.js';
export { UsePoint, type UsePointOptions } from './objects/UsePoint.js';
export { VisualRoot, type VisualRootOptions } from './objects/VisualRoot.js';
export type { SpriteSorterOptions } from './SpriteSorter.js';
export type { SortStats } from './stats.js';
