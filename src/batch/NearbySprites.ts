import { TexelArray } from '../data/TexelArray.js';
import type { Rectangle } from '../list/View.js';
import type { Lister } from './BatchState.js';
import type { SpriteStore } from './SpriteStore.js';

/** A batch up to this size is cheap to walk in every sort. */
export const SMALL_BATCH = 4096;
/** How much wider than the view, on each side, the window of listed sprites is. */
const MARGIN = 0.25;

export const holds = ({ left, right, bottom, top }: Rectangle, x: number, y: number): boolean =>
  x >= left && x <= right && y >= bottom && y <= top;

/** The ids of a batch's sprites near one view, in order. The list is kept until the view leaves its window. */
export class NearbySprites implements Lister {
  readonly ids = new TexelArray(Uint32Array);
  /** If this is false, `ids` is not used and every id may be near. */
  isListed = false;
  /** How many ids there are to look at. */
  count = 0;
  private length = 0;
  private isBulk = false;
  /** The positions that it was made for. Its left is NaN when it has to be made again. */
  private readonly window: Rectangle = { left: NaN, right: 0, bottom: 0, top: 0 };

  constructor(private readonly store: SpriteStore) {}

  idAt(index: number): number {
    return this.isListed ? this.ids.data[index] : index;
  }

  moved(id: number): void {
    const positions = this.store.positions.data;
    if (!this.isListed || !holds(this.window, positions[id * 2], positions[id * 2 + 1])) return;
    const ids = this.ids.data;
    let low = 0;
    for (let high = this.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (ids[middle] < id) low = middle + 1;
      else high = middle;
    }
    if (low === this.length || ids[low] !== id) this.window.left = NaN;
  }

  movedAll(isBulk: boolean): void {
    this.window.left = NaN;
    this.isBulk = isBulk;
  }

  /** `needed` has the positions from which a sprite can reach into the view. */
  update(needed: Rectangle): void {
    const { window } = this;
    const isInside = holds(window, needed.left, needed.bottom) && holds(window, needed.right, needed.top);
    const isLoose = !this.isListed && window.right - window.left > 6 * (needed.right - needed.left);
    if (this.isBulk) this.isListed = false;
    else if (!isInside || isLoose) this.list(needed);
    this.isBulk = false;
    this.count = this.isListed ? this.length : this.store.ids.end;
  }

  private list({ left, right, bottom, top }: Rectangle): void {
    const { window, ids } = this;
    const { end } = this.store.ids;
    const positions = this.store.positions.data;
    window.left = left - (right - left) * MARGIN;
    window.right = right + (right - left) * MARGIN;
    window.bottom = bottom - (top - bottom) * MARGIN;
    window.top = top + (top - bottom) * MARGIN;
    let length = 0;
    for (let id = 0; id < end && length * 2 <= end; id++) {
      if (!holds(window, positions[id * 2], positions[id * 2 + 1])) continue;
      ids.reserve(length + 1);
      ids.data[length++] = id;
    }
    // A list that leaves out little is not worth its upload.
    this.isListed = length === 0 || (length * 2 <= end && end > SMALL_BATCH);
    this.length = length;
    if (this.isListed) ids.touch(0, length);
    else ids.resize(4);
  }
}
