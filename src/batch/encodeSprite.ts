import type { JSONMeta } from 'three';
import type { OptionValues } from '../objects/State.js';
import { encode } from '../objects/saveObject.js';
import type { BatchSprite } from './fields.js';

/** The fields of a batch sprite that are 1 or true by default. The other plain ones are 0, false or null. */
const ONES = new Set(['opacity', 'scaleX', 'scaleY', 'visible']);

/** A sprite as it is saved: the fields that are not defaults. */
export function encodeSprite(sprite: BatchSprite, meta: JSONMeta): OptionValues {
  // A position that JSON cannot hold shows nothing, and must not come back as (0, 0).
  if (!Number.isFinite(sprite.x + sprite.y)) Object.assign(sprite, { x: 0, y: 0, visible: false });
  const { anchor, color } = sprite;
  const saved: OptionValues = {};
  for (const name in sprite) {
    const value = sprite[name as keyof typeof sprite];
    const isDefault =
      value === anchor
        ? anchor[0] === 0.5 && anchor[1] === 0
        : value === color
          ? color.r === 1 && color.g === 1 && color.b === 1
          : ONES.has(name)
            ? Number(value) === 1
            : !value;
    if (!isDefault) saved[name] = name === 'frame' ? value : encode(value, meta);
  }
  return saved;
}
