import { DataTexture, FloatType, RGBAFormat, RGBAIntegerFormat, UnsignedIntType } from 'three';
import { TEXELS_IN_ROW } from '../../shaders/layout.js';

const ROW = TEXELS_IN_ROW * 4;
/** Changes are kept by *segment*, a piece of a row with `2 ** SEGMENT_BITS` numbers. */
const SEGMENT_BITS = 12;
const SEGMENT_MASK = 2 ** SEGMENT_BITS - 1;
export const TEXELS_IN_SEGMENT = 2 ** SEGMENT_BITS / 4;

/** A typed array that a shader reads as an RGBA texture. Only what was touched is uploaded. */
export class TexelArray<T extends Float32Array | Uint32Array> {
  data: T;
  /** `data`, seen as floats. */
  floats: Float32Array;
  private made: DataTexture | null = null;
  /** For each segment, its first touched number and one past its last. An end of 0 means none. */
  private starts = new Int32Array(0);
  private ends = new Int32Array(0);
  private isTouched = false;
  private context: unknown = null;

  constructor(private readonly Type: new (length: number) => T) {
    this.data = new Type(0);
    this.floats = new Float32Array(0);
    this.resize(4);
  }

  get height(): number {
    return Math.ceil(this.data.length / ROW);
  }

  get texture(): DataTexture {
    const { data } = this;
    const isFloat = data instanceof Float32Array;
    const format = isFloat ? RGBAFormat : RGBAIntegerFormat;
    const width = Math.min(data.length / 4, TEXELS_IN_ROW);
    this.made ??= new DataTexture(data, width, this.height, format, isFloat ? FloatType : UnsignedIntType);
    return this.made;
  }

  /** Replaces the array with one of at least this length, keeping what fits. */
  resize(length: number): void {
    const unit = length > ROW ? ROW : 4;
    const old = this.data;
    this.data = new this.Type(Math.ceil(length / unit) * unit || 4);
    this.data.set(old.subarray(0, this.data.length));
    this.floats = new Float32Array(this.data.buffer);
    this.starts = new Int32Array((this.data.length >> SEGMENT_BITS) + 1);
    this.ends = this.starts.slice();
    this.dispose();
  }

  /** Grows to hold this many numbers. */
  reserve(length: number): void {
    if (length > this.data.length) this.resize(Math.max(length, this.data.length * 2));
  }

  /** Marks numbers as changed. */
  touch(start: number, count: number): void {
    const last = start + count - 1;
    for (let next = (start | SEGMENT_MASK) + 1; next <= last; next += SEGMENT_MASK + 1) {
      this.touchTexel(next - 1);
      this.touchTexel(next);
    }
    if (count > 0) this.touchTexel(start);
    if (count > 0) this.touchTexel(last);
  }

  /** Marks the texel that holds a number as changed. */
  touchTexel(index: number): void {
    const { starts, ends } = this;
    const segment = index >> SEGMENT_BITS;
    const start = index & ~3;
    if (ends[segment] === 0 || start < starts[segment]) starts[segment] = start;
    if (start + 4 > ends[segment]) ends[segment] = start + 4;
    this.isTouched = true;
  }

  /** The texture, ready to bind. `context` stands for the GPU context: a new one has seen nothing and gets it all. */
  upload(context: unknown): DataTexture {
    const { texture, starts, ends } = this;
    if (!this.isTouched && context === this.context) return texture;
    let touched = 0;
    // The older releases of three.js have no ranges, and upload it all.
    texture.clearUpdateRanges?.();
    for (let segment = 0; segment < ends.length; segment++) {
      if (ends[segment] === 0) continue;
      texture.addUpdateRange?.(starts[segment], ends[segment] - starts[segment]);
      touched += ends[segment] - starts[segment];
      ends[segment] = 0;
    }
    // Past a third of it, one call for the whole is quicker than a call for each row.
    if (context !== this.context || touched * 3 > this.data.length) texture.clearUpdateRanges?.();
    this.isTouched = false;
    this.context = context;
    texture.needsUpdate = true;
    return texture;
  }

  dispose(): void {
    this.made?.dispose();
    this.made = this.context = null;
  }
}
