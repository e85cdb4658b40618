// Warns of what only a camera can show to be wrong.
import type { Camera, Object3D } from 'three';
import { report } from '../data/problems.js';
import { canvasReads } from '../data/readAlpha.js';
import { Row } from '../list/DrawList.js';
import { Draw, type Sequence } from '../list/Sequence.js';
import type { Rectangle } from '../list/View.js';
import type { Flagged } from '../objects/family.js';
import { actorAt } from './pick.js';

const GROUND = /ground|floor|terrain|backdrop/i;
/** The places at the back among which a ground's victims are looked for. */
const VICTIMS = 64;

const areaOf = ({ left, right, bottom, top }: Rectangle): number => (right - left) * (top - bottom);

/** With no `camera`, the view is only a guess. */
export function checkSequence(sequence: Sequence, sorter: Object3D, camera: Camera | null): void {
  const { view, rules } = sequence;
  if (rules.problem) report(rules.problem, sorter);
  if (canvasReads.areNoise) report('unreadable-images', sorter);
  if (!camera) return;
  if (view.perspective) report('perspective-camera', camera);
  else checkRange(sequence);
  if (!view.perspective && sequence.largest * 4 > view.right - view.left) checkGround(sequence);
}

/** Warns about actors that the camera would not see where the game, or a numeric `depthScale`, puts them. */
function checkRange(sequence: Sequence): void {
  const { view, floor, thickness, draw } = sequence;
  const near = view.near + 5 * view.step;
  const far = view.far - 2 * view.step;
  if (sequence.lowestFloor >= far && sequence.highestFloor <= near) return;
  for (let place = 0; place < sequence.count; place++) {
    if (sequence.flags[place] & Row.BATCH || draw[place] === Draw.GHOST) continue;
    const own = floor[place] - (draw[place] === Draw.SEALED ? thickness[place] : 0);
    const depth = view.tilted ? sequence.z[place] : own;
    if (depth >= far && depth <= near) continue;
    sequence.measure(place);
    if (sequence.meets(place, view)) report('out-of-depth-range', actorAt(sequence, place));
  }
}

/** Warns about a plain mesh that spans the view, dwarfs the other parts and is drawn over some of them. */
function checkGround(sequence: Sequence): void {
  const { list, view, row } = sequence;
  const { radius, objects } = list.rows;
  for (let place = 0, checked = 0; place < sequence.count && checked < 4; place++) {
    const flags = sequence.flags[place];
    if (radius[row[place]] * 4 <= view.right - view.left || flags & (Row.BATCH | Row.UNBOUNDED)) continue;
    sequence.measure(place);
    const extent = sequence.rectangleOf(place);
    if ((extent.right - extent.left) * 2 <= view.right - view.left || sequence.draw[place] === Draw.GHOST) continue;
    checked++;
    const actor = actorAt(sequence, place);
    const isPlaced = flags & Row.BANDED || actor.children.some((child: Flagged) => child.isSpriteSort);
    const fillsView = extent.right - extent.left > 0.99 * (view.right - view.left) && areaOf(extent) * 2 > areaOf(view);
    if (!GROUND.test(objects[row[place]]?.name ?? '') && (isPlaced || !fillsView)) continue;
    for (let other = 0; other < Math.min(place, VICTIMS); other++) {
      sequence.measure(other);
      const isDwarfed = areaOf(sequence.rectangleOf(other)) * 20 < areaOf(extent);
      if (isDwarfed && sequence.meets(other, extent)) report('ground-in-sorter', actor);
    }
  }
}
