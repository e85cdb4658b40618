/** `[r, g, b]` of a picture `{ width, height, data }`, counted from its top left. */
export const pixelAt = ({ width, data }, x, y) => [...data.subarray(4 * (y * width + x), 4 * (y * width + x) + 3)];

/**
 * Counts the pixels that differ by more than `tolerance` in a channel, leaving out those that `expected` is unsure of.
 * The `difference` picture shows them in red.
 */
export function comparePictures(expected, actual, tolerance = 3) {
  const { width, height } = expected;
  if (actual.width !== width || actual.height !== height) {
    throw new Error(`Expected a ${width}x${height} picture, but got ${actual.width}x${actual.height}.`);
  }
  const difference = { width, height, data: new Uint8ClampedArray(expected.data.length) };
  const result = { wrong: 0, unsure: 0, first: null, difference };
  const differs = (index) => Math.abs(expected.data[index] - actual.data[index]) > tolerance;
  for (let pixel = 0, start = 0; pixel < width * height; pixel++, start += 4) {
    const unsure = expected.unsure?.[pixel];
    const wrong = !unsure && (differs(start) || differs(start + 1) || differs(start + 2));
    difference.data.fill(expected.data[start + 1] / 3, start, start + 3)[start + 3] = 255;
    if (unsure) result.unsure++;
    if (!wrong) continue;
    const [x, y] = [pixel % width, Math.floor(pixel / width)];
    difference.data.set([255, 0, 0], start);
    result.wrong++;
    result.first ??= { x, y, expected: pixelAt(expected, x, y), actual: pixelAt(actual, x, y) };
  }
  return result;
}
