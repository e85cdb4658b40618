import { DataTexture, FloatType, RGBAFormat, RGBAIntegerFormat, UnsignedIntType } from 'three';
import { TEXELS_IN_ROW } from '../../shaders/params.js';

const ROW = TEXELS_IN_ROW * 4;

/** A typed array that a shader reads as an RGBA texture. Only what was touched is uploaded. */
export class TexelArray<T extends Float32Array | Uint32Array> {
  data: T;
  private made: DataTexture | null = null;
  /** The touched numbers of each row, in the form that `Texture.updateRanges` takes. */
  private ranges: { start: number; count: number }[] = [];
  private isTouched = false;
  private context: unknown = null;

  constructor(private readonly Type: new (length: number) => T) {
    this.data = new Type(0);
    this.resize(4);
  }

  get texture(): DataTexture {
    const { data } = this;
    const isFloat = data instanceof Float32Array;
    const format = isFloat ? RGBAFormat : RGBAIntegerFormat;
    const width = Math.min(data.length / 4, TEXELS_IN_ROW);
    this.made ??= new DataTexture(data, width, this.ranges.length, format, isFloat ? FloatType : UnsignedIntType);
    return this.made;
  }

  /** Replaces the array with one of at least this length, keeping what fits. */
  resize(length: number): void {
    const unit = length > ROW ? ROW : 4;
    const old = this.data;
    this.data = new this.Type(Math.ceil(length / unit) * unit || 4);
    this.data.set(old.subarray(0, this.data.length));
    this.ranges = Array.from({ length: Math.ceil(this.data.length / ROW) }, () => ({ start: 0, count: 0 }));
    this.isTouched = false;
    this.dispose();
  }

  /** Grows to hold this many numbers. */
  reserve(length: number): void {
    if (length > this.data.length) this.resize(Math.max(length, this.data.length * 2));
  }

  /** Marks numbers as changed. */
  touch(start: number, count: number): void {
    // three.js rounds a range's start down and its length up, which can cut off the last texel.
    const end = (start + count + 3) & ~3;
    for (start &= ~3; start < end; ) {
      const row = (start / ROW) | 0;
      const stop = Math.min(end, (row + 1) * ROW);
      const range = this.ranges[row];
      if (range.count === 0) range.start = start;
      this.isTouched = true;
      const last = Math.max(range.start + range.count, stop);
      range.start = Math.min(range.start, start);
      range.count = last - range.start;
      start = stop;
    }
  }

  /** The texture, ready to bind. `context` stands for the GPU context: a new one has seen nothing and gets it all. */
  upload(context: unknown): DataTexture {
    const { texture, ranges } = this;
    if (this.isTouched || context !== this.context) {
      texture.clearUpdateRanges();
      let touched = 0;
      for (let row = 0; row < ranges.length; row++) touched += ranges[row].count;
      // One call for it all beats a call for each row, and makes no garbage.
      const partial = context === this.context && touched * 3 < this.data.length;
      for (let row = 0; row < ranges.length; row++) {
        const range = ranges[row];
        if (partial && range.count > 0) texture.addUpdateRange(range.start, range.count);
        range.count = 0;
      }
      this.isTouched = false;
      this.context = context;
      texture.needsUpdate = true;
    }
    return texture;
  }

  dispose(): void {
    this.made?.dispose();
    this.made = this.context = null;
  }
}
