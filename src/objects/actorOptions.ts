import type { Vector3 } from 'three';
import * as looks from './lookTypes.js';
import * as types from './optionTypes.js';
import { type OptionTable, RECLASSIFIED, RESTYLED } from './State.js';

export type OriginMode = 'auto' | 'explicit' | 'actor' | 'visual-bounds' | 'target-bounds' | 'opaque-bounds';
export type SortingMode = 'depth-offset' | 'render-order';
export type UpdateMode = 'when-moved' | 'once' | 'every-frame' | 'manual';

export interface ActorSettings {
  /** Where the feet are. Default: `'auto'`. */
  originMode: OriginMode;
  /** `'render-order'` is the translucent fallback. Default: `'depth-offset'`. */
  sortingMode: SortingMode;
  /** When the origin is read again. Default: `'when-moved'`. */
  updateMode: UpdateMode;
  /** World units to move before the origin is read again; small moves add up. Default: 0. */
  movementThreshold: number;
  /** Seconds between movement checks. Default: 0. */
  whenMovedTickInterval: number;
  /** Default: `null`, the sorter's. */
  depthScale: number | 'auto' | null;
  /** Default: `null`, the sorter's. */
  invertSort: boolean | null;
  /** Integer. A higher layer always covers a lower one. Default: `null`, inherited. */
  sortLayer: number | null;
  /** Integer, added to the ancestors'. Inside a layer it outranks the sort value. Default: 0. */
  zIndex: number;
  /** The level that it stands on, in world units. It lifts the picture, and nothing else. Default: 0. */
  elevation: number;
  /** How far its top is above that. Others can stand on it. Default: `null`, no top. */
  height: number | null;
  /** A disabled actor is drawn where the game put it. Default: `true`. */
  enabled: boolean;
  /** Draws the origin, the sort line and a label. Default: `false`. */
  debugDraw: boolean;
}

/** The `SpriteSort` options that a sorter can hold for all its actors. */
export interface ActorDefaults extends Partial<ActorSettings> {
  sortOffset?: types.VectorInput;
  boundsBaseAxis?: types.VectorInput | null;
  sortAxis?: types.VectorInput | null;
  cameraDepthAxis?: types.VectorInput | null;
  footprint?: readonly types.VectorInput[] | null;
  silhouette?: looks.SilhouetteInput | null;
  outline?: looks.OutlineInput | null;
}

/** An actor's options, with the sorter's defaults and the built-in ones filled in. */
export interface Settings extends ActorSettings {
  sortOffset: Vector3;
  boundsBaseAxis: Vector3 | null;
  sortAxis: Vector3 | null;
  cameraDepthAxis: Vector3 | null;
  footprint: Vector3[] | null;
  silhouette: looks.Silhouette | null;
  outline: looks.Outline | null;
}

export const ACTOR_OPTIONS: OptionTable = {
  originMode: types.oneOf('auto', 'explicit', 'actor', 'visual-bounds', 'target-bounds', 'opaque-bounds'),
  sortOffset: types.vector,
  boundsBaseAxis: types.axis,
  sortingMode: types.oneOf('depth-offset', 'render-order'),
  updateMode: types.oneOf('when-moved', 'once', 'every-frame', 'manual'),
  movementThreshold: types.nonNegative,
  whenMovedTickInterval: types.nonNegative,
  sortAxis: types.axis,
  cameraDepthAxis: types.axis,
  depthScale: types.orNull(types.depthScale),
  invertSort: types.orNull(types.flag(false)),
  sortLayer: { ...types.sortLayer, change: RESTYLED },
  zIndex: { ...types.zIndex, change: RESTYLED },
  elevation: types.finite,
  height: types.orNull(types.length),
  footprint: types.footprint,
  silhouette: looks.silhouette,
  outline: looks.outline,
  enabled: { ...types.flag(true), change: RECLASSIFIED },
  debugDraw: types.flag(false),
};

export const BUILT_IN_SETTINGS = Object.fromEntries(
  Object.entries(ACTOR_OPTIONS).map(([name, { initial }]) => [name, initial]),
) as unknown as Settings;
