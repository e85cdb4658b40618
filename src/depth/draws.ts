import { MOST_MAPS, TABLES_IN_DRAW } from '../../shaders/layout.js';
import { ACROSS, Entry, FRAME, Row, SHAPE_SIZE, UP } from '../list/DrawList.js';
import { Draw, type Sequence } from '../list/Sequence.js';
import type { Surface } from '../list/View.js';
import { clipperOf } from '../objects/family.js';

/** An effect has the units past these for textures of its own. */
const MAPS_BESIDE_EFFECT = 8;

/** How many textures of sprites one draw may have, if its sprites have these flags. */
export function mapsInDraw({ textureUnits, lightUnits }: Surface, flags: number): number {
  const room = textureUnits - TABLES_IN_DRAW - (flags & Row.LIT ? lightUnits : 0);
  return Math.max(1, Math.min(flags & Row.EFFECT ? MAPS_BESIDE_EFFECT : MOST_MAPS, room));
}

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
  const maps = mapsInDraw(view.surface, sequence.rowFlags);
  const pages = Math.ceil(list.pictures.byId.length / maps) || 1;
  const groups: string[] = [];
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
      const key = bits & Row.GROUPED ? `${rows.groupOrder[own] || 0} ${clipperOf(rows.objects[own])?.id}` : '';
      const group = key ? groups.indexOf(key) + 1 || groups.push(key) : 0;
      const page = pages > 1 ? Math.max(0, picture[own] / maps) | 0 : 0;
      draw[place] = 1 + (group * pages + page) * 4 + (bits & Row.LIT ? 1 : 0) + (bits & Row.SHADOWED ? 2 : 0);
      if (!(bits & Row.EFFECT)) continue;
      const effect = rows.effects[own];
      if (effect !== effects[0])
        draw[place] += (effects.indexOf(effect) + 1 || effects.push(effect)) * 2 ** 24 - 2 ** 24;
    } else draw[place] = Draw.BLENDED;
  }
}
