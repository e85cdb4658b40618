// Orders the parts at one pixel by the rules of solids, and knows where those leave the order open.
import { Shape } from './Shape.js';
import { isTie, ruleBetween, standsOn } from './solids.js';

const bandsOf = (a, b) => a.layer - b.layer || a.z - b.z;
const range = (from, to) => Array.from({ length: Math.max(0, to - from) }, (_, index) => from + index);
/** In place of an order, where more than one would be right. */
const OPEN = NaN;

/** The first two things on the way down to two parts that differ. Nothing if the parts are drawn together. */
function thingsOf(a, b) {
  const depth = a.things.findIndex((thing, index) => thing !== b.things[index]);
  return depth < 0 ? [] : [a.things[depth], b.things[depth]];
}

class Pairs {
  /** By solid, the columns at which it is cut since another crosses it. */
  cuts = new Map();
  /** By thing, its slices. Each has the slices that are in `front` of it, with the rule. */
  slices = new Map();

  /** `parts` are in the order by sort value. */
  constructor(parts, view, width, height) {
    this.xAt = (column) => ((column + 0.5) / width) * 2 - 1;
    this.turns = new Map(parts.map((part, turn) => [part, turn]));
    const sorted = parts.filter(({ things }) => things);
    this.shapes = new Map(sorted.map((part) => [part, new Shape(part, view, width, height)]));
    const overlaps = sorted.flatMap((a, index) =>
      sorted.slice(0, index).flatMap((b) => {
        const things = bandsOf(a, b) === 0 ? thingsOf(a, b) : [];
        const columns = things.length > 0 ? this.meeting(a, b).columns : [];
        return columns.length > 0 ? { things, columns } : [];
      }),
    );
    for (const { things, columns } of overlaps) this.cutCrossings(things, columns);
    for (const { things, columns } of overlaps) for (const column of columns) this.link(things, column);
    const under = sorted.map((part) => [part, this.findSupports(part)]);
    for (const [part, supports] of under) {
      for (const support of supports) this.link(thingsOf(part, support), this.meeting(part, support).columns[0]);
    }
    this.supports = new Map(under.map(([part, all]) => [part, all.every((one) => this.isSureOf(part, one)) && all]));
  }

  /**
   * Sorts fragments, which each have a `part`, by taking the foremost again and again. Where none is sure to be that,
   * those that are left become `unsure`.
   */
  sort(fragments, column) {
    for (let count = fragments.length; count > 1; count--) {
      const left = fragments.slice(0, count);
      const foremost = left.findLastIndex((a) =>
        left.every((b) => a === b || this.compare(a.part, b.part, column) > 0),
      );
      if (foremost < 0) {
        for (const fragment of left) fragment.unsure = true;
        return;
      }
      fragments.splice(count - 1, 0, ...fragments.splice(foremost, 1));
    }
  }

  meeting(a, b) {
    return this.shapes.get(a).meeting(this.shapes.get(b));
  }

  /** Above 0 if `a` is in front. What is outside the sorter has no things, and keeps its turn. */
  compare(a, b, column) {
    const byTurn = this.turns.get(a) - this.turns.get(b);
    if (!a.things || !b.things) return byTurn;
    const [underA, underB] = [this.supports.get(a), this.supports.get(b)];
    if (!underA || !underB) return OPEN;
    if (underA.length === 0 && underB.length === 0) {
      return bandsOf(a, b) || (thingsOf(a, b).length === 0 ? byTurn : this.compareThings(a, b, column));
    }
    if (underA.length === 0) return -this.compare(b, a, column);
    if (underB.length === 0) return this.compareLaid(underA, b, column);
    const isOneSurface =
      underA.length === 1 && underB.length === 1 && underA[0].things.at(-1) === underB[0].things.at(-1);
    return isOneSurface && a.things.at(-1) === b.things.at(-1) ? byTurn : OPEN;
  }

  /** A part that lies on solids comes right after the last of them. */
  compareLaid(supports, other, column) {
    const orders = supports.map((support) => {
      if (bandsOf(support, other) !== 0) return bandsOf(support, other);
      if (thingsOf(support, other).length === 0) return 1;
      const { columns } = this.meeting(support, other);
      return this.compareThings(support, other, columns.includes(column) ? column : columns[0]);
    });
    if (orders.some((order) => order > 0)) return 1;
    return orders.includes(OPEN) ? OPEN : -1;
  }

  compareThings(first, second, column) {
    // An outline or an effect can make two overlap whose shapes do not.
    if (!this.meeting(first, second).isSure) return OPEN;
    const [a, b] = thingsOf(first, second);
    const x = this.xAt(column);
    const rule = ruleBetween(a, b, x);
    const [back, front] = (rule > 0 ? [b, a] : [a, b]).map((thing) => this.sliceOf(thing, column));
    return isTie(a, b, x) || this.leadsTo(front, back, Math.abs(rule)) ? OPEN : rule;
  }

  cutCrossings([a, b], columns) {
    const isInFrontAt = (column) => ruleBetween(a, b, this.xAt(column)) > 0;
    const crossings = range(columns[0] + 1, columns.at(-1) + 1).filter((at) => isInFrontAt(at) !== isInFrontAt(at - 1));
    for (const solid of [a, b]) this.cuts.set(solid, [...(this.cuts.get(solid) ?? []), ...crossings]);
  }

  sliceOf(thing, column) {
    if (!this.slices.has(thing)) this.slices.set(thing, []);
    const index = (this.cuts.get(thing) ?? []).filter((cut) => cut <= column).length;
    this.slices.get(thing)[index] ??= { front: new Map(), reaches: [] };
    return this.slices.get(thing)[index];
  }

  link([a, b], column) {
    const x = this.xAt(column);
    const rule = ruleBetween(a, b, x);
    const [back, front] = (rule > 0 ? [b, a] : [a, b]).map((thing) => this.sliceOf(thing, column));
    back.front.set(front, Math.abs(rule));
    if (isTie(a, b, x)) front.front.set(back, Math.abs(rule));
  }

  /** Whether a chain of rules, none weaker than `rule`, leads from one slice to another. */
  leadsTo(from, to, rule) {
    if (!from.reaches[rule]) {
      const reached = new Set([from]);
      for (const slice of reached) for (const [next, own] of slice.front) if (own >= rule) reached.add(next);
      from.reaches[rule] = reached;
    }
    return from.reaches[rule].has(to);
  }

  /** The parts of the solids that a part on a lower layer than its actor may lie on. */
  findSupports(part) {
    const thing = part.things.at(-1);
    if (thing.isSprite || part.layer >= thing.layer) return [];
    return [...this.shapes.keys()].filter((other) => {
      const solid = other.things.at(-1);
      if (!solid.line || solid === thing || solid.list !== thing.list || bandsOf(other, thing) !== 0) return false;
      return standsOn(thing, solid) && this.meeting(part, other).columns.length > 0;
    });
  }

  isSureOf(part, support) {
    const solid = support.things.at(-1);
    const isWhole = !this.cuts.get(solid)?.length && bandsOf(support, solid) === 0;
    return isWhole && this.compareThings(part, support, this.meeting(part, support).columns[0]) > 0;
  }
}

/** Null if there is no solid, so that the order by sort value holds. */
export const pairsOf = (parts, ...picture) =>
  parts.some(({ things }) => things?.some(({ line }) => line)) ? new Pairs(parts, ...picture) : null;
