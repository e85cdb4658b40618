type Numbers = Float64Array | Float32Array | Int32Array | Int16Array | Uint8Array;

function resized<T extends Numbers>(array: T, length: number): T {
  const longer = new (array.constructor as new (length: number) => T)(length);
  longer.set(array);
  return longer;
}

/** The array itself if it holds `length` numbers, else a longer copy. */
export const grown = <T extends Numbers>(array: T, length: number): T =>
  length <= array.length ? array : resized(array, Math.max(length, array.length * 2));

/**
 * Typed columns that grow together. A subclass declares each as a typed array with room for one row, so that
 * `new Float64Array(3)` is a column of points. Growth replaces the arrays.
 */
export class Columns {
  capacity = 1;

  reserve(rows: number): void {
    if (rows <= this.capacity) return;
    const capacity = Math.max(rows, this.capacity * 2, 64);
    for (const [name, column] of Object.entries(this) as [string, Numbers][]) {
      if (ArrayBuffer.isView(column))
        Reflect.set(this, name, resized(column, (column.length / this.capacity) * capacity));
    }
    this.capacity = capacity;
  }
}

/** Ends a chain of ids, or stands for an id that is not there. */
export const NONE = -1;

/** Integers in a row. Only the first `length` of `items` count. */
export class IntList {
  items = new Int32Array(16);
  length = 0;

  push(item: number): void {
    if (this.length === this.items.length) this.items = grown(this.items, this.length + 1);
    this.items[this.length++] = item;
  }
}

/** Hands out small integers and takes them back. */
export class Ids {
  /** One past the highest id ever taken. */
  end = 0;
  private readonly free = new IntList();

  get used(): number {
    return this.end - this.free.length;
  }

  take(): number {
    return this.free.length > 0 ? this.free.items[--this.free.length] : this.end++;
  }

  give(id: number): void {
    this.free.push(id);
  }
}

/** A set of ids that can be walked as a list. */
export class IdSet extends IntList {
  /** By id: its index in `items`, plus one. */
  private places = new Int32Array(16);

  has(id: number): boolean {
    return id < this.places.length && this.places[id] > 0;
  }

  add(id: number): void {
    if (this.has(id)) return;
    this.places = grown(this.places, id + 1);
    this.push(id);
    this.places[id] = this.length;
  }

  /** The last item takes its place. */
  delete(id: number): void {
    if (!this.has(id)) return;
    const last = this.items[--this.length];
    this.items[this.places[id] - 1] = last;
    this.places[last] = this.places[id];
    this.places[id] = 0;
  }

  toggle(id: number, isMember: boolean): void {
    if (isMember) this.add(id);
    else this.delete(id);
  }
}
