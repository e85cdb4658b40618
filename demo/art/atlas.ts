import { CanvasTexture, NearestFilter, SRGBColorSpace, type Texture } from 'three';
import { Pixels } from './Pixels';

/** The options that show one picture, for a `SpriteMesh` and for `SpriteBatch.addSprite` alike. */
export interface Art {
  map: Texture;
  frame: [number, number, number, number];
  anchor: [number, number];
}

const SHEET_SIZE = 1024;

function paste(texture: CanvasTexture, picture: Pixels, x: number, y: number): void {
  texture.image.getContext('2d')?.putImageData(new ImageData(picture.data, picture.width), x, y);
  texture.needsUpdate = true;
}

/** A texture of its own for one picture, with hard pixels. */
export function toTexture(picture: Pixels): CanvasTexture {
  const canvas = Object.assign(document.createElement('canvas'), { width: picture.width, height: picture.height });
  const texture = new CanvasTexture(canvas);
  texture.colorSpace = SRGBColorSpace;
  texture.magFilter = texture.minFilter = NearestFilter;
  texture.generateMipmaps = false;
  paste(texture, picture, 0, 0);
  return texture;
}

/** The sprite sheet that all of a page's art shares, filled shelf by shelf. */
export const sheet = toTexture(new Pixels(SHEET_SIZE, SHEET_SIZE));
const shelf = { x: 0, y: 0, height: 0 };

/** Packs a picture into the sheet. Its anchor is the middle of the line on which it stands. */
export function pack(picture: Pixels): Art {
  const { width, height, below } = picture;
  if (shelf.x + width > SHEET_SIZE) Object.assign(shelf, { x: 0, y: shelf.y + shelf.height, height: 0 });
  if (shelf.y + height > SHEET_SIZE) throw new Error(`A ${width}x${height} picture does not fit the sprite sheet.`);
  const { x, y } = shelf;
  paste(sheet, picture, x, y);
  shelf.x += width;
  shelf.height = Math.max(shelf.height, height);
  return { map: sheet, frame: [x, y, width, height], anchor: [Math.floor(width / 2) / width, below / height] };
}
