import { LinearFilter, NearestFilter, type Texture, Vector2 } from 'three';
import { readAlpha } from './readAlpha.js';

/** Whether an alpha test draws a frame exactly as blending would. The higher class wins in a mix. */
export const HARD = 0;
export const HARD_IF_MAGNIFIED = 1;
export const SOFT = 2;

/** Reading an image back costs far more than blending it, so a redrawn one is blended until it has rested this long. */
const REST_MS = 1000;
/** A frame that scrolls has no end of corners, so only this many are remembered. */
const MOST_FRAMES = 65536;

interface Image {
  width?: number;
  height?: number;
  naturalWidth?: number;
  naturalHeight?: number;
  videoWidth?: number;
  videoHeight?: number;
  displayWidth?: number;
  displayHeight?: number;
  complete?: boolean;
  src?: string;
  close?: unknown;
}

/** The alpha of one image, shared by the textures that show it. */
interface Reading {
  content: unknown;
  source: object;
  alpha: Uint8Array | null;
  least: number;
  partial: boolean;
  /** Frames that were scanned for partial alpha: by corner, then by size. */
  frames: Map<number, Map<number, boolean>>;
}

const pictures = new WeakMap<Texture, Picture>();
const readings = new WeakMap<object, Reading>();
const uv = new Vector2();

/** Whether a texture has an offset, a repeat or a rotation. */
export const isTransformed = ({ matrix: { elements: m } }: Texture): boolean =>
  !(m[0] === 1 && m[4] === 1 && !m[1] && !m[3] && !m[6] && !m[7]);

/** The two renderers read some of a texture's settings differently. */
export const lastRenderer = { isWebGPU: false, hasWebGPUBackend: false };

/** What is known of a texture as a plain mesh shows it. Coordinates are pixels from the top left of that picture. */
export class Picture {
  /** 0 while the image is loading. */
  width = 0;
  height = 0;
  /** Rises when anything here changes. */
  version = 0;
  transformed = false;
  mipmapped = false;
  /** Its texels are never mixed, so no sample can reach a neighbouring frame. */
  isNearest = false;
  /** The choice of a mipmap or a filter depends on how much it is shrunk. */
  needsGradients = false;
  /** Its colours reach the shader multiplied by alpha. */
  isPremultiplied = false;
  private image: Image | null = null;
  private content: unknown = null;
  private sourceVersion = -1;
  private settings = -1;
  private upright = true;
  /** When it was last redrawn; `null` once it has rested. */
  private redrawnAt: number | null = null;
  private reading: Reading | null = null;

  readonly isVideo: boolean;

  private constructor(readonly texture: Texture) {
    this.isVideo = 'isVideoTexture' in texture;
  }

  static of(texture: Texture): Picture {
    let picture = pictures.get(texture);
    if (!picture) {
      picture = new Picture(texture);
      pictures.set(texture, picture);
    }
    return picture.refresh();
  }

  refresh(): this {
    const { texture, isVideo } = this;
    const image = texture.image as Image | null;
    const loaded = image && image.complete !== false;
    // A closed ImageBitmap loses its size, but its upload lives on.
    const kept = image === this.image && image?.close;
    let width = kept ? this.width : 0;
    let height = kept ? this.height : 0;
    if (loaded) {
      // An element's `width` is its size on the page.
      width = (image.naturalWidth ?? image.videoWidth ?? image.displayWidth ?? image.width) || width;
      height = (image.naturalHeight ?? image.videoHeight ?? image.displayHeight ?? image.height) || height;
    }
    if (!(width > 0 && height > 0)) width = height = 0;
    const isBitmap = typeof ImageBitmap !== 'undefined' && image instanceof ImageBitmap;
    // Cloning a texture raises the version too, but a bitmap or a file cannot have changed.
    const { version } = texture.source;
    const isCurrent = version === this.sourceVersion && image === this.image && width === this.width;
    const content = isCurrent ? this.content : isBitmap ? image : (!isVideo && image?.src) || version;
    // WebGL ignores `flipY` on an ImageBitmap.
    const upright = texture.flipY && (lastRenderer.isWebGPU || !isBitmap);
    if (texture.matrixAutoUpdate) texture.updateMatrix();
    const transformed = isTransformed(texture);
    // WebGPU uploads an array as it is, and WebGL a bitmap.
    const isAsItIs = lastRenderer.hasWebGPUBackend ? !!image && 'data' in image : isBitmap;
    this.isPremultiplied = texture.premultiplyAlpha && !isAsItIs;
    const settings =
      (texture.minFilter * 2048 + texture.magFilter) * 8 + +this.isPremultiplied * 4 + +upright * 2 + +transformed;

    if (isBitmap && !width && image !== this.image) {
      const name = texture.name || `Texture ${texture.id}`;
      console.warn(`three-sprite-sort: "${name}" has an ImageBitmap that was closed. Make its sprites before that.`);
    }

    const resized = width !== this.width || height !== this.height;
    const redrawn = content !== this.content || image !== this.image;
    if (resized || redrawn) this.reading = null;
    const wasChanging = this.redrawnAt !== null;
    if (redrawn && this.width > 0) this.redrawnAt = performance.now();
    else if (this.redrawnAt !== null && performance.now() - this.redrawnAt > REST_MS) this.redrawnAt = null;
    if (resized || settings !== this.settings || wasChanging !== (this.redrawnAt !== null)) this.version++;
    this.image = image;
    this.content = content;
    this.sourceVersion = version;
    this.settings = settings;
    this.width = width;
    this.height = height;
    this.upright = upright;
    this.transformed = transformed;
    const { minFilter, magFilter, generateMipmaps } = texture;
    // WebGPU uses the mipmaps that a texture has whenever it filters at all.
    const hasSpare =
      lastRenderer.isWebGPU && generateMipmaps && (minFilter === LinearFilter || magFilter === LinearFilter);
    this.mipmapped = hasSpare || (minFilter !== NearestFilter && minFilter !== LinearFilter);
    this.isNearest = minFilter === NearestFilter && magFilter === NearestFilter;
    this.needsGradients = this.mipmapped || minFilter !== magFilter;
    return this;
  }

