import { grown, IntList, NONE } from '../data/growth.js';
import { KeySort } from '../data/sorting.js';
import type { SpanStage } from '../draw/spans.js';
import { Entry, Row } from '../list/DrawList.js';
import { Members } from '../list/Members.js';
import type { Sequence } from '../list/Sequence.js';
import { Cells } from './Cells.js';
import { cutCrossings } from './crossings.js';
import { NearSolids } from './NearSolids.js';
import { LEVEL } from './rules.js';
import { Surfaces } from './Surfaces.js';
import { bandOf, Things } from './Things.js';
import { Untangler } from './Untangler.js';

/** Whether any of some members has a footprint or a height. */
export function hasSolid({ list }: Sequence, { entry, count }: Members): boolean {
  const { flags } = list.entries;
  for (let member = 0; member < count; member++) if (flags[entry[member]] & Entry.SOLID) return true;
  return false;
}

/** Walls and tops. No one key orders those, so this reorders the members pair by pair, where they overlap. */
export class Solids {
  readonly surfaces: Surfaces;
  private readonly things: Things;
  private readonly members = new Members();
  private readonly all = new IntList();
  private readonly solids = new IntList();
  private readonly others = new IntList();
  private readonly otherCells: Cells;
  private readonly neighbours: NearSolids;
  private readonly solidCells: Cells;
  private readonly untangler: Untangler;
  private readonly keySort = new KeySort();
  /** By entry its thing, and by thing its turn in the outcome. */
  private thingOf = new Int32Array(0);
  private turnOf = new Int32Array(0);

  constructor(private readonly sequence: Sequence) {
    this.things = new Things(sequence);
    this.otherCells = new Cells(this.things);
    this.neighbours = new NearSolids(this.things);
    this.solidCells = new Cells(this.things);
    this.untangler = new Untangler(this.things, this.neighbours, this.solidCells, this.otherCells);
    this.surfaces = new Surfaces(this.things);
  }

  /** The sequence must hold the given members, flattened and projected. It is left cleared, but for its `cuts`. */
  order(given: Members, batches: SpanStage | null): Members {
    const { sequence, things, members, all, solids, others } = this;
    const cuts: number[] = [];
    this.surfaces.solidOf.clear();
    this.gather(given);
    this.fileSolids();
    this.neighbours.update(solids, this.solidCells);
    const whole = things.count;
    cutCrossings(things, solids, this.neighbours, cuts);
    for (let slice = whole; slice < things.count; slice++) solids.push(slice);
    if (things.count > whole) this.fileSolids();

    let lowestTop = Infinity;
    // A solid comes before all that could be level with its base, to within a batch's row.
    const margin = LEVEL + (batches?.rowSize ?? 0);
    for (const solid of solids.items.subarray(0, solids.length)) {
      lowestTop = Math.min(lowestTop, things.top[solid]);
      things.start[solid] -= margin;
    }
    if (batches) this.takeSprites(batches, lowestTop);

    all.length = others.length = members.count = 0;
    for (let thing = 0; thing < things.count; thing++) all.push(thing);
    this.keySort.sort(all.items, all.length, things.start);
    for (const thing of all.items.subarray(0, all.length)) if (!things.isSolid(thing)) others.push(thing);
    this.otherCells.fill(others);
    this.turnOf = grown(this.turnOf, things.count);
    this.untangler.run(all, lowestTop, (thing, leader) => {
      this.turnOf[thing] = members.count;
      members.push(things.entry[thing], things.start[leader], things.piece[thing]);
    });
    if (lowestTop < Infinity && sequence.rowFlags & Row.BANDED) this.surfaces.find(this.solidCells, this.turnOf);

    sequence.clear();
    for (const cut of cuts) sequence.cuts.push(cut);
    return members;
  }

  private fileSolids(): void {
    const { solids } = this;
    this.keySort.sort(solids.items, solids.length, this.things.start);
    this.solidCells.fill(solids);
  }

  private gather({ entry: entryOf, key, count }: Members): void {
    const { sequence, things, solids } = this;
    const { list, row, flags } = sequence;
    this.thingOf = grown(this.thingOf, list.entries.capacity);
    const { thingOf } = this;
    things.clear();
    for (let member = 0; member < count; member++)
      thingOf[entryOf[member]] = things.addEntry(entryOf[member], key[member]);
    sequence.measureAll();
    for (let place = 0; place < sequence.count; place++) {
      const own = list.rows.entry[row[place]];
      // A batch is no thing itself: its sprites are.
      for (let entry = flags[place] & Row.BATCH ? list.outerOf(own) : own; entry !== NONE; entry = list.outerOf(entry))
        things.include(thingOf[entry], place);
    }
    solids.length = 0;
    for (let thing = 0; thing < count; thing++)
      if (things.isSolid(thing) && things.firstPlace[thing] !== NONE) solids.push(thing);
  }

  /** The key up to which the order may change for the sake of something at this level, with these bounds. */
  private reachOf(edges: ArrayLike<number>, at: number, elevation: number): number {
    const { top, most } = this.things;
    const { items, length } = this.solidCells.find(edges, at);
    let reach = -Infinity;
    for (let i = 0; i < length; i++) if (elevation + LEVEL >= top[items[i]]) reach = Math.max(reach, most[items[i]]);
    return reach;
  }

  /** Things change places only within some ranges of keys. There a batch's sprites become things too; elsewhere they stay in rows. */
  private takeSprites(batches: SpanStage, lowestTop: number): void {
    const { things, sequence } = this;
    const ranges: number[] = [];
    const lists = new Set<number>();
    const bands = new Set<number>();
    for (let thing = 0; thing < things.count; thing++) {
      if (things.firstPlace[thing] === NONE) continue;
      const isHigh = things.elevation[thing] + LEVEL >= lowestTop;
      if (isHigh) ranges.push(things.start[thing], this.reachOf(things.edges, thing * 4, things.elevation[thing]));
      if (!things.isSolid(thing)) continue;
      ranges.push(things.start[thing], things.most[thing]);
      lists.add(things.list[thing]);
    }
    for (let place = 0; place < sequence.count; place++)
      if (!(sequence.flags[place] & Row.BATCH)) bands.add(things.bandAt(place));
    batches.takeOut({
      ranges,
      lowestTop: lowestTop - LEVEL,
      isTouched: (list, layer, zIndex) => lists.has(list) && bands.has(bandOf(layer, zIndex)),
      reachOf: (edges, elevation) => this.reachOf(edges, 0, elevation),
      add({ entry, key, x, elevation }, start, place, piece) {
        const thing = things.add(entry, key, x, elevation);
        sequence.measure(place);
        things.include(thing, place);
        things.start[thing] = start;
        things.piece[thing] = piece;
      },
    });
  }
}
