// Each element has a type of the same name, the object that its ref receives.
import type { ReactElement } from 'react';
import * as core from './index.js';
import { usePointerOrder } from './react/pointerOrder.js';
import { type ElementProps, useElement, useObject } from './react/useElement.js';

export type SpriteSorter = core.SpriteSorter;
export type SpriteSort = core.SpriteSort;
export type VisualRoot = core.VisualRoot;
export type SortOrigin = core.SortOrigin;
export type UsePoint = core.UsePoint;
export type SortGroup = core.SortGroup;
export type SpriteMesh = core.SpriteMesh;
export type SpriteBatch = core.SpriteBatch;
export type SpriteSortHelper = core.SpriteSortHelper;

export type SpriteSorterProps = ElementProps<SpriteSorter, core.SpriteSorterOptions> & {
  /** For `WebGPURenderer`, the `SpriteSorter` of `three-sprite-sort/webgpu`. Read once, on mounting. */
  as?: new () => SpriteSorter;
};
export type SpriteSortProps = ElementProps<SpriteSort, core.SpriteSortOptions>;
export type VisualRootProps = ElementProps<VisualRoot, core.VisualRootOptions>;
export type SortOriginProps = ElementProps<SortOrigin>;
export type UsePointProps = ElementProps<UsePoint, core.UsePointOptions>;
export type SortGroupProps = ElementProps<SortGroup, core.SortGroupOptions>;
export type SpriteMeshProps = ElementProps<SpriteMesh, core.SpriteMeshOptions>;
export type SpriteBatchProps = ElementProps<SpriteBatch, core.SpriteBatchOptions>;
export type SpriteSortHelperProps = ElementProps<SpriteSortHelper, { sorter: SpriteSorter | null }>;

export function SpriteSorter({ as = core.SpriteSorter, ...props }: SpriteSorterProps): ReactElement {
  const sorter = useObject(as);
  usePointerOrder(sorter);
  return useElement(sorter, props);
}

export const SpriteSort = (props: SpriteSortProps): ReactElement => useElement(useObject(core.SpriteSort), props);
export const VisualRoot = (props: VisualRootProps): ReactElement => useElement(useObject(core.VisualRoot), props);
export const SortOrigin = (props: SortOriginProps): ReactElement => useElement(useObject(core.SortOrigin), props);
export const UsePoint = (props: UsePointProps): ReactElement => useElement(useObject(core.UsePoint), props);
export const SortGroup = (props: SortGroupProps): ReactElement => useElement(useObject(core.SortGroup), props);
export const SpriteMesh = (props: SpriteMeshProps): ReactElement => useElement(useObject(core.SpriteMesh), props);
export const SpriteBatch = (props: SpriteBatchProps): ReactElement => useElement(useObject(core.SpriteBatch), props);
export const SpriteSortHelper = (props: SpriteSortHelperProps): ReactElement =>
  useElement(useObject(core.SpriteSortHelper), props);
