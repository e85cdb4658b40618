import { Columns, IntList, NONE } from '../data/growth.js';
import { sortRange } from '../data/sorting.js';
import type { Cells } from './Cells.js';
import type { NearSolids } from './NearSolids.js';
import { LEVEL, NO_RULE, RULE_BITS, Rule, ruleBetween, ruleIn } from './rules.js';
import type { Things } from './Things.js';

/**
 * Puts things in an order that keeps the rules. They come by their `start`, but each first brings in whatever must be
 * behind it and has not come yet. Those wait on a *path*, each for the next.
 *
 * Bounds stand in for pixels, which does no harm until they close a ring. Only then are pixels compared. The ring is
 * opened where there are none in common, or else at its weakest rule.
 */
export class Untangler extends Columns {
  /** By thing: its turn by `start`, whether it has come, and its step on the path or `NONE`. */
  private turn = new Int32Array(1);
  private isDone = new Uint8Array(1);
  private stepOf = new Int32Array(1);
  /** By thing that was taken off the path: the one that it waits for in the end, and the weakest rule on the way. */
  private blocker = new Int32Array(1);
  private blockedBy = new Uint8Array(1);
  /** By step: its thing, the rule by which the step before waits for it, and whether their pixels are known to meet. */
  private path = new Int32Array(1);
  private rule = new Uint8Array(1);
  private isChecked = new Uint8Array(1);
  /** By step, where its share of `needs` starts. Each of those is `thing << RULE_BITS | rule`. */
  private firstNeed = new Int32Array(1);
  private readonly needs = new IntList();
  private depth = 0;
  private lowestTop = 0;

  constructor(
    private readonly things: Things,
    private readonly neighbours: NearSolids,
    private readonly solidCells: Cells,
    private readonly otherCells: Cells,
  ) {
    super();
  }

  /** `given` and the cells are in the order of `start`. `emit` gets each thing, and the one whose turn it is. */
  run({ items, length }: IntList, lowestTop: number, emit: (thing: number, leader: number) => void): void {
    const { things, needs } = this;
    this.reserve(things.count + 1);
    const { turn, isDone, stepOf, path, firstNeed } = this;
    this.lowestTop = lowestTop;
    isDone.fill(0, 0, things.count);
    stepOf.fill(NONE, 0, things.count);
    this.blocker.fill(NONE, 0, things.count);
    for (let i = 0; i < length; i++) turn[items[i]] = i;

    for (let i = 0; i < length; i++) {
      const leader = items[i];
      if (isDone[leader]) continue;
      // All that could be behind an ordinary thing has come before its turn, unless it may stand on something.
      if (things.firstPlace[leader] === NONE || !(things.isSolid(leader) || this.isHigh(leader))) {
        isDone[leader] = 1;
        emit(leader, leader);
        continue;
      }
      this.enter(leader, NO_RULE);
      while (this.depth > 0) {
        if (needs.length > firstNeed[this.depth - 1]) {
          const need = needs.items[--needs.length];
          if (!isDone[need >> RULE_BITS]) this.follow(need >> RULE_BITS, ruleIn(need));
          continue;
        }
        const thing = path[--this.depth];
        stepOf[thing] = NONE;
        isDone[thing] = 1;
        emit(thing, leader);
      }
    }
  }

  /** Needs are taken from the end, so the earliest comes first. Any fixed order makes a ring open the same way each time. */
  private readonly compareNeeds = (a: number, b: number): number =>
    this.turn[b >> RULE_BITS] - this.turn[a >> RULE_BITS];

  private isHigh(thing: number): boolean {
    return this.things.elevation[thing] + LEVEL >= this.lowestTop;
  }

  /** Puts a thing on the path, and lists what it needs. */
  private enter(thing: number, rule: number): void {
    const { things, needs } = this;
    const step = this.depth++;
    this.path[step] = thing;
    this.rule[step] = rule;
    this.isChecked[step] = 0;
    this.stepOf[thing] = step;
    this.firstNeed[step] = needs.length;
    const isSolid = things.isSolid(thing);
    const latest = this.isHigh(thing) ? Infinity : isSolid ? things.most[thing] : things.start[thing];
    this.needFrom(this.otherCells, thing, latest);
    if (isSolid) this.needNeighbours(thing);
    else this.needFrom(this.solidCells, thing, latest);
    sortRange(needs.items, this.firstNeed[step], needs.length, this.compareNeeds);
  }

  private needFrom(cells: Cells, thing: number, latest: number): void {
    const { things, turn } = this;
    const { items, length } = cells.find(things.edges, thing * 4, this.isDone, latest);
    for (let i = length - 1; i >= 0; i--) {
      const other = items[i];
      if (!things.arePeers(thing, other)) continue;
      const isPlain = !things.isSolid(thing) && !things.isSolid(other);
      const rule = isPlain ? Math.sign(turn[thing] - turn[other]) * Rule.KEYS : ruleBetween(things, thing, other);
      if (rule > NO_RULE) this.needs.push((other << RULE_BITS) | rule);
    }
  }

  private needNeighbours(solid: number): void {
    const { things, neighbours, isDone } = this;
    for (const item of neighbours.listOf(solid)) {
      for (let slice = neighbours.solidOf(item, solid); slice !== NONE; slice = things.nextSlice[slice]) {
        if (isDone[slice] || !things.boundsMeet(solid, slice)) continue;
        const rule = ruleIn(item) || ruleBetween(things, solid, slice);
        if (rule > NO_RULE) this.needs.push((slice << RULE_BITS) | rule);
      }
    }
  }

  /** The last thing on the path needs another to come first. */
  private follow(thing: number, rule: number): void {
    const { things, path, stepOf, blocker, blockedBy } = this;
    const isOnPath = stepOf[thing] !== NONE;
    const target = isOnPath ? thing : blocker[thing];
    if (target === NONE || stepOf[target] === NONE) {
      this.enter(thing, rule);
      return;
    }
    let weakest = things.overlap(path[this.depth - 1], thing) ? rule : NO_RULE;
    let opening = this.depth;
    for (let step = opening - 1; step > stepOf[target] && weakest > NO_RULE; step--) {
      if (!this.isChecked[step] && !things.overlap(path[step - 1], path[step])) this.rule[step] = NO_RULE;
      this.isChecked[step] = 1;
      if (this.rule[step] < weakest) [weakest, opening] = [this.rule[step], step];
    }
    if (!isOnPath && weakest > blockedBy[thing]) {
      this.enter(thing, rule);
      return;
    }
    // What lies past the opening has to wait for the target after all.
    for (let onward = isOnPath ? rule : Math.min(rule, blockedBy[thing]); this.depth > opening; ) {
      const step = --this.depth;
      stepOf[path[step]] = NONE;
      blocker[path[step]] = target;
      blockedBy[path[step]] = onward;
      onward = Math.min(onward, this.rule[step]);
      this.needs.length = this.firstNeed[step];
    }
  }
}
