/** A frame's record in the JSON of TexturePacker or Aseprite. Other keys are ignored. */
export interface PackedFrame {
  /** Where it is in the sheet, in pixels from the top left. `w` and `h` are as before any turn. */
  readonly frame: { readonly x: number; readonly y: number; readonly w: number; readonly h: number };
  /** It is turned a quarter clockwise in the sheet. */
  readonly rotated?: boolean;
  /** Where what was kept lies in the untrimmed picture. */
  readonly spriteSourceSize?: { readonly x: number; readonly y: number; readonly w?: number; readonly h?: number };
  /** The untrimmed picture's size. */
  readonly sourceSize?: { readonly w: number; readonly h: number };
  /** The anchor, unless one is set: from 0 to 1 over the untrimmed picture, with y down. */
  readonly pivot?: { readonly x: number; readonly y: number };
}

/** Animations assign the same few records over and over. */
const known = new WeakMap<object, Packing>();
const numbers: number[] = [];

/** Leaves all that counts of a record in `numbers`, with what is missing filled in. */
function readNumbers({ frame, rotated, spriteSourceSize: kept, sourceSize, pivot }: PackedFrame): void {
  // Aseprite's inner padding is part of `frame`, and is left out of `spriteSourceSize`.
  const spare = frame.w - (kept?.w ?? frame.w);
  const padding = spare > 0 && spare === frame.h - (kept?.h ?? frame.h) ? spare : 0;
  numbers[0] = padding ? frame.x + padding / 2 : frame.x;
  numbers[1] = padding ? frame.y + padding / 2 : frame.y;
  numbers[2] = padding ? frame.w - padding : frame.w;
  numbers[3] = padding ? frame.h - padding : frame.h;
  numbers[4] = kept ? kept.x : 0;
  numbers[5] = kept ? kept.y : 0;
  numbers[6] = sourceSize ? sourceSize.w : numbers[4] + numbers[2];
  numbers[7] = sourceSize ? sourceSize.h : numbers[5] + numbers[3];
  numbers[8] = pivot ? pivot.x : 0.5;
  numbers[9] = pivot ? pivot.y : 1;
  numbers[10] = typeof (rotated ?? false) === 'boolean' ? +!!rotated : NaN;
}

/** A packed frame, worked out: a quad of the sheet, and where that lies in the untrimmed picture. It never changes. */
export class Packing {
  /** x, y, width and height as it lies in the sheet. */
  readonly rectangle: readonly number[];
  readonly isRotated: boolean;
  /** The untrimmed picture's size, in pixels. */
  readonly width: number;
  readonly height: number;
  /** The left, bottom, width and height of what was kept, as shares of that. */
  readonly kept: readonly number[];
  /** With y up. */
  readonly anchor: { x: number; y: number };
  /** As it is handed out and saved. */
  readonly record: PackedFrame;

  private constructor(private readonly numbers: number[]) {
    const [x, y, w, h, left, top, width, height, pivotX, pivotY, rotated] = numbers;
    const { freeze } = Object;
    this.isRotated = rotated > 0;
    this.rectangle = rotated ? [x, y, h, w] : [x, y, w, h];
    this.width = width;
    this.height = height;
    this.kept = [left / width, (height - top - h) / height, w / width, h / height];
    this.anchor = { x: pivotX, y: 1 - pivotY };
    this.record = freeze({
      frame: freeze({ x, y, w, h }),
      rotated: this.isRotated,
      spriteSourceSize: freeze({ x: left, y: top, w, h }),
      sourceSize: freeze({ w: width, h: height }),
      pivot: freeze({ x: pivotX, y: pivotY }),
    });
    known.set(this.record, this);
  }

  /** `null` if the value is no such record. */
  static of(value: unknown): Packing | null {
    const record = value as PackedFrame | null;
    if (!record?.frame) return null;
    readNumbers(record);
    const old = known.get(record);
    if (old?.numbers.every((number, i) => number === numbers[i])) return old;
    const [x, y, w, h, , , width, height] = numbers;
    if (!(numbers.every(Number.isFinite) && Math.min(x, y) >= 0 && Math.min(w, h, width, height) > 0)) return null;
    const packing = new Packing([...numbers]);
    known.set(record, packing);
    return packing;
  }

  /** A quarter turn clockwise puts the picture's top at the quad's right, and its left at the quad's top. */
  anchorInQuad(anchor: { x: number; y: number }): { x: number; y: number } {
    const { kept } = this;
    const x = (anchor.x - kept[0]) / kept[2];
    const y = (anchor.y - kept[1]) / kept[3];
    return this.isRotated ? { x: y, y: 1 - x } : { x, y };
  }

  /** Writes `kept` as the shaders read it: with a negative width if it is rotated. */
  writeKept(target: Float32Array, at: number): void {
    target.set(this.kept, at);
    if (this.isRotated) target[at + 2] *= -1;
  }
}
