import { MOST_MAPS, TABLES_IN_DRAW } from '../../shaders/layout.js';
import { ACROSS, Entry, FRAME, Row, SHAPE_SIZE, UP } from '../list/DrawList.js';
import { Draw, type Sequence } from '../list/Sequence.js';
import type { Surface } from '../list/View.js';

/** A batch needs this many in one draw. Lights need the rest of the units for their shadows, and effects for their own. */
const FEWEST_MAPS = 8;

/** How many textures of sprites one draw may have. */
export const mapsInDraw = ({ textureUnits }: Surface, needsUnits: boolean): number =>
  needsUnits ? FEWEST_MAPS : Math.max(FEWEST_MAPS, Math.min(MOST_MAPS, textureUnits - TABLES_IN_DRAW));

/** Whether each of a sprite's texels is larger than a pixel. */
function isMagnified(sequence: Sequence, row: number): boolean {
  const { data } = sequence.list.rows.shapes;
  const { xAxis, yAxis, pixelSize } = sequence.view;
  for (let i = 0; i < 2; i++) {
    const x = sequence.edgeAlong(row, i ? UP : ACROSS, xAxis);
    const y = sequence.edgeAlong(row, i ? UP : ACROSS, yAxis);
    if (x * x + y * y <= (1.01 * pixelSize * data[row * SHAPE_SIZE + FRAME + 2 + i]) ** 2) return false;
  }
  return true;
}

/** Says which draw each place belongs to. Masked sprites share one if their textures, lighting, effect and group allow. */
export function chooseDraws(sequence: Sequence): void {
  const { list, view, row, flags, draw, thickness, count } = sequence;
  const { rows, entries } = list;
  const { picture } = rows;
  const inTurn = sequence.backToFront || view.tilted;
  const hasInOrder = sequence.entryFlags & Entry.IN_ORDER;
  const maps = mapsInDraw(view.surface, (sequence.rowFlags & (Row.LIT | Row.EFFECT)) !== 0);
  const pages = Math.ceil(list.pictures.byId.length / maps) || 1;
  const groups: number[] = [];
  // A draw with an effect also takes the sprites that have none, so the first has their number.
  const effects: unknown[] = [];
  thickness.fill(0, 0, count);
  for (let place = 0; place < count; place++) {
    const own = row[place];
    const bits = flags[place];
    if (bits & Row.BATCH) sequence.spans?.measure(place);
    else if (!(bits & Row.PRESENT)) draw[place] = Draw.GHOST;
    else if (inTurn || bits & Row.PEERED || (hasInOrder && entries.flags[rows.entry[own]] & Entry.IN_ORDER))
      draw[place] = Draw.BLENDED;
    else if (bits & Row.MESH) draw[place] = Draw.ALONE;
    else if (bits & Row.HARD || (bits & Row.HARD_IF_MAGNIFIED && isMagnified(sequence, own))) {
      if (bits & Row.GROUPED && !groups.includes(rows.groupOrder[own])) groups.push(rows.groupOrder[own]);
      const group = bits & Row.GROUPED ? groups.indexOf(rows.groupOrder[own]) + 1 : 0;
      const page = pages > 1 ? Math.max(0, picture[own] / maps) | 0 : 0;
      draw[place] = 1 + (group * pages + page) * 4 + (bits & Row.LIT ? 1 : 0) + (bits & Row.SHADOWED ? 2 : 0);
      if (!(bits & Row.EFFECT)) continue;
      const effect = rows.effects[own];
      if (effect !== effects[0])
        draw[place] += (effects.indexOf(effect) + 1 || effects.push(effect)) * 2 ** 24 - 2 ** 24;
    } else draw[place] = Draw.BLENDED;
  }
}
