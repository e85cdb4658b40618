import { Color } from 'three';
import { HARD, type Picture, SOFT } from './Picture.js';

const scratches: Sprite[] = [];

/** Scratch space must not keep alive a texture that the game has dropped. */
export function clearScratches(): void {
  for (let i = 0; i < scratches.length; i++) scratches[i].picture = null;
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

  hardness(alphaMode: unknown): number {
    if (alphaMode === 'masked') return HARD;
    if (alphaMode === 'blended' || this.opacity < 1) return SOFT;
    return this.picture ? this.picture.hardness(this.frame) : HARD;
  }
}

/** The least alpha that shows in an 8-bit picture. */
export const FAINTEST = 0.002;

export const cutoffOf = (alphaMode: unknown, alphaTest: number): number =>
  alphaMode === 'masked' ? Math.max(alphaTest, FAINTEST) : 0;

export const isVisibleAlpha = (alpha: number, cutoff: number): boolean => alpha >= (cutoff || FAINTEST);
