const decoded = new WeakMap();

function bytesOf(image) {
  if (image.data) return image.data;
  const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
  context.drawImage(image, 0, 0);
  return context.getImageData(0, 0, image.width, image.height).data;
}

/** Returns `(x, y) => [r, g, b, a]`, each 0 to 1, counted from the top left of the picture that a plain mesh shows. */
export function texelReader(texture) {
  const { image, version } = texture;
  if (decoded.get(image)?.version !== version) decoded.set(image, { version, bytes: bytesOf(image) });
  const { bytes } = decoded.get(image);
  return (x, y) => {
    const start = 4 * ((texture.flipY ? y : image.height - 1 - y) * image.width + x);
    return [bytes[start] / 255, bytes[start + 1] / 255, bytes[start + 2] / 255, bytes[start + 3] / 255];
  };
}

export const toLinear = (value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);

export const toSrgb = (value) => (value <= 0.0031308 ? value * 12.92 : 1.055 * value ** (1 / 2.4) - 0.055);
