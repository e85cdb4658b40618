import type { Color, ColorRepresentation, Texture } from 'three';
import type { PackedFrame } from '../data/Packing.js';
import * as looks from '../objects/lookTypes.js';
import * as types from '../objects/optionTypes.js';
import type { OptionType } from '../objects/State.js';
import * as record from './SpriteStore.js';

/** One sprite of a batch. Lengths are in the batch's units. */
export interface BatchSprite {
  x: number;
  y: number;
  /** Default: `null`, the batch's. */
  map: Texture | null;
  /** Whole pixels, or a packer's record. Default: `null`, the whole image. */
  frame: looks.Frame | PackedFrame | null;
  anchor: [number, number];
  flipX: boolean;
  flipY: boolean;
  color: Color;
  opacity: number;
  /** From 0 to 1. Mixes the colour towards the batch's `flashColor`. */
  flash: number;
  effectData: [number, number, number, number];
  scaleX: number;
  scaleY: number;
  /** Radians, anticlockwise about the anchor. */
  rotation: number;
  /** Lifts the picture along y, and leaves the order alone. */
  elevation: number;
  /** Added to y for sorting. */
  sortOffset: number;
  visible: boolean;
}

export interface BatchSpriteOptions extends Partial<Omit<BatchSprite, 'anchor' | 'color' | 'effectData'>> {
  effectData?: looks.Vector4Input;
  anchor?: types.VectorInput;
  color?: ColorRepresentation;
}

/** A sprite's field, and where its record keeps it. */
interface Field extends OptionType {
  word?: number;
  bit?: number;
}

const float = types.checked(0, 'a finite number', (value) => typeof value === 'number' && Math.abs(value) < 3e38);
export const boolean = types.flag(false);
export const FIELDS = new Map<string, Field>(
  Object.entries({
    x: float,
    y: float,
    map: looks.texture,
    anchor: types.anchor,
    color: types.color,
    opacity: { ...types.fraction, word: record.OPACITY },
    flash: { ...looks.flash, word: record.FLASH },
    effectData: looks.effectData,
    scaleX: { ...float, word: record.SCALE },
    scaleY: { ...float, word: record.SCALE + 1 },
    rotation: { ...float, word: record.ROTATION },
    elevation: { ...float, word: record.ELEVATION },
    sortOffset: { ...float, word: record.SORT_OFFSET },
    flipX: { ...boolean, bit: record.FLIP_X },
    flipY: { ...boolean, bit: record.FLIP_Y },
    visible: { ...boolean, bit: record.SHOWN },
  }),
);
