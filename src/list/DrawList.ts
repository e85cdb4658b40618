import type { Object3D, Vector3 } from 'three';
import { SHAPE } from '../../shaders/layout.js';
import type { Effect } from '../data/Effect.js';
import { Columns, grown, IdSet, Ids, IntList, NONE } from '../data/growth.js';
import type { Compare } from '../data/sorting.js';
import { TexelArray } from '../data/TexelArray.js';
import type { Settings } from '../objects/actorOptions.js';
import { PictureSet } from './PictureSet.js';
import { dotAt } from './View.js';

/** Numbers in a shape, and where each texel starts. A mesh has its box there: its third edge is in place of the frame. */
export const SHAPE_SIZE = SHAPE.TEXELS * 4;
export const ACROSS = SHAPE.ACROSS * 4;
export const UP = SHAPE.UP * 4;
export const FRAME = SHAPE.FRAME * 4;
export const THROUGH = FRAME;
export const TINT = SHAPE.TINT * 4;
export const STYLE = SHAPE.STYLE * 4;

/** Numbers in a row of `Rows.looks`, and where each four start: a flash's colour and amount, and so on. */
export const LOOK_SIZE = 16;
export const FLASH = 0;
export const EFFECT_DATA = 4;
export const KEPT = 8;
export const LINE = 12;

/** The bits of `Rows.flags`. A row with none of the first three is an instanced sprite. */
export const Row = {
  /** Drawn by three.js. */
  MESH: 1 << 0,
  /** Draws nothing, but holds the place of a list of entries: a block's members, guests, an overlay or a nested actor. */
  LIST: 1 << 1,
  /** Stands for all the sprites of a batch. */
  BATCH: 1 << 2,
  /** It has something to draw. */
  SHOWN: 1 << 3,
  /** It and all above it are visible, and it is not the overlay of an empty seat. */
  PRESENT: 1 << 4,
  /** It would be present but for its own `visible`. */
  SELF_HIDDEN: 1 << 5,
  /** An alpha test draws it as blending would; or does so while a texel is larger than a pixel. */
  HARD: 1 << 6,
  HARD_IF_MAGNIFIED: 1 << 7,
  LIT: 1 << 8,
  SHADOWED: 1 << 9,
  /** For a mesh: its built-in material is to be drawn with the row's tint and flash. */
  TINTED: 1 << 10,
  TESTED: 1 << 11,
  /** Its layer or its z is not 0. */
  BANDED: 1 << 12,
  /** Its edges are in view space, since it faces every camera. */
  BILLBOARD: 1 << 13,
  /** A mesh that may reach past its box. */
  UNBOUNDED: 1 << 14,
  /** Points or lines, which reach past their box by some pixels. */
  WIDE: 1 << 15,
  /** A mesh whose material blends; or writes no depth, or tests none. */
  BLENDS: 1 << 16,
  DEPTHLESS: 1 << 17,
  /** A mesh whose shader may move its vertices. */
  DEFORMS: 1 << 18,
  /** Below a Group that has a `renderOrder`. */
  GROUPED: 1 << 19,
  /** It gets its place in the order as its `renderOrder`. */
  RANKED: 1 << 20,
  /** A list whose entries keep their tree order. */
  TREE_ORDER: 1 << 21,
  /** A list whose entries are parts of its owner, and stand on the same ground. */
  NESTED: 1 << 22,
  /** Its anchor may not be where its entry is. */
  APART: 1 << 23,
  /** It has a `renderOrder`. */
  ORDERED: 1 << 24,
  /** It is not just on the first of the camera's layers. */
  LAYERED: 1 << 25,
  FLASHED: 1 << 26,
  /** Its `blending`. */
  ADDS: 1 << 27,
  MULTIPLIES: 1 << 28,
  EFFECT: 1 << 29,
  /** It fades with other parts as one picture, or has a line round them. */
  PEERED: 1 << 30,
} as const;

/** The bits of `Entries.flags`. */
export const Entry = {
  ACTOR: 1 << 0,
  GUEST: 1 << 1,
  /** It has a `sortOffset`. */
  OFFSET: 1 << 2,
  /** It may have been measured in mid-jump, so what its visual root adds above its position does not count. */
  CAPPED: 1 << 3,
  /** Its origin is the base of a box, so it depends on which way is down. */
  BOXED: 1 << 4,
  /** It overrides one of the sorter's axes or scales. */
  OWN_RULES: 1 << 5,
  /** It has a footprint. */
  WALL: 1 << 6,
  SILHOUETTE: 1 << 7,
  DEBUG: 1 << 8,
  /** In 'render-order' mode. */
  IN_ORDER: 1 << 9,
  /** Its box stands on a pivot, which stays its base as it turns. */
  PIVOTED: 1 << 10,
  /** It has billboards; and nothing else. */
  HANGS: 1 << 11,
  ONLY_HANGS: 1 << 12,
  /** With `CAPPED`: nothing above its position counts. */
  AUTOMATIC: 1 << 13,
  /** It has a footprint or a height. */
  SOLID: 1 << 14,
} as const;

