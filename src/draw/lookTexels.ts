import { type EntryLayout, FEATURES } from '../../shaders/layout.js';
import { EFFECT_DATA, FLASH, KEPT, LINE, LOOK_SIZE, Row } from '../list/DrawList.js';
import type { Sequence } from '../list/Sequence.js';
import type { Peers } from './Peers.js';

export const LOOK_FEATURES = FEATURES.FLASHED | FEATURES.DATA | FEATURES.PEERED;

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
  /** Copies one texel of each row that has a flag, and clears that of the others. */
  const copy = (flag: number, look: number, texel: number): void => {
    for (let i = 0, at = texel * 4; i < places.length; i++, at += stride) {
      const from = row[places[i]] * LOOK_SIZE + look;
      const hasIt = (flags[places[i]] & flag) !== 0;
      floats[at] = hasIt ? looks[from] : 0;
      floats[at + 1] = hasIt ? looks[from + 1] : 0;
      floats[at + 2] = hasIt ? looks[from + 2] : 0;
      floats[at + 3] = hasIt ? looks[from + 3] : 0;
    }
  };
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
