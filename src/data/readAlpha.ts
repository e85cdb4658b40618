import { DataUtils, HalfFloatType, RedFormat, RGBAFormat, RGBFormat, RGFormat, type Texture } from 'three';

/** Rows read from a canvas at a time, which bounds the memory that a large sheet needs. */
const BAND = 512;
const OPAQUE_FORMATS: number[] = [RedFormat, RGFormat, RGBFormat];

function fromData(texture: Texture, data: ArrayLike<number>, alpha: Uint8Array): Uint8Array | null {
  if (OPAQUE_FORMATS.includes(texture.format)) return alpha.fill(255);
  if (texture.format !== RGBAFormat || data.length < alpha.length * 4) return null;
  const isHalf = texture.type === HalfFloatType;
  const scale = isHalf || data instanceof Float32Array ? 255 : data instanceof Uint16Array ? 255 / 65535 : 1;
  for (let i = 0; i < alpha.length; i++) {
    const value = (isHalf ? DataUtils.fromHalfFloat(data[i * 4 + 3]) : data[i * 4 + 3]) * scale;
    alpha[i] = value >= 255 ? 255 : value > 0 ? Math.max(1, value) : 0;
  }
  return alpha;
}

/** Browsers that resist fingerprinting answer a read with noise. Null until the first read. */
export const canvasReads = { areNoise: null as boolean | null };

function readsNoise(): boolean {
  const context = new OffscreenCanvas(16, 1).getContext('2d') as OffscreenCanvasRenderingContext2D;
  context.fillRect(0, 0, 8, 1);
  return context
    .getImageData(0, 0, 16, 1)
    .data.some((value, i) => i % 4 === 3 && Math.abs(value - (i < 32 ? 255 : 0)) > 1);
}

/** A texture's alpha, a byte a pixel from the image's first row; `null` where only the GPU knows it. */
export function readAlpha(texture: Texture, width: number, height: number): Uint8Array | null {
  if (texture.isRenderTargetTexture || 'isCompressedTexture' in texture) return null;
  const image = texture.image as CanvasImageSource & { data?: ArrayLike<number> };
  if (image.data && !(image.data.length >= width * height)) return null;
  const alpha = new Uint8Array(width * height);
  if (image.data) return fromData(texture, image.data, alpha);
  try {
    canvasReads.areNoise ??= readsNoise();
    if (canvasReads.areNoise) return null;
    const canvas = new OffscreenCanvas(width, Math.min(height, BAND));
    const context = canvas.getContext('2d', { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;
    context.globalCompositeOperation = 'copy';
    for (let top = 0; top < height; top += BAND) {
      context.drawImage(image, 0, -top, width, height);
      const { data } = context.getImageData(0, 0, width, Math.min(BAND, height - top));
      for (let from = 3, to = top * width; from < data.length; from += 4) alpha[to++] = data[from];
    }
    return alpha;
  } catch {
    // No canvas here, or an image that it may not read. Blending is right for any alpha.
    return null;
  }
}
