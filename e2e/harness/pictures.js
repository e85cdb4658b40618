// A picture is `{ width, height, data }`, RGBA from the top left.

/** Reads an image, or a canvas in the same task as it was drawn. */
export function readPicture(source) {
  const context = new OffscreenCanvas(source.width, source.height).getContext('2d', { willReadFrequently: true });
  context.drawImage(source, 0, 0);
  const { width, height, data } = context.getImageData(0, 0, source.width, source.height);
  return { width, height, data };
}

export function toPng({ width, height, data }) {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  canvas.getContext('2d').putImageData(new ImageData(data, width, height), 0, 0);
  return canvas.toDataURL();
}
