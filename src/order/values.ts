// An entry's sort value, and the key that it sorts by.
import { Vector3 } from 'three';
import { type IntList, NONE } from '../data/growth.js';
import { report } from '../data/problems.js';
import { snap } from '../data/sorting.js';
import { BOX_SIZE, Entry, LIFT, PIVOT, RISE, Row } from '../list/DrawList.js';
import { Rules } from '../list/Rules.js';
import type { Sequence } from '../list/Sequence.js';
import { dotAt } from '../list/View.js';
import type { Settings } from '../objects/actorOptions.js';

const ownRules = new Rules();
const base = new Vector3();
const edge = new Vector3();

/** The rules that an entry sorts by. Its own are valid until the next call. */
export function rulesOf({ list, view, rules }: Sequence, entry: number): Rules {
  const { flags, settings, objects } = list.entries;
  if (!(flags[entry] & Entry.OWN_RULES)) return rules;
  const { boundsBaseAxis } = settings[entry] as Settings;
  ownRules.resolve(view, settings[entry] as Settings, rules);
  if (boundsBaseAxis?.lengthSq()) ownRules.baseAxis.copy(base.copy(boundsBaseAxis).normalize());
  else if (boundsBaseAxis) ownRules.problem = 'zero-axis';
  if (ownRules.problem && ownRules.problem !== rules.problem) report(ownRules.problem, objects[entry] as never);
  return ownRules;
}

/** How far below the centre of an entry's box its lowest billboard ends. */
function hangOf({ list, view }: Sequence, entry: number, up: Vector3): number {
  const hangs = list.entries.hangs.get(entry) as number[];
  let drop = -Infinity;
  // Along the world's up, a billboard's foot is as far below its anchor as its own length says.
  for (let at = 0; at < hangs.length; at += 4) {
    drop = Math.max(drop, hangs[at + 3] * Math.sign(up.dot(view.yAxis)) - dotAt(up, hangs, at));
  }
  return drop;
}

/** How far the base of an entry's box lies below its centre. */
function dropOf(sequence: Sequence, entry: number, up: Vector3): number {
  const { box, flags } = sequence.list.entries;
  const at = entry * BOX_SIZE;
  // Where y points down the screen, the low edge of a box is its top.
  let drop =
    flags[entry] & Entry.PIVOTED && up.dot(sequence.view.yAxis) > 0
      ? dotAt(up, box, at + PIVOT)
      : Math.abs(dotAt(up, box, at)) + Math.abs(dotAt(up, box, at + 3)) + Math.abs(dotAt(up, box, at + 6));
  if (flags[entry] & Entry.HANGS)
    drop = Math.max(hangOf(sequence, entry, up), flags[entry] & Entry.ONLY_HANGS ? -Infinity : drop);
  if (!(flags[entry] & Entry.CAPPED)) return drop;
  const height = dotAt(up, box, at + RISE) - drop;
  const lift = flags[entry] & Entry.AUTOMATIC ? height : dotAt(up, box, at + LIFT);
  return height > 0 && lift > 0 ? drop + Math.min(height, lift) : drop;
}

/**
 * Under a tilted camera the base is a real point of the box, the lowest on the screen, since only that is on the ground
 * both for a sprite that leans back and for a tower. Returns the way to it from the box's centre, along an axis.
 */
function toBaseAlong({ list, view }: Sequence, entry: number, axis: Vector3, up: Vector3): number {
  const { box, flags } = list.entries;
  const at = entry * BOX_SIZE;
  const isPivoted = flags[entry] & Entry.PIVOTED && up.dot(view.yAxis) > 0;
  base.setScalar(0);
  if (isPivoted) base.fromArray(box, at + PIVOT).negate();
  for (let i = at; i < at + 9 && !isPivoted && !(flags[entry] & Entry.ONLY_HANGS); i += 3) {
    edge.fromArray(box, i);
    if (Math.abs(up.dot(edge)) > 1e-6 * edge.length()) base.addScaledVector(edge, -Math.sign(up.dot(edge)));
  }
  const height = dotAt(up, box, at + RISE) + up.dot(base);
  const lift = dotAt(up, box, at + LIFT);
  if (!(flags[entry] & Entry.CAPPED) || height < 1e-9) return axis.dot(base);
  if (flags[entry] & Entry.AUTOMATIC) return -dotAt(axis, box, at + RISE);
  return axis.dot(base) - (lift > 0 ? (dotAt(axis, box, at + LIFT) * Math.min(height, lift)) / lift : 0);
}

/** The dot product of an entry's origin with an axis, `sortOffset` included. */
export function originAlong(sequence: Sequence, entry: number, axis: Vector3, { baseAxis, onGround }: Rules): number {
  const { list } = sequence;
  const { origin, originPose, offset, flags } = list.entries;
  let value = dotAt(axis, origin, entry * 3);
  if (originPose[entry] !== NONE) value += dotAt(axis, list.poses.translation, originPose[entry] * 3);
  if (flags[entry] & Entry.OFFSET) value += dotAt(axis, offset, entry * 3);
  if (!(flags[entry] & Entry.BOXED)) return value;
  return onGround
    ? value + toBaseAlong(sequence, entry, axis, baseAxis)
    : value - dropOf(sequence, entry, baseAxis) * axis.dot(baseAxis);
}

export function sortValueOf(sequence: Sequence, entry: number, rules = rulesOf(sequence, entry)): number {
  const { frozen, entries } = sequence.list;
  if (frozen && !Number.isNaN(entries.frozenValue[entry])) return entries.frozenValue[entry];
  const value = originAlong(sequence, entry, rules.sortAxis, rules);
  if (frozen) entries.frozenValue[entry] = value;
  // Adding 0 turns -0 into 0.
  return value - value === 0 ? value + 0 : 0;
}

/** The larger key is in front. In a list that keeps tree order, all keys tie. */
export function keyOf(sequence: Sequence, entry: number): number {
  const { entries, rows } = sequence.list;
  const list = entries.list[entry];
  if (list !== NONE && rows.flags[list] & Row.TREE_ORDER) return 0;
  const rules = rulesOf(sequence, entry);
  return snap(sortValueOf(sequence, entry, rules) * rules.keyScale);
}

/** Writes the key of each of some entries to `keys`, by entry. */
export function writeKeys(sequence: Sequence, { items, length }: IntList, keys: Float64Array): void {
  const { list, rules } = sequence;
  const { flags, list: listOf } = list.entries;
  // Those with rules of their own are done again afterwards, which keeps all calls out of the first loop.
  for (let i = 0; i < length; i++)
    keys[items[i]] = snap(originAlong(sequence, items[i], rules.sortAxis, rules) * rules.keyScale);
  for (let i = 0; i < length; i++) {
    const entry = items[i];
    if (list.frozen || flags[entry] & Entry.OWN_RULES || listOf[entry] !== NONE) keys[entry] = keyOf(sequence, entry);
  }
}

/** Has every entry keep the sort value that it now has in a sequence's view, or stop doing so. */
export function freeze(sequence: Sequence, isFrozen: boolean): void {
  const { list } = sequence;
  list.frozen = isFrozen;
  list.entries.frozenValue.fill(NaN);
  for (let entry = 0; isFrozen && entry < list.entries.ids.end; entry++) sortValueOf(sequence, entry);
  list.touchAll();
}
