// Draws silhouettes after everything else. What hides a part is redrawn into the depth buffer at one level, and the part
// is tinted where it meets exactly that depth. So it does not matter how those things were drawn, and whatever is nearer
// still, such as a roof outside the sorter, keeps its pixels.
import { FEATURES } from '../../shaders/layout.js';
import { NONE } from '../data/growth.js';
import type { Drawing } from '../draw/Drawing.js';
import { HIDE, type Pass, RESET, SEAL, tintPass } from '../draw/passes.js';
import { type DrawList, Entry, Row } from '../list/DrawList.js';
import { figuresWith } from '../list/figures.js';
import { createCells, Grid } from '../list/Grid.js';
import { Overlaps } from '../list/Overlaps.js';
import { Draw, type Sequence } from '../list/Sequence.js';
import type { Rectangle } from '../list/View.js';
import type { Silhouette } from '../objects/lookTypes.js';

/** One part of an actor's shape, with what hides it. */
interface Piece {
  place: number;
  area: Rectangle;
  hiders: number[];
  depth: number;
  paint: Silhouette;
  /** Parts of the same actor follow, which must keep out of it. */
  isSealed: boolean;
  /** If there was no depth left for its actor, the pieces under which the marks of earlier ones have to be wiped. */
  wipes: Piece[];
}

const grid = new Grid();
/** By cell: the first wave that is still free there, and the last silhouette's depth. */
const freeWaves = createCells();
const depths = createCells();

/** The outermost actor that an entry is drawn with, as a part or as a guest. */
function unitOf(list: DrawList, entry: number): number {
  let unit = entry;
  for (; entry !== NONE; entry = list.outerOf(entry)) if (list.entries.flags[entry] & Entry.ACTOR) unit = entry;
  return unit;
}

const join = (a: Rectangle, b: Rectangle): Rectangle => ({
  left: Math.min(a.left, b.left),
  right: Math.max(a.right, b.right),
  bottom: Math.min(a.bottom, b.bottom),
  top: Math.max(a.top, b.top),
});

/** The nearest depth that the thing at a place has written, or may be drawn at, over a rectangle. */
function nearestOf(sequence: Sequence, place: number, { left, right, bottom, top }: Rectangle): number {
  const { view, draw, thickness } = sequence;
  const x = view.slopeX > 0 ? right : left;
  const y = view.slopeY > 0 ? top : bottom;
  const rise = draw[place] === Draw.ALONE ? thickness[place] : 0;
  return rise + Math.max(sequence.depthAt(place, x, y), sequence.depthAt(place, left + right - x, bottom + top - y));
}

/** Finds what hides each part of an actor. `places` is front to back. Returns the pieces that need drawing. */
function piecesOf(sequence: Sequence, overlaps: Overlaps, places: number[], paint: Silhouette, unit: number): Piece[] {
  const { list, view, row } = sequence;
  const pieces = places.map((place): Piece => {
    const { left, right, bottom, top } = sequence.rectangleOf(place);
    const area = {
      left: Math.max(left, view.left) - view.pixelSize,
      right: Math.min(right, view.right) + view.pixelSize,
      bottom: Math.max(bottom, view.bottom) - view.pixelSize,
      top: Math.min(top, view.top) + view.pixelSize,
    };
    const later = overlaps.inFrontOf(place);
    let depth = nearestOf(sequence, place, area);
    for (const other of later) {
      const owner = other < sequence.count ? other : sequence.leader[other];
      if (!view.tilted || sequence.draw[owner] !== Draw.BLENDED)
        depth = Math.max(depth, nearestOf(sequence, owner, area));
    }
    const hiders = later.filter(
      (other) =>
        !(sequence.flags[other] & (Row.ADDS | Row.MULTIPLIES)) && unitOf(list, list.rows.entry[row[other]]) !== unit,
    );
    return { place, area, hiders, depth, paint, isSealed: true, wipes: [] };
  });
  pieces.length = pieces.findLastIndex(({ hiders }) => hiders.length > 0) + 1;
  if (pieces.length > 0) pieces[pieces.length - 1].isSealed = false;
  return pieces;
}

/** Deals the pieces into *waves*. Those of one wave do not meet, and so share their draws. */
function findWaves(sequence: Sequence): Piece[][] {
  const { list, view } = sequence;
  const figures = figuresWith(sequence, Entry.SILHOUETTE);
  const overlaps = new Overlaps(sequence, [...figures.values()].flat());
  const waves: Piece[][] = [];
  grid.fit(view);
  freeWaves.fill(0);
  depths.fill(-Infinity);
  for (const [entry, places] of figures) {
    const paint = list.entries.settings[entry]?.silhouette as Silhouette;
    const pieces = piecesOf(sequence, overlaps, places.reverse(), paint, unitOf(list, entry));
    if (pieces.length === 0) continue;
    let area = pieces[0].area;
    let depth = -Infinity;
    for (const piece of pieces) {
      area = join(area, piece.area);
      depth = Math.max(depth, piece.depth);
      // A mesh cannot be cut to the part that it hides.
      for (const hider of piece.hiders)
        if (sequence.flags[hider] & Row.MESH) area = join(area, sequence.rectangleOf(hider));
    }
    grid.cover([area.left, area.right, area.bottom, area.top], 0);
    const wanted = grid.highest(depths, depth) + view.step;
    const most = view.near + 2 * view.step;
    // As a float32 the depth is the same number in every shader.
    depth = Math.fround(Math.min(wanted, most));
    let wave = grid.highest(freeWaves, 0);
    if (wanted > most) pieces[0].wipes = pieces;
    for (const piece of pieces) {
      piece.depth = depth;
      waves[wave] ??= [];
      waves[wave++].push(piece);
    }
    grid.raise(freeWaves, wave);
    grid.raise(depths, depth);
  }
  return waves;
}

export function drawSilhouettes(sequence: Sequence, { queue, writer, meshes }: Drawing): void {
  const { view } = sequence;
  if (view.perspective || view.surface.depthBits === 0 || view.surface.overridden || view.surface.perObject) return;
  const waves = findWaves(sequence);
  let pass: Pass;
  const redraw = (place: number, depth: number, area: Rectangle, paint: Silhouette | null = null): void => {
    if (sequence.flags[place] & Row.MESH) meshes.addFlat(place, depth, pass, paint);
    else writer.addAgain(place, depth, area, paint);
  };
  const begin = (next: Pass, features = 0): void => {
    pass = next;
    writer.use(pass, FEATURES.CUT | features);
  };

  if (!view.tilted) queue.key = sequence.top;
  for (const wave of waves) {
    begin(RESET);
    for (const { wipes, depth } of wave) for (const { place, area } of wipes) redraw(place, depth - view.step, area);
    begin(HIDE);
    for (const { hiders, depth, area } of wave) for (const hider of hiders) redraw(hider, depth, area);
    begin(tintPass(view.surface.reversedDepth), FEATURES.PAINTED);
    for (const { place, hiders, depth, area, paint } of wave) if (hiders.length > 0) redraw(place, depth, area, paint);
    // The part in front has settled its pixels, tinted or not.
    begin(SEAL);
    for (const { place, depth, area, isSealed } of wave) if (isSealed) redraw(place, depth + view.step / 2, area);
  }
  writer.close();
}