  get mayHavePartialAlpha(): boolean {
    return this.isVideo || this.redrawnAt !== null || this.read().partial || !this.read().alpha;
  }

  holds(frame: ArrayLike<number>): boolean {
    return frame[0] + frame[2] <= this.width + 1e-6 && frame[1] + frame[3] <= this.height + 1e-6;
  }

  /** From 0 to 1, after the texture's transform and wrapping. A texture that cannot be read counts as opaque. */
  alphaAt(x: number, y: number): number {
    const { width, height, texture } = this;
    if (this.transformed || x < 0 || y < 0 || x >= width || y >= height) {
      texture.transformUv(uv.set(x / width, 1 - y / height));
      [x, y] = [uv.x * width, (texture.flipY ? uv.y : 1 - uv.y) * height];
    }
    const row = Math.max(0, Math.min(height - 1, Math.floor(y)));
    const column = Math.max(0, Math.min(width - 1, Math.floor(x)));
    return (this.read().alpha?.[(this.upright ? row : height - 1 - row) * width + column] ?? 255) / 255;
  }

  hardness(frame: ArrayLike<number>): number {
    if (this.isVideo || this.redrawnAt !== null) return SOFT;
    const { texture } = this;
    const reading = this.read();
    if (reading.least === 255) return HARD;
    if (!reading.alpha || texture.magFilter !== NearestFilter) return SOFT;
    if (reading.partial && (this.transformed || this.hasPartialAlpha(reading, frame))) return SOFT;
    return texture.minFilter === NearestFilter ? HARD : this.transformed ? SOFT : HARD_IF_MAGNIFIED;
  }

  /** Calls back with each pixel of a frame until it returns true. */
  some(frame: ArrayLike<number>, test: (alpha: number, x: number, y: number) => unknown): boolean {
    const { width, height } = this;
    const { alpha } = this.read();
    const right = Math.min(width, frame[0] + frame[2]);
    for (let y = Math.floor(frame[1]); y < Math.min(height, frame[1] + frame[3]); y++) {
      const row = (this.upright ? y : height - 1 - y) * width;
      for (let x = Math.floor(frame[0]); x < right; x++) if (test(alpha ? alpha[row + x] : 255, x, y)) return true;
    }
    return false;
  }

  private hasPartialAlpha(reading: Reading, frame: ArrayLike<number>): boolean {
    const corner = (frame[0] * 16384 + frame[1]) * 2 + +this.upright;
    const size = frame[2] * 16384 + frame[3];
    let partial = reading.frames.get(corner)?.get(size);
    if (partial === undefined) {
      partial = this.some(frame, (alpha) => alpha % 255);
      if (reading.frames.size > MOST_FRAMES) reading.frames.clear();
      reading.frames.set(corner, (reading.frames.get(corner) ?? new Map()).set(size, partial));
    }
    return partial;
  }

  private read(): Reading {
    if (this.reading) return this.reading;
    const image = this.image ?? {};
    const { content } = this;
    const { source } = this.texture;
    let reading = readings.get(image);
    // A canvas may be redrawn for another texture, whose source counts its own versions.
    const isShared = reading?.source === source || typeof content !== 'number';
    if (!reading || !isShared || reading.content !== content || reading.alpha?.length !== this.width * this.height) {
      const alpha = this.width ? readAlpha(this.texture, this.width, this.height) : null;
      let least = alpha ? 255 : 0;
      let partial = false;
      for (let i = 0; alpha && i < alpha.length && !partial; i++) {
        least = Math.min(least, alpha[i]);
        partial = alpha[i] % 255 > 0;
      }
      reading = { content, source, alpha, least, partial, frames: new Map() };
      readings.set(image, reading);
    }
    this.reading = reading;
    return reading;
  }
}
