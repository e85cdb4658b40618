// Fits the meshes that three.js draws into the levels, whatever their shape and whatever their materials do.
import { NONE } from '../data/growth.js';
import { ACROSS, Row, THROUGH, UP } from '../list/DrawList.js';
import { BOTTOM, Draw, LEFT, RIGHT, type Sequence, TOP } from '../list/Sequence.js';

/** Presses a mesh flat, and yet leaves its matrix an inverse for the normals. */
export const FLAT = 2 ** -20;
/** The most steps that a see-through or deformed model takes when it is pressed: a thousand depths for its own faces. */
const MODEL_STEPS = 256;
const EDGES = [ACROSS, UP, THROUGH];

/** An actor's 3D meshes, and the flat ones inside them such as windows. They keep their self-occlusion. */
interface Model {
  places: number[];
  far: number;
  front: number;
  flags: number;
}

/** Half the extent of a place's box along a direction of view space. */
function halfExtent(sequence: Sequence, place: number, x: number, y: number, z: number): number {
  const { xAxis, yAxis, zAxis } = sequence.view;
  const row = sequence.row[place];
  let extent = 0;
  for (const edge of EDGES) {
    const across = x && x * sequence.edgeAlong(row, edge, xAxis);
    const up = y && y * sequence.edgeAlong(row, edge, yAxis);
    extent += Math.abs(across + up + (z && z * sequence.edgeAlong(row, edge, zAxis)));
  }
  return extent / 2;
}

/** Whether one edge of a place's box has no length. Rotating a plane's geometry leaves float dust along its normal. */
function isPlane(sequence: Sequence, place: number): boolean {
  const { xAxis, yAxis, zAxis, step } = sequence.view;
  const lengthOf = (edge: number): number =>
    Math.hypot(...[xAxis, yAxis, zAxis].map((axis) => sequence.edgeAlong(sequence.row[place], edge, axis)));
  return EDGES.some((edge) => lengthOf(edge) < step / 2);
}

/** Writes `draw`, `base` and `squash` for each mesh, and for models also `floor`, `thickness` and `leader`. */
export function fitMeshes(sequence: Sequence): void {
  const { view, draw, base, squash, leader, x, y, z, backToFront } = sequence;
  const { entry } = sequence.list.rows;
  const models = new Map<number, Model>();
  const keyAt = (place: number): number => entry[sequence.row[place]] + (sequence.piece[place] + 1) * 2 ** 26;
  for (let place = 0; place < sequence.count; place++) {
    const flags = sequence.flags[place];
    if (!(flags & Row.MESH) || draw[place] === Draw.GHOST) continue;
    const half = halfExtent(sequence, place, -view.slopeX, -view.slopeY, 1);
    const isLevel = half < view.step / 4;
    base[place] = view.levelAt(x[place], y[place], z[place]);
    leader[place] = NONE;
    // Pressing turns a mesh's normals, so a lit one keeps its shape. In a tilted view its shader stands it upright.
    const canPress = !(flags & (Row.LIT | Row.BILLBOARD));
    const isFlat =
      isLevel || (flags & Row.DEPTHLESS && canPress) || ((canPress || view.tilted) && isPlane(sequence, place));
    if (isFlat || flags & Row.BILLBOARD) {
      const isLying = view.tilted && halfExtent(sequence, place, -view.groundX, -view.groundY, 1) < view.step;
      const isPressed = isLevel
        ? flags & Row.DEFORMS && !(flags & Row.BILLBOARD)
        : (canPress || view.tilted) && !isLying;
      squash[place] = isPressed ? FLAT : 1;
      if (flags & (Row.BLENDS | Row.DEPTHLESS)) draw[place] = Draw.BLENDED;
      continue;
    }
    const model = models.get(keyAt(place)) ?? { places: [], far: Infinity, front: -Infinity, flags: 0 };
    models.set(keyAt(place), model);
    model.places.push(place);
    model.far = Math.min(model.far, base[place] - half);
    model.front = Math.max(model.front, base[place] + half);
    model.flags |= flags;
  }
  if (models.size === 0) return;

  sequence.measureAll();
  for (let place = 0; place < sequence.count; place++) {
    const model = sequence.flags[place] & Row.MESH && draw[place] !== Draw.GHOST ? models.get(keyAt(place)) : null;
    const isInside = model && base[place] > model.far && base[place] < model.front && !model.places.includes(place);
    if (isInside && !('isSpriteMesh' in (sequence.list.rows.objects[sequence.row[place]] as object))) {
      model.places.push(place);
      model.flags |= sequence.flags[place];
    }
  }
  for (const model of models.values()) joinModel(sequence, model, backToFront);
}

