import { NONE } from '../data/growth.js';
import { report } from '../data/problems.js';
import { type DrawList, Row } from '../list/DrawList.js';
import type { Flagged } from '../objects/family.js';
import { restoreRenderOrder } from '../objects/renderOrder.js';
import { INHERITED, MOVED, RECLASSIFIED, RESTYLED, TURNED } from '../objects/State.js';
import { Actor } from './Actor.js';
import type { Mirror } from './Mirror.js';
import { isDrawable, Kind, type Roles } from './Roles.js';
import { Node, ROOT } from './Tree.js';

const COLLIDER = /collider|collision|hitbox/i;

/** Who has to hear of actors as they come and go. */
export interface ActorListener {
  /** Its SpriteSort is known, and its parts are not yet. */
  configure(actor: Actor): void;
  built(actor: Actor): void;
  /** Its rows are about to go. With `isGone`, so is the actor. */
  releasing(actor: Actor, isGone: boolean): void;
  removingRow(row: number): void;
}

/** Decides what each object is: a folder, a block, a batch or an actor with its parts. It gives them entries and rows. */
export class Classifier {
  partCount = 0;
  actorCount = 0;
  /** By entry, the slot whose place in the tree settles its ties. */
  readonly slotOfEntry: number[] = [];
  /** The last row of the entry that is being filled. */
  private tail = NONE;

  constructor(
    private readonly mirror: Mirror,
    private readonly roles: Roles,
    private readonly list: DrawList,
    private readonly listener: ActorListener,
  ) {}

  /** Builds again the smallest branch that a change at `slot` can have affected. */
  update(slot: number): void {
    const { roles } = this;
    const { parent } = this.mirror.tree;
    let top = NONE;
    for (let above = slot; above !== ROOT; above = parent[above]) {
      if (roles.kind[above] === Kind.ACTOR || roles.kind[above] !== roles.kindOf(above)) top = above;
    }
    this.checkDepth(slot);
    if (top === NONE) return;
    let block = parent[top];
    while (block !== ROOT && roles.list[block] === NONE) block = parent[block];
    this.releaseBranch(top);
    this.build(top, roles.list[block]);
  }

  /** Takes away an object's rows, and with `isGone` its actor too. */
  release(slot: number, isGone: boolean): void {
    const { roles, list } = this;
    const actor = roles.actors[slot];
    if (actor) {
      this.listener.releasing(actor, isGone);
      if (actor.hasRows) this.actorCount--;
      actor.hasRows = false;
      list.entries.firstRow[actor.entry] = NONE;
      if (isGone) list.removeEntry(actor.entry);
      if (isGone) roles.actors[slot] = null;
    }
    for (let row = roles.firstRow[slot]; row !== NONE; row = roles.byRow.nextRow[row]) {
      if (!(list.rows.flags[row] & (Row.LIST | Row.BATCH))) this.partCount--;
      if (list.rows.flags[row] & Row.RANKED) restoreRenderOrder(this.mirror.tree.objectAt(slot));
      this.listener.removingRow(row);
      list.removeRow(row);
    }
    if (roles.entry[slot] !== NONE) list.removeEntry(roles.entry[slot]);
    roles.firstRow[slot] = roles.list[slot] = roles.entry[slot] = roles.entryAt[slot] = NONE;
    roles.kind[slot] = Kind.NONE;
    roles.owners[slot] = null;
  }

  private releaseBranch(slot: number): void {
    const { firstChild, nextSibling } = this.mirror.tree;
    this.release(slot, false);
    for (let child = firstChild[slot]; child !== NONE; child = nextSibling[child]) this.releaseBranch(child);
  }

  /** Classifies an object that is a member of a list, or passes its children on to it. */
  private build(slot: number, home: number): void {
    const { roles, mirror } = this;
    const { tree } = mirror;
    const kind = roles.kindOf(slot);
    const isBlock = kind === Kind.BLOCK || kind === Kind.TREE_BLOCK;
    const actor = this.cast(slot, home, kind === Kind.ACTOR || isBlock, isBlock);
    roles.kind[slot] = kind;
    if (actor && !isBlock) {
      this.buildActor(actor);
      return;
    }
    this.visit(slot, null, actor?.entry ?? NONE);
    this.tail = NONE;
    if (actor) {
      home = roles.list[slot] = this.addRow(
        slot,
        actor.entry,
        Row.LIST | (kind === Kind.TREE_BLOCK ? Row.TREE_ORDER : 0),
      );
      this.listener.configure(actor);
      this.listener.built(actor);
    } else if (kind === Kind.BATCH) {
      roles.entry[slot] = this.addEntry(slot, home);
      this.addRow(slot, roles.entry[slot], Row.BATCH);
    }
    for (let child = tree.firstChild[slot]; child !== NONE; child = tree.nextSibling[child]) this.build(child, home);
  }

  /** Gives an object the record that it needs, if any. One that it already has remembers its origin, and is kept. */
  private cast(slot: number, home: number, isNeeded: boolean, isBlock: boolean): Actor | null {
    const { actors } = this.roles;
    if (actors[slot] && (!isNeeded || actors[slot].isBlock !== isBlock)) {
      this.listener.releasing(actors[slot], true);
      this.list.removeEntry(actors[slot].entry);
      actors[slot] = null;
    }
    if (!isNeeded) return null;
    actors[slot] ??= new Actor(slot, this.addEntry(slot, home), isBlock);
    const actor = actors[slot];
    actor.home = this.list.entries.list[actor.entry] = home;
    this.list.touch(actor.entry);
    return actor;
  }

