type Numbers = Float64Array | Int32Array | Int16Array | Uint8Array;

/** The array itself if it holds `length` numbers, else a longer copy. */
export function grown<T extends Numbers>(array: T, length: number): T {
  if (length <= array.length) return array;
  const longer = new (array.constructor as new (length: number) => T)(Math.max(length, array.length * 2));
  longer.set(array);
  return longer;
}

/** Hands out small integers and takes them back. */
export class Slots {
  /** One past the highest slot ever taken. */
  end = 0;
  private free = new Int32Array(16);
  private freeCount = 0;

  get used(): number {
    return this.end - this.freeCount;
  }

  take(): number {
    return this.freeCount > 0 ? this.free[--this.freeCount] : this.end++;
  }

  give(slot: number): void {
    this.free = grown(this.free, this.freeCount + 1);
    this.free[this.freeCount++] = slot;
  }
}

/** A list that is refilled each frame. Emptying a plain array would give its memory away every time. */
export class FrameList<T> {
  readonly items: T[] = [];
  length = 0;

  push(item: T): void {
    this.items[this.length++] = item;
  }

  /** Lets go of what earlier frames left past the end, and returns the items. */
  trim(): T[] {
    if (this.items.length !== this.length) this.items.length = this.length;
    return this.items;
  }
}
