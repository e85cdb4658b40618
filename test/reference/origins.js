import { Box3, Vector3 } from 'three';
import { optionsOf } from './options.js';
import { quadOf, shaderOf } from './quads.js';
import { snap, toVector3, worldMatrixOf, worldPositionOf } from './space.js';

const cornersOf = ({ min, max }) =>
  [min.x, max.x].flatMap((x) => [min.y, max.y].flatMap((y) => [min.z, max.z].map((z) => new Vector3(x, y, z))));

function opaquePoints(quad) {
  const [, , width, height] = quad.frame;
  const shade = shaderOf({ ...quad, opacity: 1 });
  const points = [];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (!shade(x, y)) continue;
      points.push(quad.corner(x / width, 1 - y / height), quad.corner((x + 1) / width, 1 - (y + 1) / height));
    }
  }
  return points;
}

function extentOf(object, mode, view) {
  if (mode === 'auto' && object.type === 'SpriteMesh' && optionsOf(object).anchor.y < 0.5)
    return [worldPositionOf(object)];
  const quad = quadOf({ object }, view);
  if (mode === 'opaque-bounds') return opaquePoints(quad);
  return [quad.corner(0, 0), quad.corner(1, 0), quad.corner(0, 1), quad.corner(1, 1)];
}

/** The middle of the bounds' low end. The bounds are a box in the actor's space. */
function baseOf(actor, points, up) {
  const matrix = worldMatrixOf(actor);
  const inverse = matrix.clone().invert();
  const box = new Box3().setFromPoints(points.map((point) => point.applyMatrix4(inverse)));
  const low = Math.min(...cornersOf(box).map((corner) => corner.applyMatrix4(matrix).dot(up)));
  const centre = box.getCenter(new Vector3()).applyMatrix4(matrix);
  return centre.addScaledVector(up, low - centre.dot(up));
}

/** The world point that an actor sorts by. `measured` are the drawables that count towards its bounds. */
export function originOf({ actor, option, sortOrigin, measured }, view) {
  const mode = option('originMode') ?? 'auto';
  const offset = toVector3(option('sortOffset') ?? [0, 0, 0]);
  if (sortOrigin && (mode === 'auto' || mode === 'explicit')) return worldPositionOf(sortOrigin).add(offset);
  const drawables = mode === 'target-bounds' ? [option('targetPrimitive') ?? measured[0]].filter(Boolean) : measured;
  const points =
    mode === 'actor' ? [] : drawables.flatMap((each) => extentOf(each, mode === 'explicit' ? 'auto' : mode, view));
  if (points.length === 0) return worldPositionOf(actor).add(offset);
  return baseOf(actor, points, toVector3(option('boundsBaseAxis') ?? view.up).normalize()).add(offset);
}

/** The point of a footprint in the screen column at `ndcX`, held constant past the line's ends. */
export function footprintPointAt(actor, footprint, view, ndcX) {
  const matrix = worldMatrixOf(actor);
  const line = footprint
    .map((point) => toVector3(point).applyMatrix4(matrix))
    .map((point) => ({ point, x: view.project(point).x }))
    .sort((a, b) => a.x - b.x);
  const next = line.findIndex(({ x }) => x > ndcX);
  if (next <= 0) return line.at(next).point;
  const [from, to] = [line[next - 1], line[next]];
  return from.point.lerp(to.point, (ndcX - from.x) / (to.x - from.x));
}

/** The larger value is in front. */
export function sortValueOf(point, option, view) {
  const axis = option('sortAxis') ? toVector3(option('sortAxis')) : view.up.clone().negate();
  return snap(point.dot(axis)) * (option('invertSort') ? -1 : 1);
}
