import { Box3, Vector3 } from 'three';
import { optionsOf } from './options.js';
import { quadOf, shaderOf } from './quads.js';
import { snap, toVector3, worldMatrixOf, worldPositionOf } from './space.js';
import { isInside } from './tree.js';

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
  // Scenes note an edited geometry in `userData`. It counts as any mesh's does.
  const hasAnchor = object.type === 'SpriteMesh' && !object.userData.hasOwnGeometry;
  if (mode === 'auto' && hasAnchor && optionsOf(object).anchor.y < 0.5) return [worldPositionOf(object)];
  const quad = quadOf({ object }, view);
  if (mode === 'opaque-bounds') return opaquePoints(quad);
  return [quad.corner(0, 0), quad.corner(1, 0), quad.corner(0, 1), quad.corner(1, 1)];
}

const isNear = (a, b, size) => Math.abs(a - b) <= 1e-6 * size;
const boxIn = (node, points) => {
  const inverse = worldMatrixOf(node).invert();
  return new Box3().setFromPoints(points.map((point) => point.clone().applyMatrix4(inverse)));
};

/** The world point of the first pivot, from `frame` up to the actor, that a box in the frame's space stands on. */
function pivotUnder(box, frame, actor) {
  const corners = cornersOf(box).map((corner) => corner.applyMatrix4(worldMatrixOf(frame)));
  for (let node = frame; node !== actor.parent; node = node.parent) {
    const { min, max } = boxIn(node, corners);
    const pivot = node.pivot?.clone() ?? new Vector3();
    if (isNear(min.y, pivot.y, Math.max(max.y - min.y, 1e-3))) return pivot.applyMatrix4(worldMatrixOf(node));
  }
}

function middleOfLowest(points, up) {
  const heights = points.map((point) => point.dot(up));
  const [least, most] = [Math.min(...heights), Math.max(...heights)];
  const lowest = points.filter((_, index) => isNear(heights[index], least, most - least + 1e-3));
  return lowest.reduce((sum, point) => sum.add(point), new Vector3()).divideScalar(lowest.length);
}

/** A billboard that stands on its anchor is only that point, whichever way it faces. */
const hangs = (part, mode, view) =>
  Boolean(part.isSprite || (optionsOf(part).billboard && extentOf(part, mode, view).length > 1));

/**
 * The middle of the bounds' low end. The bounds are a box in the space of the innermost node that holds them all.
 * `onGround`, it is a point of that box.
 */
function baseOf(actor, drawables, mode, up, view, onGround) {
  let frame = drawables[0];
  while (!drawables.every((each) => isInside(each, frame))) frame = frame.parent;
  const [billboards, solids] = [true, false].map((is) => drawables.filter((each) => hangs(each, mode, view) === is));
  const box = boxIn(frame, [
    ...solids.flatMap((each) => extentOf(each, mode, view)),
    ...billboards.map(worldPositionOf),
  ]);
  const matrix = worldMatrixOf(frame);
  const pivot = mode === 'auto' && up.dot(view.up) > 0 && pivotUnder(box, frame, actor);
  const ends = solids.length === 0 ? [] : pivot ? [pivot] : cornersOf(box).map((corner) => corner.applyMatrix4(matrix));
  const centre = box.getCenter(new Vector3()).applyMatrix4(matrix);
  if (onGround) return pivot || (ends.length > 0 ? middleOfLowest(ends, up) : centre);
  const lows = [...ends, ...billboards.flatMap((each) => extentOf(each, mode, view))];
  return centre.addScaledVector(up, Math.min(...lows.map((point) => point.dot(up))) - centre.dot(up));
}

/** The world point that an actor sorts by. `measured` are the drawables that count towards its bounds. */
export function originOf({ actor, option, sortOrigin, visualRoot, measured }, view) {
  const given = option('originMode') ?? 'auto';
  const mode = given === 'explicit' ? 'auto' : given;
  const offset = toVector3(option('sortOffset') ?? [0, 0, 0]);
  const position = worldPositionOf(actor);
  if (sortOrigin && mode === 'auto') return worldPositionOf(sortOrigin).add(offset);
  const drawables = mode === 'target-bounds' ? [option('targetPrimitive') ?? measured[0]].filter(Boolean) : measured;
  if (mode === 'actor' || drawables.length === 0) return position.add(offset);
  const up = toVector3(option('boundsBaseAxis') ?? view.up).normalize();
  const onGround = view.isTilted && !option('sortAxis');
  const base = baseOf(actor, drawables, mode, up, view, onGround);
  if (visualRoot === actor) return base.add(offset);
  // A jump does not count: in 'auto' nothing above the actor's position does, and else what the visual root adds there.
  const height = base.clone().sub(position).dot(up);
  const jump =
    mode === 'auto' ? base.clone().sub(position) : worldPositionOf(visualRoot).sub(worldPositionOf(visualRoot.parent));
  const excess = Math.min(height, jump.dot(up));
  if (excess > 1e-9) base.addScaledVector(onGround ? jump.divideScalar(jump.dot(up)) : up, -excess);
  return base.add(offset);
}

/** The larger value is in front. */
export function sortValueOf(point, option, view) {
  const down = view.up.clone().negate();
  const axis = option('sortAxis')
    ? toVector3(option('sortAxis'))
    : view.isTilted
      ? down.projectOnPlane(view.lift)
      : down;
  return snap(point.dot(axis)) * (option('invertSort') ? -1 : 1);
}
