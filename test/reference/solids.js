// The rules of solids, for one pair of things at a time.
// A thing is a member of a list: `{ list, turn, value, x, elevation, parts }`, where `turn` is its place by sort value
// and `index` its place in the tree. A solid also has a `top` and a `line` of `{ x, value }`.
import { snap } from './space.js';

/** Where the rules form a ring, the lowest of these gives way. */
export const [VALUES, FRONT, INSIDE, ABOVE, FRONTS] = [1, 2, 3, 4, 5];

const isAbove = (thing, solid) => Boolean(solid.line) && thing.elevation + 1e-6 >= solid.top;
const isClosed = ({ line }) => line.length > 3 && line[0].x === line.at(-1).x && line[0].value === line.at(-1).value;

/** The sort values at which a solid's line passes a column. */
const passesAt = ({ line }, x) =>
  line.slice(1).flatMap((to, index) => {
    const from = line[index];
    return from.x <= x === to.x <= x ? [] : from.value + ((to.value - from.value) * (x - from.x)) / (to.x - from.x);
  });

/** Past the ends of its line, a front stays as it is there. */
function frontAt(solid, x) {
  const passes = passesAt(solid, x);
  if (passes.length > 0) return Math.max(...passes);
  const { line } = solid;
  const least = Math.min(...line.map((point) => Math.abs(point.x - x)));
  const nearest = line.filter((point) => snap(Math.abs(point.x - x) - least) === 0);
  if (isClosed(solid)) return Math.max(...nearest.map(({ value }) => value));
  return ([line[0], line.at(-1)].find((end) => nearest.includes(end)) ?? nearest[0]).value;
}

function isInside(thing, solid) {
  if (solid.top === Infinity || !isClosed(solid) || thing.elevation + 1e-6 < solid.elevation) return false;
  const leads = passesAt(solid, thing.x).map((value) => snap(value - thing.value));
  return leads.includes(0) || leads.filter((lead) => lead > 0).length % 2 === 1;
}

export const standsOn = (thing, solid) =>
  (isAbove(thing, solid) && !isAbove(solid, thing)) || (!thing.line && isInside(thing, solid));

/** The rule that puts `a` in front of `b` in the column at `x`, or the negative of the one that puts it behind. */
export function ruleBetween(a, b, x) {
  if (!a.line && !b.line) return Math.sign(a.turn - b.turn) * VALUES;
  if (isAbove(a, b) !== isAbove(b, a)) return isAbove(a, b) ? ABOVE : -ABOVE;
  if (a.line && b.line) return Math.sign(snap(frontAt(a, x) - frontAt(b, x)) || a.index - b.index) * FRONTS;
  if (a.line) return -ruleBetween(b, a, x);
  const lead = snap(a.value - frontAt(b, a.x));
  if (lead <= 0 && isInside(a, b)) return INSIDE;
  return Math.sign(lead || (a.isSprite ? -1 : a.index - b.index)) * FRONT;
}

/** Two fronts meet in this column, so either may be taken as the nearer. */
export const isTie = (a, b, x) =>
  Boolean(a.line && b.line) && isAbove(a, b) === isAbove(b, a) && snap(frontAt(a, x) - frontAt(b, x)) === 0;