function joinModel(sequence: Sequence, { places, far, front, flags }: Model, isCramped: boolean): void {
  const { view, draw, edges, floor } = sequence;
  const first = places.reduce((a, b) => Math.min(a, b));
  const isOpaque = !(flags & (Row.BLENDS | Row.DEPTHLESS)) && (view.tilted || !(flags & Row.DEFORMS));
  const isPressed = !isOpaque && (isCramped || !view.tilted || !(flags & Row.LIT));
  // A shader may carry vertices past the box.
  if (isPressed && flags & Row.DEFORMS) [far, front] = [2 * far - front, 2 * front - far];
  const squash = isPressed ? Math.min(1, (MODEL_STEPS * view.step) / (front - far)) : 1;
  for (const place of places) {
    draw[place] = Draw.FOLLOWS;
    sequence.leader[place] = first;
    sequence.base[place] = isOpaque ? front : far;
    sequence.squash[place] = squash;
    for (const side of [LEFT, BOTTOM])
      edges[first * 4 + side] = Math.min(edges[first * 4 + side], edges[place * 4 + side]);
    for (const side of [RIGHT, TOP])
      edges[first * 4 + side] = Math.max(edges[first * 4 + side], edges[place * 4 + side]);
  }
  draw[first] = isOpaque ? Draw.SEALED : Draw.ALONE;
  sequence.thickness[first] = (front - far) * squash;
  if (!isPressed) floor[first] = sequence.base[first] + sequence.shift[first];
  // A model cannot be cut, and goes whole with the slice that has its middle.
  const cut = sequence.cutAt(first);
  if (cut !== NONE && !(sequence.x[first] >= sequence.cuts[cut] && sequence.x[first] < sequence.cuts[cut + 1])) {
    for (const place of places) draw[place] = Draw.GHOST;
  }
}

/** Writes `drawnAt` for each mesh, once the levels are known. */
export function placeMeshes(sequence: Sequence): void {
  const { view, draw, level, floor, leader, base, drawnAt } = sequence;
  for (let place = 0; place < sequence.count; place++) {
    if (!(sequence.flags[place] & Row.MESH) || draw[place] === Draw.GHOST) continue;
    const first = leader[place];
    if (view.perspective) drawnAt[place] = base[place];
    else if (first === NONE) drawnAt[place] = view.tilted ? standingLevel(sequence, place) : level[place];
    else {
      level[place] = level[first];
      // An opaque model stays where it is, unless that is past the near plane.
      drawnAt[place] = draw[first] === Draw.SEALED ? Math.min(floor[first], level[first] - view.step) : level[first];
    }
  }
}

/** In a tilted view, where a flat mesh is clear of the ground and of any model that it has been lifted over. */
function standingLevel(sequence: Sequence, place: number): number {
  const { view, level, floor, base } = sequence;
  const { groundX, groundY, slopeX, slopeY } = view;
  const isPressed = sequence.squash[place] === FLAT;
  const row = sequence.row[place];
  // A billboard's row has its anchor, which is not the middle of its box.
  const x = sequence.x[place] + sequence.toMiddle(row, view.xAxis);
  const y = sequence.y[place] + sequence.toMiddle(row, view.yAxis);
  const groundAt = sequence.ground[place] + groundX * x + groundY * y + view.slackOf(groundX, groundY);
  if (isPressed) {
    const sink = halfExtent(sequence, place, groundX - slopeX, groundY - slopeY, 0);
    // Art that reaches far below its feet must not be lifted past the near plane.
    const nearest = view.near - halfExtent(sequence, place, slopeX, slopeY, 0);
    return Math.max(level[place], view.levelAt(x, y, Math.min(groundAt + sink, nearest)));
  }
  const z = sequence.z[place];
  const overGround = groundAt + halfExtent(sequence, place, -groundX, -groundY, 1) - z;
  const isLifted = level[place] > floor[place] + 1.5 * view.step;
  const overModel = level[place] - view.levelAt(x, y, z) + halfExtent(sequence, place, -slopeX, -slopeY, 1);
  return base[place] + Math.max(sequence.shift[place] + view.step, overGround, isLifted ? overModel : -Infinity);
}