/** `Entries.box` has three half edges, and then these vectors: from the actor's position to the box's centre; */
export const RISE = 9;
/** the position of its visual root; */
export const LIFT = 12;
/** and from the pivot that the box stands on to its centre. */
export const PIVOT = 15;
export const BOX_SIZE = 18;

/** A row for each part, in world space. */
export class Rows extends Columns {
  readonly ids = new Ids();
  flags = new Int32Array(1);
  entry = new Int32Array(1);
  /** The entry's next row, in tree order. */
  next = new Int32Array(1);
  /** Its *anchor* is its pose's translation, plus for a mesh `centre`. All of it lies within `radius` of that. */
  pose = new Int32Array(1);
  centre = new Float64Array(3);
  radius = new Float64Array(1);
  /** That of the actors above it. It is drawn so far along the view's `liftAxis`. */
  elevation = new Float64Array(1);
  layer = new Float64Array(1);
  zIndex = new Float64Array(1);
  renderOrder = new Float64Array(1);
  groupOrder = new Float64Array(1);
  layerMask = new Int32Array(1);
  /** An id in `DrawList.pictures`, or `NONE` for a solid colour. */
  picture = new Int32Array(1);
  /** A sprite's edges in its object's XY plane: x and y across, then x and y up. */
  quad = new Float32Array(4);
  readonly shapes = new TexelArray(Float32Array);
  /** What few rows have. Each is valid only with the flag that calls for it, and is not on the GPU until it is drawn. */
  looks = new Float32Array(LOOK_SIZE);
  readonly effects: (Effect | null)[] = [];
  /** Texels that an effect or a line may reach past the frame. */
  padding = new Float32Array(1);
  /** Rows with the same number fade as one picture; and have one line round them. */
  fader = new Int32Array(1);
  liner = new Int32Array(1);
  readonly objects: (Object3D | null)[] = [];
}

/** An entry for each thing that takes one place in a list: an actor, a block, an overlay or a batch. */
export class Entries extends Columns {
  readonly ids = new Ids();
  flags = new Int32Array(1);
  /** The `LIST` row that it is sorted in, or `NONE` for the sorter's own list. */
  list = new Int32Array(1);
  firstRow = new Int32Array(1);
  /** The pose of its object. */
  pose = new Int32Array(1);
  /** Its origin, or the centre of its box: from the translation of `originPose`, unless that is `NONE`. */
  originPose = new Int32Array(1);
  origin = new Float64Array(3);
  offset = new Float64Array(3);
  box = new Float64Array(BOX_SIZE);
  layer = new Float64Array(1);
  zIndex = new Float64Array(1);
  elevation = new Float64Array(1);
  /** The sort value that it keeps while the order is frozen; NaN until it has one. */
  frozenValue = new Float64Array(1);
  /** The list's `version` when it last changed; 0 while it is still. */
  changedAt = new Float64Array(1);
  readonly objects: (Object3D | null)[] = [];
  readonly settings: (Settings | null)[] = [];
  /** A wall's footprint at the last reading, as x, y and z of each point. */
  readonly footprints = new Map<number, Float64Array>();
  /** For each of an entry's billboards, x, y and z of its anchor from the box's centre, and how far it hangs below that. */
  readonly hangs = new Map<number, number[]>();
}

/**
 * All that a sorter has to draw, with no camera in it. The collect stage writes it, and the later stages read it.
 * Entries form a tree: each has a chain of rows, and a row may hold a list of further entries.
 */
export class DrawList {
  readonly rows = new Rows();
  readonly entries = new Entries();
  readonly pictures = new PictureSet();
  /** How many rows hold a list. */
  listCount = 0;
  /** The rows of batches. */
  readonly batches = new IdSet();
  /** Drawables and lights that are not sorted, and are drawn as they are. */
  readonly loose = new Set<Object3D>();
  /** Some entry has, or has had, an elevation; and has been a solid; and has been lit. Until then nothing looks for that. */
  hasElevations = false;
  hasSolids = false;
  hasLit = false;
  /** Entries keep their sort values. */
  frozen = false;
  /** Some render has drawn the depth of a few layers alone, as a selective effect does to find their pixels. */
  isSelectedFrom = false;
  /** Rises with each collection that changes anything. */
  version = 0;
  /** The entries that have changed lately. The others are *still*, and each view keeps those in order. */
  readonly recent = new IntList();
  /** Rises when entries become still. */
  stillVersion = 0;
  /** Visits to recent entries that had not changed, since some last became still. */
  private waste = 0;
  private changeCount = 0;

