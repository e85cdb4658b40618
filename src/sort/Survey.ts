import { FrameList } from '../data/growth.js';
import type { Context } from './Context.js';
import * as L from './layout.js';
import type { Part } from './Part.js';

/** What the later stages need to know of the staged things as a whole. */
export class Survey {
  /** The least and the most floor, then layer, then z. */
  readonly extremes = new Float64Array(6);
  /** The flags of all that is in view, and of the user's own meshes among it. */
  flags = 0;
  nativeFlags = 0;
  /** Parts in view that are large enough to be a ground. */
  readonly large = new FrameList<Part>();

  constructor(private readonly context: Context) {}

  reset(): void {
    this.flags = this.nativeFlags = this.large.length = 0;
    for (let i = 0; i < 6; i++) this.extremes[i] = i & 1 ? -Infinity : Infinity;
  }

  include(slots: Int32Array, from: number, to: number): void {
    const { extremes } = this;
    const { table, view } = this.context;
    const { place, flags, layer, zIndex } = table;
    const halfScreen = (view.rightEdge - view.left) / 2;
    let allFlags = this.flags;
    for (let i = from; i < to; i++) {
      const slot = slots[i];
      const at = slot * L.PLACE;
      const floor = place[at + L.FLOOR];
      if (floor < extremes[0]) extremes[0] = floor;
      if (floor > extremes[1]) extremes[1] = floor;
      if (layer[slot] < extremes[2]) extremes[2] = layer[slot];
      if (layer[slot] > extremes[3]) extremes[3] = layer[slot];
      if (zIndex[slot] < extremes[4]) extremes[4] = zIndex[slot];
      if (zIndex[slot] > extremes[5]) extremes[5] = zIndex[slot];
      if (!(flags[slot] & L.IN_VIEW)) continue;
      allFlags |= flags[slot];
      if (place[at + L.RIGHT] - place[at + L.LEFT] > halfScreen && !(flags[slot] & L.SPAN))
        this.large.push(table.owners[slot] as Part);
    }
    this.flags = allFlags;
  }
}
