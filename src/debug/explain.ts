// Says why one thing is in front of another. Which one is comes from the sequence; only the reason is worked out here.

import type { Object3D } from 'three';
import type { Collector } from '../collect/Collector.js';
import { NONE } from '../data/growth.js';
import { nameOf } from '../data/problems.js';
import { snap } from '../data/sorting.js';
import { Entry, Row } from '../list/DrawList.js';
import { sharePixel } from '../list/pixelOverlap.js';
import type { Sequence, SpriteRank } from '../list/Sequence.js';
import type { Flagged } from '../objects/family.js';
import { refuse } from '../objects/optionTypes.js';
import { keyOf } from '../order/values.js';
import { Rule, ruleBetween } from '../solids/rules.js';
import { Things } from '../solids/Things.js';
import type { PickResult } from './pick.js';

/** Something to be explained: an entry as a whole, or one of its rows. */
export interface Subject {
  name: string;
  entry: number;
  row: number;
  object: Object3D;
  spriteId?: number;
}

/** A subject as one sequence has it. `path` leads down to it from the sorter: entry, row, entry, row and so on. */
interface Found extends Subject {
  place: number;
  path: number[];
  sprite: SpriteRank | null;
}

const round = (value: number): number => Number(value.toFixed(6));

export function subjectOf(collector: Collector, given: Object3D | PickResult): Subject {
  const { roles, mirror, list } = collector;
  const { object, spriteId } = (given && 'isObject3D' in given ? { object: given } : (given ?? {})) as {
    object: Flagged;
    spriteId?: number;
  };
  const slot = mirror.tree.find(object);
  const owner = roles.owners[slot];
  const row = collector.rowOf(object);
  if (row !== NONE && list.rows.flags[row] & Row.BATCH) {
    const name = nameOf(object) + (spriteId === undefined ? '' : ` sprite ${spriteId}`);
    return { name, entry: list.rows.entry[row], row, object, spriteId };
  }
  const actor = roles.actors[slot]?.isBlock ? roles.actors[slot] : owner;
  // A collider, or anything else beside the visual root, has no place in the order.
  const isLoose = row === NONE && (object?.isMesh || object?.isSprite || object?.isLight) && slot !== actor?.slot;
  if (object?.isSortGroup && !actor) return { name: nameOf(object), entry: NONE, row, object };
  if (!actor || isLoose || !(actor.isBlock || (actor.settings.enabled && actor.hasRows))) {
    return refuse(mirror.tree.objectAt(0), 'an object to explain', 'one that this sorter sorts', object ?? given);
  }
  const whole = mirror.tree.objectAt(actor.slot);
  const isMarker = object.isSpriteSort || object.isVisualRoot || object.isSortOrigin;
  if (row === NONE || (object === whole && actor.parts.length > 1)) {
    return { name: nameOf(isMarker ? whole : object), entry: actor.entry, row: NONE, object: whole };
  }
  const name = object.name || object === whole ? nameOf(object) : `a part of ${nameOf(whole)}`;
  return { name, entry: list.rows.entry[row], row, object };
}

function pathTo({ list }: Sequence, entry: number, row: number): number[] {
  const path = row === NONE ? [entry] : [entry, row];
  for (; list.entries.list[entry] !== NONE; entry = list.outerOf(entry))
    path.unshift(list.outerOf(entry), list.entries.list[entry]);
  return path;
}

/** A whole entry stands where the first of its rows on its own layer and z does, or else where its first does. */
function placeOfWhole(sequence: Sequence, { entry, object }: Subject): number {
  const { list, row } = sequence;
  let first = NONE;
  for (let place = 0; place < sequence.count; place++) {
    let above = list.rows.entry[row[place]];
    while (above !== NONE && above !== entry) above = list.outerOf(above);
    // A folder has no entry, and stands where the first thing in it does.
    let inside = entry === NONE ? list.rows.objects[row[place]] : null;
    while (inside && inside !== object) inside = inside.parent;
    if (entry === NONE ? !inside : above === NONE) continue;
    const isOwnBand =
      list.rows.layer[row[place]] === list.entries.layer[entry] &&
      list.rows.zIndex[row[place]] === list.entries.zIndex[entry];
    if (isOwnBand) return place;
    if (first === NONE) first = place;
  }
  return first;
}

