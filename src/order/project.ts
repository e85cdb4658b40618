// The last step of the order stage: where each place of a flattened sequence is in the view.
import type { Object3D } from 'three';
import { grown } from '../data/growth.js';
import { report } from '../data/problems.js';
import { Entry, Row } from '../list/DrawList.js';
import type { Sequence } from '../list/Sequence.js';
import { dotAt } from '../list/View.js';
import { rulesOf, sortValueOf } from './values.js';

/** By entry, the level of its lowest part. */
let lowestOf = new Float64Array(0);
/** The places whose anchor is out of view while the rest of them may not be; and the rows that are not finite, negated. */
let doubts = new Int32Array(0);

/** Writes the rest of the order stage's columns. Drops what is not finite, and unless `keepsAll` what is out of view. */
export function project(sequence: Sequence, keepsAll: boolean): void {
  const { list, view, standing, ground } = sequence;
  const hasFloors = (sequence.rowFlags & Row.APART) !== 0;
  if (hasFloors) findFloors(sequence);
  doubts = grown(doubts, sequence.count);
  const doubtCount = placeAnchors(sequence, keepsAll, hasFloors);
  for (const place of doubts.subarray(0, doubtCount)) {
    if (place < 0) report('non-finite', list.entries.objects[list.rows.entry[~place]] as Object3D);
    else {
      sequence.measure(place);
      if (sequence.meets(place, view)) sequence.inViewCount++;
    }
  }
  addShifts(sequence);
  for (let place = 0; place < sequence.count && view.tilted; place++) {
    ground[place] = view.groundBelow(list.poses.translation, list.entries.pose[standing[place]] * 3);
    if (list.hasElevations)
      ground[place] += list.rows.elevation[sequence.row[place]] / view.groundNormal.dot(view.zAxis);
  }
}

/** Flat parts lose their own depth. They start from the actor's plane, or from the lowest of them if that is nearer. */
function findFloors({ list, view, row, standing, floor, count }: Sequence): void {
  const { levelAxis, eyeLevel } = view;
  const { entry } = list.rows;
  const { pose } = list.entries;
  const { translation } = list.poses;
  lowestOf = grown(lowestOf, list.entries.capacity);
  const lowest = lowestOf;
  for (let place = 0; place < count; place++) lowest[entry[row[place]]] = Infinity;
  for (let place = 0; place < count; place++) {
    const level = list.anchorAlong(row[place], levelAxis);
    if (level < lowest[entry[row[place]]]) lowest[entry[row[place]]] = level;
  }
  for (let place = 0; place < count; place++) {
    const plane = dotAt(levelAxis, translation, pose[standing[place]] * 3);
    const own = lowest[entry[row[place]]];
    floor[place] = own > plane ? own - eyeLevel : plane - eyeLevel;
  }
}

/** Without `hasFloors`, each row's floor is its own level. Returns the number of `doubts`. */
function placeAnchors(sequence: Sequence, keepsAll: boolean, hasFloors: boolean): number {
  const { list, view, count, row: rowAt, flags: flagsAt, piece, standing, floor, x: xAt, y: yAt, z: zAt } = sequence;
  const { flags, pose, centre, radius, layerMask, elevation } = list.rows;
  const { hasElevations } = list;
  const { liftAxis } = view;
  const levelGain = liftAxis.dot(view.levelAxis);
  const { translation } = list.poses;
  const { xAxis, yAxis, zAxis, eye, left, right, bottom, top, layerMask: mask } = view;
  const doubted = doubts;
  let kept = 0;
  let doubtCount = 0;
  let inView = 0;
  let largest = 0;
  for (let place = 0; place < count; place++) {
    const row = rowAt[place];
    const bits = layerMask[row] & mask ? flags[row] : flags[row] & ~Row.PRESENT;
    const at = pose[row] * 3;
    const lift = hasElevations ? elevation[row] : 0;
    const worldX = translation[at] + lift * liftAxis.x + (bits & Row.MESH ? centre[row * 3] : 0);
    const worldY = translation[at + 1] + lift * liftAxis.y + (bits & Row.MESH ? centre[row * 3 + 1] : 0);
    const worldZ = translation[at + 2] + lift * liftAxis.z + (bits & Row.MESH ? centre[row * 3 + 2] : 0);
    // Subtracting the camera in float64 keeps far-off places exact.
    const x = xAxis.x * worldX + xAxis.y * worldY + xAxis.z * worldZ - eye.x;
    const y = yAxis.x * worldX + yAxis.y * worldY + yAxis.z * worldZ - eye.y;
    const z = zAxis.x * worldX + zAxis.y * worldY + zAxis.z * worldZ - eye.z;
    const level = hasFloors ? floor[place] + lift * levelGain : view.levelAt(x, y, z);
    const reach = radius[row];
    const isCounted = (bits & (Row.PRESENT | Row.BATCH)) === Row.PRESENT;
    if ((level + reach + x + y + z) * 0 !== 0 && !(bits & Row.BATCH)) {
      doubted[doubtCount++] = ~row;
      continue;
    }
    if (x > left && x < right && y > bottom && y < top) inView += isCounted ? 1 : 0;
    else {
      const isNear = x + reach > left && x - reach < right && y + reach > bottom && y - reach < top;
      const mayShow = isNear || view.perspective || (bits & (Row.UNBOUNDED | Row.WIDE)) !== 0;
      if (!mayShow && !keepsAll) continue;
      if (mayShow && isCounted) doubted[doubtCount++] = kept;
    }
    if (kept < place) {
      rowAt[kept] = row;
      piece[kept] = piece[place];
      standing[kept] = standing[place];
    }
    flagsAt[kept] = bits;
    xAt[kept] = x;
    yAt[kept] = y;
    zAt[kept] = z;
    floor[kept++] = level;
    if (reach > largest) largest = reach;
  }
  sequence.count = sequence.end = kept;
  sequence.inViewCount = inView;
  sequence.largest = largest;
  return doubtCount;
}

/** Adds to the floors what a numeric `depthScale` asks for. */
function addShifts(sequence: Sequence): void {
  const { list, view, row, floor, shift, count } = sequence;
  shift.fill(0, 0, count);
  if (!sequence.rules.numeric && !(sequence.entryFlags & Entry.OWN_RULES)) return;
  for (let place = 0; place < count; place++) {
    const entry = list.rows.entry[row[place]];
    const rules = rulesOf(sequence, entry);
    if (rules.numeric) shift[place] = sortValueOf(sequence, entry, rules) * rules.shift - view.step;
    floor[place] += shift[place];
  }
}
