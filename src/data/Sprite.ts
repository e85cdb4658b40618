import { Color, NormalBlending, Vector4 } from 'three';
import type { Effect } from './Effect.js';
import type { Packing } from './Packing.js';
import { HARD, type Picture, SOFT } from './Picture.js';

const scratches: Sprite[] = [];

/** Scratch space must not keep alive a texture that the game has dropped. */
export function clearScratches(): void {
  for (let i = 0; i < scratches.length; i++) scratches[i].picture = scratches[i].effect = null;
}

/** One sprite's look, whether it comes from a `SpriteMesh` or a batch. Each is a module's scratch space. */
export class Sprite {
  /** `null` for a solid colour. */
  picture: Picture | null = null;
  readonly frame = new Float64Array(4);
  anchorX = 0;
  anchorY = 0;
  /** The quad's edges in its owner's XY plane, flips included: `u` along the frame's width, `v` up its height. */
  ux = 0;
  uy = 0;
  vx = 0;
  vy = 0;
  readonly color = new Color();
  opacity = 1;
  /** The alpha test of `'masked'`; 0 in the other modes. */
  cutoff = 0;
  blending: number = NormalBlending;
  billboard = false;
  /** What is added to its colour, and as w the share of that which is taken away. */
  readonly flash = new Vector4(0, 0, 0, 0);
  effect: Effect | null = null;
  readonly effectData = new Vector4(0, 0, 0, 0);
  /** Set where `frame`, the anchor and the edges are those of a quad of the sheet, and not of the whole picture. */
  packing: Packing | null = null;
  /** The opacity of the picture that it is a part of, and the width of the line round that. */
  fade = 1;
  lineWidth = 0;

  constructor() {
    scratches.push(this);
  }

  /** Takes the frame, or the whole image if there is none. Returns false while the image is loading. */
  setFrame(picture: Picture | null, frame: ArrayLike<number> | null | undefined): boolean {
    const own = this.frame;
    this.picture = picture;
    own[0] = frame ? frame[0] : 0;
    own[1] = frame ? frame[1] : 0;
    own[2] = frame ? frame[2] : picture ? picture.width : 1;
    own[3] = frame ? frame[3] : picture ? picture.height : 1;
    return !picture || picture.width > 0;
  }

  clearLooks(): void {
    this.blending = NormalBlending;
    this.flash.set(0, 0, 0, 0);
    this.effect = this.packing = null;
    this.billboard = false;
    this.fade = 1;
    this.lineWidth = 0;
  }

  /** Turns an anchor and edges that are those of an untrimmed picture into those of its quad in the sheet. */
  pack(packing: Packing): void {
    const { kept, isRotated } = packing;
    const { x, y } = packing.anchorInQuad({ x: this.anchorX, y: this.anchorY });
    const [ux, uy, vx, vy] = [this.ux * kept[2], this.uy * kept[2], this.vx * kept[3], this.vy * kept[3]];
    this.packing = packing;
    this.frame.set(packing.rectangle);
    this.anchorX = x;
    this.anchorY = y;
    this.ux = isRotated ? vx : ux;
    this.uy = isRotated ? vy : uy;
    this.vx = isRotated ? -ux : vx;
    this.vy = isRotated ? -uy : vy;
  }

  hardness(alphaMode: unknown): number {
    if (this.blending !== NormalBlending || this.fade < 1) return SOFT;
    if (alphaMode === 'masked') return HARD;
    if (alphaMode === 'blended' || this.opacity < 1 || this.effect?.fragment) return SOFT;
    return this.picture ? this.picture.hardness(this.frame) : HARD;
  }
}

const WHITE = new Color();

/** Has a flash mix what it gives so far towards a colour, by default white. */
export function addFlash(flash: Vector4, { r, g, b }: Color = WHITE, amount = 0): void {
  const rest = 1 - amount;
  flash.set(
    flash.x * rest + r * amount,
    flash.y * rest + g * amount,
    flash.z * rest + b * amount,
    flash.w * rest + amount,
  );
}

/** The least alpha that shows in an 8-bit picture. */
export const FAINTEST = 0.002;

export const cutoffOf = (alphaMode: unknown, alphaTest: number): number =>
  alphaMode === 'masked' ? Math.max(alphaTest, FAINTEST) : 0;

export const isVisibleAlpha = (alpha: number, cutoff: number): boolean => alpha >= (cutoff || FAINTEST);
