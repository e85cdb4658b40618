// Cuts walls into upright slices that each sort by one key, so that the later stages need nothing new.
import { grown, NONE } from '../data/growth.js';
import { KeySort, snap } from '../data/sorting.js';
import { Entry, Row } from '../list/DrawList.js';
import { Members } from '../list/Members.js';
import type { Sequence } from '../list/Sequence.js';
import { dotAt, GUESSED_SURFACE } from '../list/View.js';
import { rulesOf } from './values.js';

const keySort = new KeySort();
const columns = new Members();
let order = new Int32Array(0);

/** A wall's points, as x in view space and key. Empty if they are not finite. */
function lineOf(sequence: Sequence, entry: number): number[] {
  const { view, list } = sequence;
  const { sortAxis, keyScale } = rulesOf(sequence, entry);
  const points = list.entries.footprints.get(entry) ?? [];
  const offset = dotAt(sortAxis, list.entries.offset, entry * 3);
  const line: number[] = [];
  for (let at = 0; at < points.length; at += 3) {
    line.push(dotAt(view.xAxis, points, at) - view.eye.x, (dotAt(sortAxis, points, at) + offset) * keyScale);
  }
  return line.every(Number.isFinite) ? line : [];
}

/** A line's key at `x`. Where it doubles back its front counts, and past its ends it stays as it is there. */
function keyAt(line: number[], x: number): number {
  let front = -Infinity;
  let nearest = 0;
  for (let i = 2; i < line.length; i += 2) {
    const gain = Math.abs(line[nearest] - x) - Math.abs(line[i] - x);
    if (gain > 0 || (gain === 0 && nearest > 0 && i === line.length - 2)) nearest = i;
    if (line[i - 2] <= x === line[i] <= x) continue;
    front = Math.max(front, line[i + 1] + ((line[i + 1] - line[i - 1]) * (x - line[i])) / (line[i] - line[i - 2]));
  }
  return front > -Infinity ? front : line[nearest + 1];
}

/** Gives each pixel column of each wall a member, then joins neighbours that nothing has come between. */
export function cutWalls(sequence: Sequence, members: Members): void {
  const { list, view, cuts } = sequence;
  const { entries, rows } = list;
  const { pixelWidth, surface } = view;
  // With no renderer the pixels are unknown. Round shares of the view, where their centres tend to be, get a column's centre.
  const left = view.left - (surface === GUESSED_SURFACE ? pixelWidth / 2 : 0);
  const edges: number[] = [];
  columns.count = 0;
  for (let member = 0; member < members.count; member++) {
    const entry = members.entry[member];
    const isWall = entries.flags[entry] & Entry.WALL && !(rows.flags[entries.list[entry]] & Row.TREE_ORDER);
    const line = isWall ? lineOf(sequence, entry) : [];
    if (line.length === 0) {
      columns.push(entry, members.key[member], NONE);
      continue;
    }
    const xs = line.filter((_, i) => i % 2 === 0);
    const first = Math.min(surface.width, Math.max(0, Math.floor((Math.min(...xs) - left) / pixelWidth) - 1));
    const last = Math.max(first, Math.min(surface.width, Math.ceil((Math.max(...xs) - left) / pixelWidth)));
    for (let column = first; column <= last; column++) {
      columns.push(entry, snap(keyAt(line, left + (column + 0.5) * pixelWidth)), edges.length);
      edges.push(
        column === first ? -1e30 : left + column * pixelWidth,
        column === last ? 1e30 : left + (column + 1) * pixelWidth,
      );
    }
  }
  if (edges.length === 0) return;

  order = grown(order, columns.count);
  for (let i = 0; i < columns.count; i++) order[i] = i;
  keySort.sort(order, columns.count, columns.key, (a, b) => list.treeOrder(columns.entry[a], columns.entry[b]));
  members.count = 0;
  for (let i = 0; i < columns.count; i++) {
    const [entry, key, piece] = [columns.entry[order[i]], columns.key[order[i]], columns.piece[order[i]]];
    const last = members.count - 1;
    const cut = members.piece[last];
    const canJoin =
      piece !== NONE && members.entry[last] === entry && (list.batches.length === 0 || members.key[last] === key);
    if (canJoin && cuts[cut + 1] === edges[piece]) cuts[cut + 1] = edges[piece + 1];
    else if (canJoin && cuts[cut] === edges[piece + 1]) cuts[cut] = edges[piece];
    else members.push(entry, key, piece === NONE ? NONE : cuts.push(edges[piece], edges[piece + 1]) - 2);
  }
}
