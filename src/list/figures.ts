import { NONE } from '../data/growth.js';
import { Entry, Row } from './DrawList.js';
import { Draw, type Sequence } from './Sequence.js';

/**
 * The *figure* of each actor that has a flag: its places in view that are on its own layer. An actor inside another is
 * part of that one's figure, unless it has the flag itself or is a guest. Both the actors and their places are back to
 * front.
 */
export function figuresWith(sequence: Sequence, flag: number): Map<number, number[]> {
  const { list, row, draw, view } = sequence;
  const { entries, rows } = list;
  const figures = new Map<number, number[]>();
  for (let place = 0; place < sequence.count; place++) {
    let entry = rows.entry[row[place]];
    while (entry !== NONE && !(entries.flags[entry] & flag))
      entry = entries.flags[entry] & Entry.GUEST ? NONE : list.outerOf(entry);
    if (entry === NONE || draw[place] === Draw.GHOST || rows.flags[row[place]] & Row.BATCH) continue;
    sequence.measure(place);
    if (rows.layer[row[place]] !== entries.layer[entry] || !sequence.meets(place, view)) continue;
    if (!figures.get(entry)?.push(place)) figures.set(entry, [place]);
  }
  return figures;
}