  /** `poses` has the x, y and z of each pose, so that a move changes no row. `treeOrder` compares two entries. */
  constructor(
    readonly poses: { readonly translation: Float64Array },
    readonly treeOrder: Compare,
  ) {}

  addEntry(object: Object3D, pose: number, list: number): number {
    const { entries } = this;
    const entry = entries.ids.take();
    entries.reserve(entry + 1);
    entries.flags[entry] = entries.elevation[entry] = 0;
    entries.list[entry] = list;
    entries.pose[entry] = entries.originPose[entry] = pose;
    entries.firstRow[entry] = NONE;
    this.recent.items = grown(this.recent.items, entries.capacity);
    entries.frozenValue[entry] = NaN;
    entries.origin.fill(0, entry * 3, entry * 3 + 3);
    entries.objects[entry] = object;
    entries.settings[entry] = null;
    this.touch(entry);
    return entry;
  }

  /** Its rows must be gone. */
  removeEntry(entry: number): void {
    const { entries } = this;
    this.touch(entry);
    entries.objects[entry] = entries.settings[entry] = null;
    entries.flags[entry] = 0;
    entries.list[entry] = entries.firstRow[entry] = NONE;
    entries.footprints.delete(entry);
    entries.hangs.delete(entry);
    entries.ids.give(entry);
  }

  /** A row that is in no entry's chain yet. */
  addRow(object: Object3D | null, entry: number, flags: number): number {
    const { rows } = this;
    const row = rows.ids.take();
    rows.reserve(row + 1);
    rows.shapes.reserve(rows.capacity * SHAPE_SIZE);
    rows.flags[row] = flags;
    rows.entry[row] = entry;
    rows.next[row] = rows.picture[row] = NONE;
    rows.pose[row] = this.entries.pose[entry];
    rows.radius[row] = rows.elevation[row] = 0;
    rows.objects[row] = object;
    rows.effects[row] = null;
    if (flags & Row.LIST) this.listCount++;
    if (flags & Row.BATCH) this.batches.add(row);
    return row;
  }

  removeRow(row: number): void {
    if (this.rows.flags[row] & Row.LIST) this.listCount--;
    this.rows.objects[row] = null;
    this.rows.effects[row] = null;
    this.rows.flags[row] = 0;
    this.pictures.swap(this.rows.picture[row], null);
    this.rows.picture[row] = NONE;
    this.rows.ids.give(row);
    this.batches.delete(row);
  }

  /** The dot product of a row's anchor with an axis. */
  anchorAlong(row: number, axis: Vector3): number {
    const { flags, pose, centre } = this.rows;
    return (
      dotAt(axis, this.poses.translation, pose[row] * 3) + (flags[row] & Row.MESH ? dotAt(axis, centre, row * 3) : 0)
    );
  }

  /** The entry that holds the list which this one is in, or `NONE`. */
  outerOf(entry: number): number {
    const list = this.entries.list[entry];
    return list === NONE ? NONE : this.rows.entry[list];
  }

  /** An entry, or one of its rows, has changed. */
  touch(entry: number): void {
    const { changedAt } = this.entries;
    const last = changedAt[entry];
    if (last > this.version) return;
    changedAt[entry] = this.version + 1;
    this.changeCount++;
    if (last === 0) this.recent.items[this.recent.length++] = entry;
  }

  /** Something has changed that belongs to no entry. */
  touchLoose(): void {
    this.changeCount++;
  }

  /** Every key may have changed. */
  touchAll(): void {
    this.version++;
    this.stillVersion++;
  }

  /**
   * Ends a collection. Letting entries go still makes each view look at all of them once, so it waits until keeping
   * them has cost as much. A scene then never pays more than twice what it must, whatever moves when.
   */
  commit(): void {
    const { recent, entries, changeCount } = this;
    if (changeCount > 0) this.version++;
    this.changeCount = 0;
    this.waste += Math.max(0, recent.length - changeCount);
    if (this.waste <= entries.ids.end) return;
    let kept = 0;
    for (const entry of recent.items.subarray(0, recent.length)) {
      if (changeCount > 0 && entries.changedAt[entry] === this.version) recent.items[kept++] = entry;
      else entries.changedAt[entry] = 0;
    }
    recent.length = kept;
    this.waste = 0;
    this.stillVersion++;
  }

  dispose(): void {
    this.rows.shapes.dispose();
  }
}
