import { Columns, NONE } from '../data/growth.js';
import type { Flagged } from '../objects/family.js';
import type { Actor } from './Actor.js';
import { ROOT, type Tree } from './Tree.js';

/** The values of `Roles.kind`. */
export const Kind = {
  /** New, or part of an actor. */
  NONE: 0,
  FOLDER: 1,
  BLOCK: 2,
  TREE_BLOCK: 3,
  BATCH: 4,
  ACTOR: 5,
} as const;

export const isDrawable = (object: Flagged): boolean =>
  !object.isSpriteBatch && !!(object.isMesh || object.isSprite || object.isLine || object.isPoints);

const isMarked = (object: Flagged): boolean =>
  !!(object.isSpriteSort || object.isSortGroup || object.isSpriteBatch || object.isSpriteSorter);

/** What each object below a sorter is to it, by slot, and which rows stand where it does. */
export class Roles extends Columns {
  kind = new Uint8Array(1);
  /** The first of its rows; `nextRow` has the rest. */
  firstRow = new Int32Array(1);
  /** For a block, the `LIST` row of its members; for a seat, that of its guests. */
  list = new Int32Array(1);
  /** For a seat, the entry of its overlay; for a batch, its own. */
  entry = new Int32Array(1);
  /** The entry that changes when it moves, if any. */
  entryAt = new Int32Array(1);
  /** It is a part of an actor whose bounds are not final. */
  isMeasuring = new Uint8Array(1);
  /** The actor or block that it is, and the actor that it belongs to. */
  readonly actors: (Actor | null)[] = [];
  readonly owners: (Actor | null)[] = [];
  /** How many SpriteSorts are its children; how many objects at or below it make a plain container a folder. */
  private sorts = new Int32Array(1);
  private marks = new Int32Array(1);
  readonly byRow = new (class extends Columns {
    slot = new Int32Array(1);
    nextRow = new Int32Array(1);
  })();

  constructor(private readonly tree: Tree) {
    super();
    this.clear(ROOT);
    this.kind[ROOT] = Kind.FOLDER;
  }

  added(slot: number): void {
    this.reserve(slot + 1);
    this.clear(slot);
    this.count(slot, 1);
  }

  dropping(slot: number): void {
    this.count(slot, -1);
  }

  /** The slot of an object's SpriteSort, if it has one and can be an actor. */
  sortOf(slot: number): number {
    const { tree } = this;
    if (this.sorts[slot] === 0 || (isMarked(tree.objectAt(slot)) && !tree.objectAt(slot).isSpriteSort)) return NONE;
    let child = tree.firstChild[slot];
    while (!tree.objectAt(child).isSpriteSort) child = tree.nextSibling[child];
    return child;
  }

  /** What an object would be, were it in no actor. */
  kindOf(slot: number): number {
    const object = this.tree.objectAt(slot);
    if (object.isSpriteBatch) return Kind.BATCH;
    if (object.isSortGroup) {
      const { order } = object as Flagged & { order: string };
      return order === 'merged' ? Kind.FOLDER : order === 'tree' ? Kind.TREE_BLOCK : Kind.BLOCK;
    }
    return this.marks[slot] > 0 && this.sortOf(slot) === NONE && !isDrawable(object) ? Kind.FOLDER : Kind.ACTOR;
  }

  /** Whether an object inside an actor sorts by itself there, and so has no parts of that actor below it. */
  standsApart(slot: number): boolean {
    const kind = this.kindOf(slot);
    return kind === Kind.ACTOR ? this.sortOf(slot) !== NONE : kind !== Kind.FOLDER;
  }

  linkRow(slot: number, row: number): void {
    const { byRow } = this;
    byRow.reserve(row + 1);
    byRow.slot[row] = slot;
    byRow.nextRow[row] = this.firstRow[slot];
    this.firstRow[slot] = row;
  }

  private clear(slot: number): void {
    this.kind[slot] = this.sorts[slot] = this.marks[slot] = this.isMeasuring[slot] = 0;
    this.firstRow[slot] = this.list[slot] = this.entry[slot] = this.entryAt[slot] = NONE;
    this.actors[slot] = this.owners[slot] = null;
  }

  private count(slot: number, change: number): void {
    const { parent } = this.tree;
    const object = this.tree.objectAt(slot);
    if (object.isSpriteSort) this.sorts[parent[slot]] += change;
    if (isMarked(object)) for (let above = slot; above !== NONE; above = parent[above]) this.marks[above] += change;
  }
}
