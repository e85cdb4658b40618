import { type EntryLayout, FEATURES } from '../../shaders/layout.js';
import { EFFECT_DATA, FLASH, KEPT, LINE, LOOK_SIZE, Row } from '../list/DrawList.js';
import type { Sequence } from '../list/Sequence.js';
import type { Peers } from './Peers.js';

export const LOOK_FEATURES = FEATURES.FLASHED | FEATURES.DATA | FEATURES.PEERED;

/** Copies one texel of each row that has a flag. The others get a last number of 0, which is no flash and no line. */
function copyTexel(
  places: Int32Array,
  row: Int32Array,
  flags: Int32Array,
  flag: number,
  looks: Float32Array,
  floats: Float32Array,
  stride: number,
): void {
  for (let i = 0, at = 0; i < places.length; i++, at += stride) {
    const place = places[i];
    const from = row[place] * LOOK_SIZE;
    floats[at] = looks[from];
    floats[at + 1] = looks[from + 1];
    floats[at + 2] = looks[from + 2];
    floats[at + 3] = flags[place] & flag ? looks[from + 3] : 0;
  }
}

/** Fills in those texels of some places' entries that are for looks. The first entry is at the start of `floats`. */
export function writeLookTexels(
  { list, row, flags }: Sequence,
  peers: Peers,
  places: Int32Array,
  floats: Float32Array,
  features: number,
  layout: EntryLayout,
): void {
  const { looks } = list.rows;
  const stride = layout.ENTRY_TEXELS * 4;
  const copy = (flag: number, look: number, texel: number): void =>
    copyTexel(places, row, flags, flag, looks.subarray(look), floats.subarray(texel * 4), stride);
  if (features & FEATURES.FLASHED) copy(Row.FLASHED, FLASH, layout.FLASHED_TEXEL);
  if (features & FEATURES.DATA) {
    copy(Row.EFFECT, EFFECT_DATA, layout.DATA_TEXEL);
    copy(Row.EFFECT, KEPT, layout.DATA_TEXEL + 1);
  }
  if (!(features & FEATURES.PEERED)) return;
  copy(Row.PEERED, LINE, layout.PEERED_TEXEL + 1);
  for (let i = 0, at = layout.PEERED_TEXEL * 4; i < places.length; i++, at += stride) {
    const written = flags[places[i]] & Row.PEERED ? peers.written.get(places[i]) : undefined;
    floats[at] = written ? written[0] : 0;
    floats[at + 1] = written ? written[1] : 0;
  }
}
