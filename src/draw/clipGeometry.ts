import { BufferAttribute, type BufferGeometry } from 'three';

/** A point of a triangle, as the weights of its corners. */
type Weights = number[];

/** Keeps the part of a convex polygon where `distance` is not negative. */
function clip(polygon: Weights[], distance: (point: Weights) => number): Weights[] {
  return polygon.flatMap((from, i) => {
    const to = polygon[(i + 1) % polygon.length];
    const [start, end] = [distance(from), distance(to)];
    const kept = start >= 0 ? [from] : [];
    if (start * end < 0) kept.push(from.map((weight, k) => weight + ((to[k] - weight) * start) / (start - end)));
    return kept;
  });
}

/** Fills `target` with the part of `source` where `a * x + b * y + c * z` lies between `least` and `most`. */
export function clipGeometry(source: BufferGeometry, target: BufferGeometry, [a, b, c, least, most]: number[]): void {
  const { index, attributes } = source;
  const { position } = attributes;
  const points: [number[], Weights][] = [];
  for (let first = 0; first + 2 < (index ?? position).count; first += 3) {
    const corners = [0, 1, 2].map((k) => index?.getX(first + k) ?? first + k);
    const values = corners.map((i) => a * position.getX(i) + b * position.getY(i) + c * position.getZ(i));
    const valueAt = (point: Weights): number => point[0] * values[0] + point[1] * values[1] + point[2] * values[2];
    const whole = corners.map((_, k) => [0, 1, 2].map((other) => +(other === k)));
    const polygon = clip(
      clip(whole, (point) => valueAt(point) - least),
      (point) => most - valueAt(point),
    );
    for (let k = 2; k < polygon.length; k++) for (const at of [0, k - 1, k]) points.push([corners, polygon[at]]);
  }
  target.dispose();
  for (const [name, attribute] of Object.entries(attributes)) {
    const { itemSize } = attribute;
    const array = Float32Array.from({ length: points.length * itemSize }, (_, i) => {
      const [corners, weights] = points[Math.floor(i / itemSize)];
      return corners.reduce((sum, corner, k) => sum + weights[k] * attribute.getComponent(corner, i % itemSize), 0);
    });
    target.setAttribute(name, new BufferAttribute(array, itemSize));
  }
}
