import { INK } from './palette';

/** A colour as 0xRRGGBB, or one for each pixel; `undefined` leaves the pixel alone. */
export type Paint = number | ((x: number, y: number) => number | undefined);

/** A small picture and the brushes to draw it. Coordinates count from the top left. */
export class Pixels {
  readonly data: Uint8ClampedArray<ArrayBuffer>;

  /** `below` is the number of rows that hang under the point where the thing stands. */
  constructor(
    readonly width: number,
    readonly height: number,
    readonly below = 0,
  ) {
    this.data = new Uint8ClampedArray(width * height * 4);
  }

  dot(column: number, row: number, paint: Paint, alpha = 1): this {
    const x = Math.floor(column);
    const y = Math.floor(row);
    if (!this.contains(x, y)) return this;
    const color = typeof paint === 'number' ? paint : paint(x, y);
    if (color === undefined) return this;
    const at = (y * this.width + x) * 4;
    this.data[at] = color >> 16;
    this.data[at + 1] = (color >> 8) & 255;
    this.data[at + 2] = color & 255;
    this.data[at + 3] = alpha * 255;
    return this;
  }

  rect(left: number, top: number, width: number, height: number, paint: Paint, alpha = 1): this {
    for (let y = top; y < top + height; y++) for (let x = left; x < left + width; x++) this.dot(x, y, paint, alpha);
    return this;
  }

  fill(paint: Paint): this {
    return this.rect(0, 0, this.width, this.height, paint);
  }

  /** A rectangle in `ramp[level]`, lit from above: its top row is lighter and its bottom row darker. */
  slab(left: number, top: number, width: number, height: number, ramp: readonly number[], level: number): this {
    return this.rect(left, top, width, height, ramp[level])
      .rect(left, top, width, 1, ramp[level + 1])
      .rect(left, top + height - 1, width, 1, ramp[level - 1]);
  }

  oval(centerX: number, centerY: number, radiusX: number, radiusY: number, paint: Paint, alpha = 1): this {
    for (let y = Math.floor(centerY - radiusY); y < centerY + radiusY; y++) {
      for (let x = Math.floor(centerX - radiusX); x < centerX + radiusX; x++) {
        if (Math.hypot((x + 0.5 - centerX) / radiusX, (y + 0.5 - centerY) / radiusY) <= 1) this.dot(x, y, paint, alpha);
      }
    }
    return this;
  }

  line(fromX: number, fromY: number, toX: number, toY: number, paint: Paint): this {
    const steps = Math.max(Math.abs(toX - fromX), Math.abs(toY - fromY), 1);
    for (let step = 0; step <= steps; step++) {
      this.dot(fromX + ((toX - fromX) * step) / steps + 0.5, fromY + ((toY - fromY) * step) / steps + 0.5, paint);
    }
    return this;
  }

  /** Draws rows of letters, separated by white space. A letter with no colour is clear. */
  stamp(left: number, top: number, rows: string, colors: Record<string, number>): this {
    for (const [y, row] of rows.trim().split(/\s+/).entries()) {
      for (const [x, letter] of [...row].entries()) if (letter in colors) this.dot(left + x, top + y, colors[letter]);
    }
    return this;
  }

  /** Adds a one-pixel edge around everything drawn so far. */
  outline(color = INK): this {
    const shape = this.only(0, 0, this.width, this.height);
    return this.fill((x, y) => {
      const touches = shape.has(x - 1, y) || shape.has(x + 1, y) || shape.has(x, y - 1) || shape.has(x, y + 1);
      return touches && !shape.has(x, y) ? color : undefined;
    });
  }

  /** A copy of the same size that is clear outside the rectangle. */
  only(left: number, top: number, width: number, height: number): Pixels {
    const copy = new Pixels(this.width, this.height, this.below);
    for (let y = top; y < top + height; y++) {
      const start = (y * this.width + left) * 4;
      copy.data.set(this.data.subarray(start, start + width * 4), start);
    }
    return copy;
  }

  has(x: number, y: number): boolean {
    return this.contains(x, y) && this.data[(y * this.width + x) * 4 + 3] > 0;
  }

  private contains(x: number, y: number): boolean {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }
}