function find(sequence: Sequence, subject: Subject): Found | null {
  const { row, spriteId } = subject;
  const isBatch = row !== NONE && sequence.list.rows.flags[row] & Row.BATCH;
  const sprite = isBatch ? (sequence.spans?.locate(row, spriteId ?? 0) ?? null) : null;
  const place = isBatch
    ? (sprite?.place ?? NONE)
    : row === NONE
      ? placeOfWhole(sequence, subject)
      : sequence.placeOf(row);
  if (place === NONE) return null;
  const entry = subject.entry === NONE ? sequence.list.rows.entry[sequence.row[place]] : subject.entry;
  return { ...subject, place, sprite, path: pathTo(sequence, entry, row) };
}

/** Why `a`, which is in front of `b`, is. */
function reasonFor(sequence: Sequence, a: Found, b: Found): string {
  const { entries, rows } = sequence.list;
  for (const [{ place }, subject] of [
    [a, 'it'],
    [b, 'the other'],
  ] as const) {
    const solid = sequence.surfaces?.get(sequence.row[place]);
    if (solid !== undefined)
      return `${subject} lies on ${nameOf(entries.objects[solid] as Object3D)}, and is drawn right after that`;
  }
  for (const [name, column] of [
    ['sortLayer', rows.layer],
    ['zIndex', rows.zIndex],
  ] as const) {
    const [mine, other] = [a, b].map(({ place }) => column[sequence.row[place]]);
    if (mine !== other) return `its ${name} is higher: ${mine} against ${other}`;
  }
  const depth = forkOf(a, b);
  const [p, q] = [a.path[depth], b.path[depth]];
  if (depth % 2 === 0) return reasonInList(sequence, a, b, p, q);

  const owner = nameOf(entries.objects[a.path[depth - 1]] as Object3D);
  const isGuestList = (row: number): boolean => (rows.flags[row] & (Row.LIST | Row.NESTED)) === Row.LIST;
  const isHost = entries.flags[a.path[depth - 1]] & Entry.ACTOR;
  if (q === undefined)
    return isHost && isGuestList(p) ? `it is a guest of its host ${owner}` : `it is drawn as part of ${owner}`;
  if (p === undefined) return `the other is a part of ${owner} that lies behind its first`;
  if (isGuestList(p) || (isGuestList(q) && rows.objects[p] === rows.objects[q])) {
    return `a guest comes after its host and before the overlay of ${owner}`;
  }
  if (rows.renderOrder[p] !== rows.renderOrder[q]) {
    return `in ${owner} its renderOrder is higher: ${rows.renderOrder[p]} against ${rows.renderOrder[q]}`;
  }
  const [mine, other] = [p, q].map((row) => sequence.list.anchorAlong(row, sequence.view.zAxis));
  if (snap(mine - other) > 0) return `in ${owner} its own depth is nearer: ${round(mine)} against ${round(other)}`;
  return `in ${owner} it comes later in tree order`;
}

/** Where solids have had a say: the `Rule` if it puts entry `p` in front of `q`, its negative if behind, or 0 in a tie of keys. */
function ruleOf(sequence: Sequence, a: Found, b: Found, p: number, q: number): number {
  if (!sequence.surfaces || sequence.list.rows.flags[sequence.list.entries.list[p]] & Row.TREE_ORDER) return 0;
  const things = new Things(sequence);
  for (const [{ sprite, place }, entry] of [
    [a, p],
    [b, q],
  ] as const) {
    const isSprite = sprite?.entry === entry;
    const thing = isSprite
      ? things.add(entry, sprite.key, sprite.x, sprite.elevation)
      : things.addEntry(entry, keyOf(sequence, entry));
    if (isSprite) things.piece[thing] = 0;
    sequence.measure(place);
    things.include(thing, place);
  }
  if (things.isSolid(0) || things.isSolid(1)) return ruleBetween(things, 0, 1);
  const lead = things.key[0] - things.key[1];
  if (a.sprite || b.sprite) return Math.abs(lead) > (sequence.spans?.rowSize ?? 0) ? Math.sign(lead) * Rule.KEYS : 0;
  return Math.sign(lead || sequence.list.treeOrder(p, q)) * Rule.KEYS;
}

/** The index in their paths at which two part. */
function forkOf(a: Found, b: Found): number {
  let depth = 0;
  while (depth < a.path.length && a.path[depth] === b.path[depth]) depth++;
  return depth === a.path.length && a.sprite ? depth - 2 : depth;
}

