// Pixel art as data textures, which need no DOM.
import { DataTexture, SRGBColorSpace } from 'three';

export const RED = 0xff0000;
export const GREEN = 0x00ff00;
export const BLUE = 0x0000ff;
export const YELLOW = 0xffff00;
export const MAGENTA = 0xff00ff;
export const CYAN = 0x00ffff;

/** `[r, g, b]`, each 0 to 255. */
export const rgb = (hex) => [hex >> 16, (hex >> 8) & 255, hex & 255];

/** `texelAt(x, y)`, from the top left, returns a hex colour, `[hex, alpha]` or null for a clear texel. */
export function drawTexture(width, height, texelAt, { flipY = false } = {}) {
  const data = new Uint8Array(4 * width * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const [hex, alpha = 1] = [texelAt(x, y) ?? [0, 0]].flat();
      data.set([...rgb(hex), Math.round(255 * alpha)], 4 * ((flipY ? y : height - 1 - y) * width + x));
    }
  }
  return Object.assign(new DataTexture(data, width, height), { colorSpace: SRGBColorSpace, flipY, needsUpdate: true });
}

export const solidTexture = (width, height, color, alpha = 1) => drawTexture(width, height, () => [color, alpha]);

/**
 * The texels of a figure with cut corners, a hole and an off-centre mark, so that any flip or shift shows.
 * Its last two rows are padding. A soft figure has a see-through rim.
 */
export function figure(width, height, color, { soft = false, mark = color ^ 0x808080 } = {}) {
  return (x, y) => {
    const fromEdge = Math.min(x, y, width - 1 - x, height - 3 - y);
    if (fromEdge < 0 || x + y < 4 || (x >> 1 === 2 && y >> 1 === 3)) return null;
    const alpha = soft ? ([0.25, 0.6, 0.85][fromEdge] ?? 1) : 1;
    return [x > width / 2 && y < height / 3 ? mark : color, alpha];
  };
}

export const figureTexture = (width, height, color, options) =>
  drawTexture(width, height, figure(width, height, color, options), options);

/** Figures side by side with no gutter, under a strip that no frame holds. Returns `{ map, frames }`. */
export function figureAtlas(width, height, colors, options) {
  const figures = colors.map((color) => figure(width, height, color, options));
  const texelAt = (x, y) => (y < 2 ? MAGENTA : figures[Math.floor(x / width)](x % width, y - 2));
  return {
    map: drawTexture(width * colors.length, height + 2, texelAt, options),
    frames: colors.map((_, index) => [index * width, 2, width, height]),
  };
}
