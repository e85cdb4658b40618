import { Entry, Row } from '../list/DrawList.js';
import type { Sequence } from '../list/Sequence.js';
import { chooseDraws } from './draws.js';
import { fitMeshes, placeMeshes } from './meshes.js';
import { stack } from './stack.js';

/** Up to this many things each have a step of their own. Past it, steps are saved. */
export const FEW = 1024;
/** Steps. Selective effects take depths within a ten-thousandth of the camera's range for the same. */
const LAYER_GAP = 448;
const LIT_MESH = Row.MESH | Row.LIT;

/**
 * The depth stage: gives every place a level, by the rule in `stack.ts`. Where there is no depth to give, the fallback
 * is to draw back to front, which the same rule then does in a single step. Returns false if depth ran out.
 */
export function giveLevels(sequence: Sequence, maxDepth: number): boolean {
  const { view } = sequence;
  if (view.surface.roundsMeshes && sequence.rowFlags & Row.MESH) view.coarsen();
  const hasDepth = !view.perspective && view.surface.depthBits > 0;
  const usesDepth = hasDepth && !(sequence.count > 0 && sequence.commonFlags & Entry.IN_ORDER);
  const fits = usesDepth && tryLevels(sequence, false, maxDepth);
  if (!fits) tryLevels(sequence, true, maxDepth);
  if (sequence.rowFlags & Row.MESH) placeMeshes(sequence);
  return fits || !usesDepth;
}

/** Writes the range of the floors. Returns the thickness of the thickest mesh. */
function survey(sequence: Sequence): number {
  const { view, flags, floor, thickness, count } = sequence;
  let lowest = Infinity;
  let highest = -Infinity;
  let thickest = 0;
  for (let place = 0; place < count; place++) {
    if (floor[place] < lowest) lowest = floor[place];
    if (floor[place] > highest) highest = floor[place];
    if (flags[place] & Row.MESH && thickness[place] > thickest) thickest = thickness[place];
  }
  sequence.lowestFloor = lowest;
  sequence.highestFloor = highest;
  sequence.uneven = highest - lowest > view.step / 2 || thickest > 0 || view.tilted;
  return thickest;
}

function tryLevels(sequence: Sequence, backToFront: boolean, maxDepth: number): boolean {
  const { view, rules, count } = sequence;
  const { near, step } = view;
  sequence.backToFront = backToFront;
  chooseDraws(sequence);
  if (sequence.rowFlags & Row.MESH) fitMeshes(sequence);
  const thickest = survey(sequence);
  const { lowestFloor, highestFloor } = sequence;
  const hasLitMesh =
    (sequence.rowFlags & LIT_MESH) === LIT_MESH &&
    sequence.flags.subarray(0, count).some((flags) => (flags & LIT_MESH) === LIT_MESH);

  // A formula that itself passes the camera's planes is the user's to mend.
  const clamps = !rules.numeric && !view.perspective && !view.tilted;
  const fits = (): boolean =>
    clamps
      ? sequence.top <= near && sequence.used <= maxDepth
      : view.tilted || sequence.top <= near || highestFloor > near;
  const hasSpans = (sequence.rowFlags & Row.BATCH) !== 0;
  const stacking = {
    lowest: clamps ? view.far : -Infinity,
    highest: clamps ? near - step : Infinity,
    usesGrid: false,
    shares: backToFront || count > FEW || hasSpans,
    layerGap: 0,
  };

  // Until an effect is known to need them, gaps between layers get no more depth than a small scene may take anyway.
  const { isSelectedFrom } = sequence.list;
  const wantsGaps = sequence.rowFlags & Row.LAYERED && (isSelectedFrom || count <= FEW) && !view.surface.overridden;
  sequence.selectable = false;
  if (wantsGaps && clamps && !backToFront) {
    stack(sequence, { ...stacking, usesGrid: true, layerGap: LAYER_GAP * step });
    sequence.selectable = fits() && (isSelectedFrom || sequence.used <= (FEW + 1) * step);
    if (sequence.selectable) return true;
  }
  // The user's lit materials see the offset, so for them it is worth the time to keep it small.
  const needsGrid = view.tilted ? thickest > 0 : sequence.uneven || (hasLitMesh && !backToFront);
  if (!needsGrid || view.perspective) {
    stack(sequence, stacking);
    if (backToFront || (fits() && (hasSpans || view.tilted || sequence.used <= (FEW + 1) * step))) return true;
  }
  stacking.usesGrid = true;
  stacking.shares ||= !rules.numeric;
  stack(sequence, stacking);
  // Things close to the near plane give way, but never so far that those on the lowest floor sink into it.
  stacking.highest = Math.min(near, highestFloor) - 2 * (sequence.top - near) - 2 * step;
  if (clamps && sequence.top > near && stacking.highest >= (lowestFloor < near ? lowestFloor : view.far))
    stack(sequence, stacking);
  return fits();
}