/** Among solids, two that do not overlap may be drawn in either order. Says whether the rules would have `b` in front. */
function isOnlyDrawnLater(sequence: Sequence, a: Found, b: Found): boolean {
  const { layer, zIndex } = sequence.list.rows;
  const [mine, other] = [a, b].map(({ place }) => sequence.row[place]);
  const depth = forkOf(a, b);
  if (depth % 2 === 1 || layer[mine] !== layer[other] || zIndex[mine] !== zIndex[other]) return false;
  if (
    a.path[depth] === undefined ||
    b.path[depth] === undefined ||
    ruleOf(sequence, a, b, a.path[depth], b.path[depth]) >= 0
  )
    return false;
  const [first, second] = [a, b].map(({ place, spriteId, sprite }) =>
    sprite
      ? sequence.spans
          ?.expand(sequence.view)
          .find((extra) => sequence.leader[extra] === place && sequence.piece[extra] === spriteId)
      : place,
  );
  return first === undefined || second === undefined || !sharePixel(sequence, first, second, sequence.view);
}

/** What a larger sort value means to someone who looks at the picture. */
function placeInWords({ list, rules }: Sequence, p: number, q: number): string {
  const { sortAxis, invertSort } = rules.options;
  if (sortAxis || (list.entries.flags[p] | list.entries.flags[q]) & Entry.OWN_RULES)
    return 'it stands further along its sort axis';
  if (invertSort) return 'it stands higher on the screen, and invertSort is set';
  return rules.onGround ? 'it stands on nearer ground' : 'it stands lower on the screen';
}

/** The same for two things that part at entries `p` and `q` of one list. */
function reasonInList(sequence: Sequence, a: Found, b: Found, p: number, q: number): string {
  const { entries, rows } = sequence.list;
  if (p !== q && rows.flags[entries.list[p]] & Row.TREE_ORDER) {
    return `it comes later in tree order in ${nameOf(rows.objects[entries.list[p]] as Object3D)}`;
  }
  const sides = [[a, p] as const, [b, q] as const].map(([{ entry, sprite, name }, member]) => {
    const own = nameOf(entries.objects[member] as Object3D);
    const isSprite = !!sprite && entry === member;
    const key = isSprite ? sprite.key : keyOf(sequence, member);
    return { isSprite, key, text: `${round(key)}${name.includes(own) ? '' : ` (that of ${own})`}` };
  });
  const values = `${sides[0].text} against ${sides[1].text}`;
  const rule = ruleOf(sequence, a, b, p, q);
  const behind = nameOf(entries.objects[q] as Object3D);
  if (rule < 0) return 'the rules of the solids around them form a ring, and this is where it gives way';
  if (rule === Rule.ABOVE) return `it stands on ${behind} or higher`;
  if (rule === Rule.INSIDE) return `it stands inside the base of ${behind}`;
  if (rule === Rule.FRONTS) return "its front is before that one's, column by column";
  if (rule === Rule.FRONT) {
    return entries.flags[q] & Entry.SOLID
      ? `it stands before the front of ${behind}`
      : `${behind} stands behind its front, and not on top`;
  }
  const size = sides.some(({ isSprite }) => isSprite) ? (sequence.spans?.rowSize ?? 0) : 0;
  const [mine, other] = sides.map(({ key }) => (size ? Math.floor(key / size + 0.5) : key));
  if (mine !== other) return `${placeInWords(sequence, p, q)} (sort value ${values})`;
  if (sides[0].isSprite !== sides[1].isSprite) return `actors cover batch sprites of the same row: ${values}`;
  return p === q
    ? `it has the higher id in the same row: ${values}`
    : `it comes later in tree order and their sort values tie: ${values}`;
}

/** One sentence on two subjects, or `null` if the sequence lacks either. */
export function explain(sequence: Sequence, first: Subject, second: Subject): string | null {
  const [one, other] = [find(sequence, first), find(sequence, second)];
  if (!one || !other) return null;
  const lead =
    one.place - other.place ||
    (one.sprite?.turn ?? 0) - (other.sprite?.turn ?? 0) ||
    (one.spriteId ?? 0) - (other.spriteId ?? 0) ||
    one.path.length - other.path.length;
  let [a, b] = lead > 0 ? [one, other] : [other, one];
  const { end } = sequence;
  if (lead !== 0 && isOnlyDrawnLater(sequence, a, b)) [a, b] = [b, a];
  sequence.dropExtras(end);
  const name = a.name[0].toUpperCase() + a.name.slice(1);
  if (lead === 0) return `${name} and ${b.name} are one and the same.`;
  return `${name} is in front of ${b.name} because ${reasonFor(sequence, a, b)}.`;
}
