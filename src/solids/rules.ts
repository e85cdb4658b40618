// Which of two things is in front. docs/height.md has the rules in words.
import { snap } from '../data/sorting.js';
import { LEFT, RIGHT } from '../list/Sequence.js';
import type { Things } from './Things.js';

/** The rule that decides. Where the rules form a ring, the one with the lowest number gives way. */
export const Rule = {
  /** Two ordinary things compare their keys. */
  KEYS: 1,
  /** An ordinary thing's origin against a solid's front; or it stands inside the solid's base. */
  FRONT: 2,
  INSIDE: 3,
  /** One stands at or above the other's top. */
  ABOVE: 4,
  /** Two solids compare their fronts. */
  FRONTS: 5,
} as const;

export const NO_RULE = 0;
/** A rule fits in this many bits, below a thing or an entry. */
export const RULE_BITS = 3;
export const ruleIn = (item: number): number => item & (2 ** RULE_BITS - 1);

/** Levels closer than this are the same, so that sums such as 0.1 + 0.2 stand on 0.3. */
export const LEVEL = 2 ** -20;

const isAbove = ({ elevation, top }: Things, a: number, b: number): boolean => elevation[a] + LEVEL >= top[b];

/** `Rule.ABOVE` if only `a` is above the other, its negative if only `b` is, and else `NO_RULE`. */
const ruleOfLevels = (things: Things, a: number, b: number): number =>
  (+isAbove(things, a, b) - +isAbove(things, b, a)) * Rule.ABOVE;

function isInside(things: Things, thing: number, solid: number): boolean {
  if (things.top[solid] === Infinity || things.elevation[thing] + LEVEL < things.elevation[solid]) return false;
  if (!things.isClosed(solid)) return false;
  const { points } = things;
  const [x, key] = [things.x[thing], things.key[thing]];
  let isInside = false;
  for (let i = things.firstPoint[solid] + 2; i < things.endPoint[solid]; i += 2) {
    if (points[i - 2] <= x === points[i] <= x) continue;
    const edge = things.keyOnEdge(i, x);
    // Its edges belong to it, so that a walker who crosses one is never behind it for a frame.
    if (snap(edge - key) === 0) return true;
    if (edge > key) isInside = !isInside;
  }
  return isInside;
}

/** Whether one thing stands on, over or inside a solid. */
export const standsOn = (things: Things, thing: number, solid: number): boolean =>
  things.isSolid(thing)
    ? ruleOfLevels(things, thing, solid) > NO_RULE
    : isAbove(things, thing, solid) || isInside(things, thing, solid);

/** As `ruleBetween`, for two whole solids; but `NO_RULE` where their fronts have keys in common, and so may cross or tie. */
export function settledRuleBetween(things: Things, a: number, b: number): number {
  const byLevel = ruleOfLevels(things, a, b);
  if (byLevel !== NO_RULE) return byLevel;
  const [before, behind] = [things.leastOf(a) >= things.most[b], things.leastOf(b) >= things.most[a]];
  return before === behind ? NO_RULE : before ? Rule.FRONTS : -Rule.FRONTS;
}

/** How far one solid's front is before another's. They must not cross in the columns that they share. */
function leadOf(things: Things, a: number, b: number): number {
  const { edges } = things;
  const left = Math.max(edges[a * 4 + LEFT], edges[b * 4 + LEFT], -1e9);
  const right = Math.min(edges[a * 4 + RIGHT], edges[b * 4 + RIGHT], 1e9);
  const leadAt = (share: number): number => {
    const x = left + share * (right - left);
    return snap(things.frontAt(a, x) - things.frontAt(b, x));
  };
  return leadAt(0.5) || leadAt(0.01) || leadAt(0.99);
}

/** For two things of which at least one is a solid: the `Rule` if `a` is in front, and its negative if `b` is. */
export function ruleBetween(things: Things, a: number, b: number): number {
  const byLevel = ruleOfLevels(things, a, b);
  if (byLevel !== NO_RULE) return byLevel;
  const { treeOrder } = things.sequence.list;
  if (things.isSolid(a) && things.isSolid(b)) {
    return (leadOf(things, a, b) || treeOrder(things.entry[a], things.entry[b])) > 0 ? Rule.FRONTS : -Rule.FRONTS;
  }
  const sign = things.isSolid(b) ? 1 : -1;
  const thing = sign > 0 ? a : b;
  const solid = sign > 0 ? b : a;
  const key = things.key[thing];
  const lead = key > things.most[solid] ? 1 : snap(key - things.frontAt(solid, things.x[thing]));
  if (lead <= 0 && isInside(things, thing, solid)) return sign * Rule.INSIDE;
  // In a tie a sprite of a batch is behind, as it is with any actor.
  const isInFront =
    lead > 0 || (lead === 0 && things.piece[thing] < 0 && treeOrder(things.entry[thing], things.entry[solid]) > 0);
  return isInFront ? sign * Rule.FRONT : -sign * Rule.FRONT;
}