  private buildActor(actor: Actor): void {
    const { roles, mirror } = this;
    const { tree } = mirror;
    const { slot } = actor;
    const sortSlot = roles.sortOf(slot);
    const sort = (sortSlot === NONE ? null : mirror.states[sortSlot]) as Actor['sort'];
    if (sort !== actor.sort) actor.isDue = true;
    actor.sort = sort;
    this.listener.configure(actor);

    const given = (name: string): number => {
      const named = sort?.values[name];
      return named ? this.findIn(slot, (object) => object === named) : NONE;
    };
    actor.target = given('targetPrimitive');
    actor.visualRoot = given('visualRoot');
    if (actor.visualRoot === NONE) actor.visualRoot = this.findIn(slot, (object) => object.isVisualRoot);
    if (actor.visualRoot === NONE) {
      actor.visualRoot = this.findIn(slot, (object) => object.name === 'VisualRoot' && object !== tree.objects[slot]);
    }
    actor.marker = sort?.values.sortOrigin ? tree.find(sort.values.sortOrigin) : NONE;
    if (actor.marker === NONE) actor.marker = this.findIn(slot, (object) => object.isSortOrigin);

    const oldParts = actor.partObjects;
    actor.parts = [];
    this.tail = NONE;
    this.gather(actor, slot, actor.entry, actor.visualRoot === NONE);
    actor.partObjects = actor.parts.map((part) => tree.objectAt(part));
    // Bounds outlast changes to the parts, but not the loss of them all.
    if (oldParts.length > 0 && !oldParts.some((part) => roles.owners[tree.find(part)] === actor)) actor.bounds = null;
    actor.hasRows = this.list.entries.firstRow[actor.entry] !== NONE;
    if (actor.hasRows) this.actorCount++;
    else if (sort && actor.settings.enabled) report('missing-visual-root', tree.objectAt(slot));
    this.listener.built(actor);
  }

  /** The first object of an actor that passes a test, not counting what belongs to actors and blocks inside it. */
  private findIn(slot: number, test: (object: Flagged) => unknown): number {
    const { tree } = this.mirror;
    if (test(tree.objectAt(slot))) return slot;
    for (let child = tree.firstChild[slot]; child !== NONE; child = tree.nextSibling[child]) {
      const found = this.roles.standsApart(child) ? NONE : this.findIn(child, test);
      if (found !== NONE) return found;
    }
    return NONE;
  }

  /** Adds the rows of an actor at and below `slot` to an entry. `isVisual` says that it is under the visual root. */
  private gather(actor: Actor, slot: number, entry: number, isVisual: boolean): void {
    const { roles } = this;
    const { tree } = this.mirror;
    const object = tree.objectAt(slot);
    const isInner = slot !== actor.slot;
    if (isInner && roles.standsApart(slot)) {
      const place = this.addRow(slot, entry, Row.LIST | Row.NESTED);
      this.build(slot, place);
      this.tail = place;
      return;
    }
    if (isInner) this.cast(slot, NONE, false, false);
    this.visit(slot, actor, entry);
    const hasRoot = actor.visualRoot !== NONE;
    if (slot === actor.visualRoot) isVisual = true;
    else if (isVisual && isInner) {
      const isCollider = object.userData.collider || COLLIDER.test(object.name);
      if (isCollider && (hasRoot || isDrawable(object))) report('collider-under-visual-root', object);
      if (slot === actor.marker && hasRoot) report('origin-under-visual-root', object);
    }

    const { enabled } = actor.settings;
    if (enabled && isVisual && isDrawable(object)) {
      this.addRow(slot, entry, 0);
      actor.parts.push(slot);
      this.partCount++;
    }
    let overlay = NONE;
    if (enabled && object.isUsePoint) {
      roles.list[slot] = this.addRow(slot, entry, Row.LIST);
      overlay = this.addRow(slot, entry, Row.LIST | Row.NESTED);
      entry = roles.entry[slot] = this.addEntry(slot, overlay);
      this.tail = NONE;
    }
    for (let child = tree.firstChild[slot]; child !== NONE; child = tree.nextSibling[child]) {
      this.gather(actor, child, entry, isVisual || overlay !== NONE);
    }
    if (overlay !== NONE) this.tail = overlay;
  }

  /** Marks an object as classified, and has all that follows from it written afresh. */
  private visit(slot: number, owner: Actor | null, entry: number): void {
    const { mirror } = this;
    this.roles.owners[slot] = owner;
    this.roles.entryAt[slot] = entry;
    mirror.letSleep(slot, owner !== null);
    this.roles.isMeasuring[slot] = 0;
    mirror.changes.clear(slot, RECLASSIFIED | RESTYLED);
    mirror.changes.add(slot, MOVED | TURNED | INHERITED);
    this.checkDepth(slot);
  }

  private addEntry(slot: number, home: number): number {
    const entry = this.list.addEntry(this.mirror.tree.objectAt(slot), slot, home);
    this.slotOfEntry[entry] = slot;
    this.roles.entryAt[slot] = entry;
    // So that each pose belongs to one entry.
    this.mirror.spreader.givePose(slot);
    return entry;
  }

  private addRow(slot: number, entry: number, flags: number): number {
    const { list, tail } = this;
    const { tree } = this.mirror;
    const row = list.addRow(tree.objectAt(slot), entry, flags);
    if (tail === NONE) list.entries.firstRow[entry] = row;
    else list.rows.next[tail] = row;
    this.tail = row;
    this.roles.linkRow(slot, row);
    tree.flags[slot] |= Node.FOLLOWED;
    return row;
  }

  private checkDepth(slot: number): void {
    const { tree } = this.mirror;
    if (tree.childCount[slot] > 0 && tree.firstChild[slot] === NONE) report('too-deep', tree.objectAt(slot));
  }
}
