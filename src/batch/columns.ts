// A batch's sprites as they are saved: a column of packed numbers for each field that any of them sets.

import type { Texture } from 'three';
import type { PackedFrame } from '../data/Packing.js';
import type { BatchSprite, BatchSpriteOptions } from './fields.js';

export interface SavedSprites {
  /** One past the highest id. */
  count: number;
  /** The uuids of the textures that the `map` column counts from 1. 0 is the batch's own. */
  maps: string[];
  /** The packers' records that the `packed` column counts from 1. */
  records?: PackedFrame[];
  /** Little-endian, in base 64. */
  columns: Record<string, string>;
}

/** One that is not `isAnchored` follows the pivots of its frames. */
export type SavedSprite = BatchSprite & { isAnchored: boolean };

type Numbers = Float32Array | Uint16Array | Uint8Array;
type ArrayType = (new (length: number) => Numbers) & { BYTES_PER_ELEMENT: number };

const float = (...initial: number[]): [ArrayType, number[]] => [Float32Array, initial];
const byte = (initial: number): [ArrayType, number[]] => [Uint8Array, [initial]];

/** Each column's type, and a sprite's numbers there by default. */
const COLUMNS: Record<string, [ArrayType, number[]]> = {
  removed: byte(0),
  x: float(0),
  y: float(0),
  map: byte(0),
  frame: [Uint16Array, [0, 0, 0, 0]],
  packed: float(0),
  anchor: float(NaN, NaN),
  color: float(1, 1, 1),
  opacity: float(1),
  flash: float(0),
  effectData: float(0, 0, 0, 0),
  scaleX: float(1),
  scaleY: float(1),
  rotation: float(0),
  elevation: float(0),
  sortOffset: float(0),
  flipX: byte(0),
  flipY: byte(0),
  visible: byte(1),
};

/** Bytes at a time, and a multiple of three, so that the pieces of base 64 join up. */
const PIECE = 3 * 4096;

function toText({ buffer }: Numbers): string {
  const bytes = new Uint8Array(buffer);
  const pieces: string[] = [];
  for (let at = 0; at < bytes.length; at += PIECE) {
    pieces.push(btoa(String.fromCharCode.apply(null, bytes.subarray(at, at + PIECE) as unknown as number[])));
  }
  return pieces.join('');
}

function fromText(name: string, text: string, count: number): Numbers {
  const [Type, { length }] = Object.hasOwn(COLUMNS, name) ? COLUMNS[name] : [Uint8Array, { length: NaN }];
  const size = count * length * Type.BYTES_PER_ELEMENT;
  if (typeof text !== 'string' || text.length !== 4 * Math.ceil(size / 3)) {
    throw new RangeError(`the column '${name}' does not hold ${count} sprites`);
  }
  const numbers = new Type(count * length);
  const bytes = new Uint8Array(numbers.buffer);
  for (let at = 0; at < size; at += PIECE) {
    const piece = atob(text.slice((at / 3) * 4, ((at + PIECE) / 3) * 4));
    for (let i = 0; i < piece.length; i++) bytes[at + i] = piece.charCodeAt(i);
  }
  return numbers;
}

/** `spriteAt` gives `null` for a removed id. `uuidOf` saves a texture. */
export function packSprites(
  count: number,
  spriteAt: (id: number) => SavedSprite | null,
  uuidOf: (map: Texture) => string,
): SavedSprites {
  const maps: Texture[] = [];
  const records = new Map<PackedFrame, number>();
  const columns = Object.entries(COLUMNS).map(([name, [Type, initial]]) => ({
    name,
    Type,
    initial,
    numbers: null as Numbers | null,
  }));
  for (let id = 0; id < count; id++) {
    const sprite = spriteAt(id);
    const fields = (sprite ?? { removed: true }) as unknown as Record<string, unknown>;
    // A position that is not finite shows nothing, and must not stop the file from loading.
    if (sprite && !Number.isFinite(sprite.x + sprite.y)) Object.assign(sprite, { x: 0, y: 0, visible: false });
    if (sprite?.map) fields.map = maps.indexOf(sprite.map) + 1 || maps.push(sprite.map);
    if (!sprite?.isAnchored) fields.anchor = null;
    if (sprite?.frame && 'frame' in sprite.frame) {
      if (!records.has(sprite.frame)) records.set(sprite.frame, records.size + 1);
      Object.assign(fields, { packed: records.get(sprite.frame), frame: null });
    }
    fields.color = sprite?.color.toArray();
    for (const column of columns) {
      const { name, Type, initial } = column;
      const value = fields[name] ?? initial;
      for (let i = 0; i < initial.length; i++) {
        const number = Array.isArray(value) ? value[i] : Number(value);
        if (!Object.is(number + 0, initial[i]))
          column.numbers ??= new Type(count * initial.length).map((_, at) => initial[at % initial.length]);
        if (column.numbers) column.numbers[id * initial.length + i] = number;
      }
    }
  }
  const texts = columns.flatMap(({ name, numbers }) => (numbers ? [[name, toText(numbers)]] : []));
  return {
    count,
    maps: maps.map(uuidOf),
    ...(records.size > 0 && { records: [...records.keys()] }),
    columns: Object.fromEntries(texts),
  };
}

/** Returns what gives a sprite's fields by its id, with its texture as a uuid; `null` for a removed one. */
export function unpackSprites({
  count,
  maps,
  records,
  columns,
}: SavedSprites): (id: number) => BatchSpriteOptions | null {
  const unpacked = Object.entries(columns).map(([name, text]) => ({ name, numbers: fromText(name, text, count) }));
  return (id) => {
    const sprite: Record<string, unknown> = {};
    for (const { name, numbers } of unpacked) {
      const size = numbers.length / count;
      if (name === 'map') sprite.map = numbers[id] === 0 ? null : (maps[numbers[id] - 1] ?? `texture ${numbers[id]}`);
      else if (name === 'packed')
        sprite.frame = numbers[id] === 0 ? sprite.frame : (records?.[numbers[id] - 1] ?? `record ${numbers[id]}`);
      else if (size === 1) sprite[name] = numbers instanceof Uint8Array ? numbers[id] > 0 : numbers[id];
      else if (name === 'frame' ? numbers[id * size + 2] > 0 : !Number.isNaN(numbers[id * size]))
        sprite[name] = numbers.subarray(id * size, (id + 1) * size);
    }
    return sprite.removed ? null : sprite;
  };
}
