// The options that say how a sprite looks.
import {
  AdditiveBlending,
  type Color,
  type ColorRepresentation,
  MultiplyBlending,
  NormalBlending,
  type Object3D,
  type Texture,
  Vector4,
} from 'three';
import type { Effect } from '../data/Effect.js';
import { LIMITS } from '../data/limits.js';
import { type PackedFrame, Packing } from '../data/Packing.js';
import type { Picture } from '../data/Picture.js';
import * as types from './optionTypes.js';
import { type OptionType, RESTYLED } from './State.js';
import { watchFields } from './watchedValues.js';

const { checked, color, fraction, isFiniteNumber, isList, nested, orNull, refuse } = types;

/** `[x, y, width, height]` in pixels from the image's top left. */
export type Frame = readonly [number, number, number, number] | readonly number[];
export type Vector4Input = { x: number; y: number; z?: number; w?: number } | readonly number[];
export type SpriteBlending = typeof NormalBlending | typeof AdditiveBlending | typeof MultiplyBlending;

export interface Silhouette {
  color: Color;
  opacity: number;
}

export interface SilhouetteInput {
  /** Default: white. */
  color?: ColorRepresentation;
  /** From 0 to 1. Default: 1. */
  opacity?: number;
}

export interface Outline extends Silhouette {
  width: number;
}

export interface OutlineInput extends SilhouetteInput {
  /** In texels of each part. Default: 1. */
  width?: number;
}

export const isFrame = (value: unknown): value is Frame =>
  isList(value) &&
  value.length === 4 &&
  isFiniteNumber(value[0]) &&
  isFiniteNumber(value[1]) &&
  isFiniteNumber(value[2]) &&
  isFiniteNumber(value[3]) &&
  value[0] >= 0 &&
  value[1] >= 0 &&
  value[2] > 0 &&
  value[3] > 0;

/** An image that is still loading passes; the sorter warns if the frame turns out not to fit. */
export function checkFrameFits(owner: Object3D, value: Frame, picture: Picture | null): void {
  if (picture && !picture.holds(value) && picture.refresh().width && !picture.holds(value)) {
    refuse(owner, 'frame', `inside the ${picture.width}x${picture.height} image`, value);
  }
}

export const frame = orNull<number[] | PackedFrame>({
  initial: [],
  expects: "[x, y, width, height] in pixels, or a packer's record such as { frame: { x, y, w, h } }",
  parse: (value) => (isFrame(value) ? [...value] : Packing.of(value)?.record),
});

export const flash = { ...fraction, initial: 0 };

export const effectData: OptionType<Vector4> = {
  initial: new Vector4(0, 0, 0, 0),
  expects: 'a vector or an array of up to 4 finite numbers',
  watch: (value, listener) => watchFields(value.clone(), () => listener.notice(RESTYLED)),
  parse(value) {
    const given = Object(value);
    const [x, y = 0, z = 0, w = 0, extra] = isList(value) ? value : [given.x, given.y, given.z, given.w];
    return [x, y, z, w].every(isFiniteNumber) && extra === undefined ? new Vector4(x, y, z, w) : undefined;
  },
};

export const blending = checked<number>(
  NormalBlending,
  'NormalBlending, AdditiveBlending or MultiplyBlending',
  (value) => value === NormalBlending || value === AdditiveBlending || value === MultiplyBlending,
);

const width = checked(
  1,
  `a number from 0 to ${LIMITS.outlineWidth}`,
  (value) => typeof value === 'number' && value >= 0 && value <= LIMITS.outlineWidth,
);
const PAINT = { color: 0xffffff, opacity: 1 };
export const silhouette = orNull(nested('silhouette', { color, opacity: fraction }, PAINT));
export const outline = orNull(nested('outline', { color, opacity: fraction, width }, { ...PAINT, width: 1 }));

export const texture = orNull<Texture | null>({
  ...checked<Texture | null>(
    null,
    'a 2D Texture',
    (value) => value?.isTexture && !('isCubeTexture' in value || 'wrapR' in value),
  ),
  link: 'texture',
});

/** The options that `SpriteMesh` and `SpriteBatch` share. */
export const SPRITE_OPTIONS = {
  map: texture,
  pixelsPerUnit: types.positive,
  alphaMode: types.oneOf('auto', 'masked', 'blended'),
  alphaTest: { ...fraction, initial: 0.5 },
  lit: types.flag(false),
  billboard: types.flag(false),
  blending,
  flashColor: color,
  effect: orNull({
    ...checked<Effect | null>(null, 'a SpriteEffect', (value) => value?.isSpriteEffect),
    link: 'effect',
  }),
  sortLayer: types.sortLayer,
  zIndex: types.zIndex,
};

export interface SpriteSettings {
  /** The texture. It may still be loading. Default: `null`, a solid colour. */
  map: Texture | null;
  /** Texture pixels in one unit. Default: 1. */
  pixelsPerUnit: number;
  /** `'auto'` is masked wherever that gives the same picture as blending. Default: `'auto'`. */
  alphaMode: 'auto' | 'masked' | 'blended';
  /** The least alpha that `'masked'` draws. Default: 0.5. */
  alphaTest: number;
  /** Responds to lights and fog as if it had not been moved. Default: `false`. */
  lit: boolean;
  /** Faces whichever camera is rendering, about its anchor. Default: `false`. */
  billboard: boolean;
  /** How it acts on what is behind it. Default: `NormalBlending`. */
  blending: SpriteBlending;
  /** A `SpriteEffect`. Sprites that share one share draws. Default: `null`. */
  effect: Effect | null;
  /** Integer. A higher layer covers a lower one. Default: `null`, inherited. */
  sortLayer: number | null;
  /** Integer, added to the ancestors'. Default: 0. */
  zIndex: number;
}

export interface Flashing {
  /** What `flash` mixes towards. Default: white. */
  get flashColor(): Color;
  set flashColor(value: ColorRepresentation);
}
