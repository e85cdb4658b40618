import type { Camera, Object3D } from 'three';
import { NONE } from '../data/growth.js';
import { report } from '../data/problems.js';
import { clearScratches } from '../data/Sprite.js';
import { DrawList, Entry, Row } from '../list/DrawList.js';
import { BUILT_IN_SETTINGS, type Settings } from '../objects/actorOptions.js';
import { INHERITED, MOVED, RECLASSIFIED, RESTYLED, TURNED } from '../objects/State.js';
import type { Actor } from './Actor.js';
import { type ActorListener, Classifier } from './Classifier.js';
import { Hosts } from './Hosts.js';
import { Inheritance } from './Inheritance.js';
import { Mirror } from './Mirror.js';
import { Origins } from './Origins.js';
import { Parts } from './Parts.js';
import { isDrawable, Kind, Roles } from './Roles.js';
import { Node, ROOT } from './Tree.js';

const BLOCK_SETTINGS: Settings = { ...BUILT_IN_SETTINGS, originMode: 'actor' };
const FROM_SETTINGS =
  Entry.ACTOR |
  Entry.OFFSET |
  Entry.OWN_RULES |
  Entry.WALL |
  Entry.SOLID |
  Entry.SILHOUETTE |
  Entry.DEBUG |
  Entry.IN_ORDER;

/** The collect stage: keeps a draw list in step with the tree below a sorter. A change costs the rows that it touches. */
export class Collector implements ActorListener {
  readonly list: DrawList;
  readonly mirror: Mirror;
  readonly roles: Roles;
  readonly classifier: Classifier;
  readonly origins: Origins;
  private readonly hosts: Hosts;
  private readonly inheritance: Inheritance;
  private readonly parts: Parts;
  private defaults = BUILT_IN_SETTINGS;
  /** Actors whose `sortOrigin` is not below the sorter, and may come with any change of the tree. */
  private readonly seekers = new Set<Actor>();

  constructor(sorter: Object3D) {
    const mirror = new Mirror(sorter, { added: (slot) => this.added(slot), dropping: (slot) => this.dropping(slot) });
    const list = new DrawList(mirror.poses, (a, b) => mirror.tree.compare(slotOfEntry[a], slotOfEntry[b]));
    this.mirror = mirror;
    this.list = list;
    this.roles = new Roles(mirror.tree);
    this.classifier = new Classifier(mirror, this.roles, list, this);
    this.origins = new Origins(mirror, this.roles, list);
    this.hosts = new Hosts(mirror, this.roles, list);
    this.inheritance = new Inheritance(mirror, this.roles, this.hosts, list);
    this.parts = new Parts(mirror, this.roles, list, this.inheritance);
    this.origins.added(ROOT);
    const { slotOfEntry } = this.classifier;
  }

  setDefaults(defaults: object): void {
    this.defaults = { ...BUILT_IN_SETTINGS, ...defaults };
    this.refreshAll();
  }

  /** Has every object classified and written again, and so every problem reported again. */
  refreshAll(): void {
    const { tree, changes } = this.mirror;
    for (let child = tree.firstChild[ROOT]; child !== NONE; child = tree.nextSibling[child]) {
      this.roles.kind[child] = Kind.NONE;
      changes.add(child, RECLASSIFIED);
    }
  }

  /** Takes in all that has changed for a sort. The mirror must have been updated. */
  collect(camera: Camera): void {
    this.mirror.flush();
    if (this.mirror.lods.size > 0) this.updateLods(camera);
    this.parts.poll();
    this.run(true);
  }

  /** The actor that a SpriteSort belonged to at the last collection. */
  knownActorOf(sort: Object3D): Actor | null {
    const actor = this.roles.actors[this.mirror.tree.find(sort.parent)];
    return actor?.sort?.object === sort ? actor : null;
  }

  /** The same, with its branch brought up to date if it is new, or with `isFresh` in any case. */
  actorOf(sort: Object3D, isFresh = false): Actor | null {
    const { mirror } = this;
    const known = this.knownActorOf(sort);
    if (!sort.parent || (known && !isFresh)) return known;
    mirror.tree.objectAt(ROOT).updateWorldMatrix(true, false);
    const marker = known?.sort?.values.sortOrigin;
    if (marker) mirror.updateBranch(marker as Object3D);
    mirror.updateBranch(sort.parent);
    this.run(false);
    return this.knownActorOf(sort);
  }

  /** The object in use for one of the references that a SpriteSort finds by itself. */
  referenceOf(sort: Object3D, name: string): Object3D | undefined {
    const actor = this.knownActorOf(sort);
    if (!actor) return undefined;
    const { tree } = this.mirror;
    const isMeasured = (slot: number): boolean => !!(tree.flags[slot] & Node.SHOWN) && this.origins.isBody(actor, slot);
    const slot = name === 'visualRoot' ? actor.visualRoot : name === 'sortOrigin' ? actor.marker : NONE;
    return (
      tree.objects[name === 'targetPrimitive' ? (actor.parts.find(isMeasured) ?? actor.parts[0]) : slot] ?? undefined
    );
  }

  /** Reads an actor's origin now, whatever its update mode. */
  readOrigin(actor: Actor): void {
    actor.isDue = true;
    this.list.entries.frozenValue[actor.entry] = NaN;
    this.origins.refind(actor);
    this.run(false);
  }

  /** The row of a part, or `NONE`. */
  rowOf(object: unknown): number {
    const slot = this.mirror.tree.find(object);
    const row = slot === NONE ? NONE : this.roles.firstRow[slot];
    return row === NONE || this.list.rows.flags[row] & Row.LIST ? NONE : row;
  }

  configure(actor: Actor): void {
    const { entries } = this.list;
    const { entry, isBlock } = actor;
    const own = isBlock ? { sortOffset: this.mirror.states[actor.slot]?.values.sortOffset } : actor.sort?.values;
    let settings = isBlock ? BLOCK_SETTINGS : this.defaults;
    for (const name in own) {
      const value = own[name as keyof typeof own];
      if (value === undefined || !(name in settings)) continue;
      if (settings === this.defaults || settings === BLOCK_SETTINGS) settings = { ...settings };
      Reflect.set(settings, name, value);
    }
    actor.settings = entries.settings[entry] = settings;
    const { sortOffset, footprint, elevation, height } = settings;
    const isSolid = !!footprint || height !== null;
    entries.elevation[entry] = elevation;
    this.list.hasElevations ||= elevation !== 0;
    this.list.hasSolids ||= isSolid;
    const hasOwnRules = settings.sortAxis || settings.cameraDepthAxis || settings.boundsBaseAxis;
    sortOffset.toArray(entries.offset, entry * 3);
    entries.flags[entry] =
      (entries.flags[entry] & ~FROM_SETTINGS) |
      (isBlock ? 0 : Entry.ACTOR) |
      (sortOffset.lengthSq() === 0 ? 0 : Entry.OFFSET) |
      (hasOwnRules || settings.depthScale !== null || settings.invertSort !== null ? Entry.OWN_RULES : 0) |
      (footprint ? Entry.WALL : 0) |
      (isSolid ? Entry.SOLID : 0) |
      (settings.silhouette ? Entry.SILHOUETTE : 0) |
      (settings.debugDraw ? Entry.DEBUG : 0) |
      (settings.sortingMode === 'render-order' ? Entry.IN_ORDER : 0);
    if (!Number.isFinite(sortOffset.lengthSq())) report('non-finite', this.mirror.tree.objectAt(actor.slot));
    if (footprint) actor.isDue = true;
    else if (entries.footprints.size > 0) entries.footprints.delete(entry);
    this.list.touch(entry);
    this.hosts.configure(actor);
    this.origins.refind(actor);
  }

  built(actor: Actor): void {
    const named = actor.sort?.values.sortOrigin;
    if (named && this.mirror.tree.find(named) === NONE) this.seekers.add(actor);
    this.hosts.built(actor);
  }

  releasing(actor: Actor, isGone: boolean): void {
    this.seekers.delete(actor);
    this.hosts.releasing(actor, isGone);
    if (isGone) this.origins.release(actor);
  }

  removingRow(row: number): void {
    this.parts.removing(row);
  }

  /** Whether most of its columns are for a crowd that has gone, so that it is worth starting afresh. */
  get isMostlyEmpty(): boolean {
    const { slots } = this.mirror.tree;
    return slots.end > 4096 && slots.used * 4 < slots.end;
  }

  /** A new collector for the same tree. Each actor keeps the origin that was last read, and its bounds. */
  renew(): Collector {
    const { entries, frozen } = this.list;
    const sorter = this.mirror.tree.objectAt(ROOT);
    const actors = this.roles.actors.flatMap((actor) => (actor ? { actor, object: entries.objects[actor.entry] } : []));
    this.dispose();
    const next = new Collector(sorter);
    next.defaults = this.defaults;
    next.list.frozen = frozen;
    next.mirror.update();
    next.run(false);
    for (const { actor, object } of actors) {
      const heir = next.roles.actors[next.mirror.tree.find(object)];
      if (!heir) continue;
      heir.bounds = actor.bounds;
      next.origins.refind(heir);
      heir.usedBounds = actor.usedBounds;
      for (const name of ['origin', 'box', 'frozenValue'] as const) {
        const size = entries[name].length / entries.capacity;
        next.list.entries[name].set(
          entries[name].subarray(actor.entry * size, (actor.entry + 1) * size),
          heir.entry * size,
        );
      }
    }
    return next;
  }

  /** Lets go of the scene, and puts every `renderOrder` back. */
  dispose(): void {
    this.mirror.dispose();
    this.list.dispose();
    clearScratches();
  }

  private added(slot: number): void {
    this.roles.added(slot);
    this.origins.added(slot);
    for (const actor of this.seekers) {
      if (actor.sort?.values.sortOrigin === this.mirror.tree.objects[slot])
        this.mirror.changes.add(actor.slot, RECLASSIFIED);
    }
  }

  private dropping(slot: number): void {
    const { roles, mirror, list } = this;
    if (list.loose.size > 0 && list.loose.delete(mirror.tree.objectAt(slot))) list.touchLoose();
    this.classifier.release(slot, true);
    for (const actor of this.origins.carriedBy(slot)) {
      this.origins.drop(actor);
      mirror.changes.add(actor.slot, RECLASSIFIED);
    }
    roles.dropping(slot);
  }

  /** The renderer never meets the LODs below a sorter. */
  private updateLods(camera: Camera): void {
    let hasSwitched = false;
    for (const lod of this.mirror.lods) {
      const level = lod.getCurrentLevel();
      const shown = lod.levels[1]?.object.visible;
      if (lod.autoUpdate) lod.update(camera);
      hasSwitched ||= level !== lod.getCurrentLevel() || shown !== lod.levels[1]?.object.visible;
    }
    if (hasSwitched) this.mirror.update();
  }

  private run(isSort: boolean): void {
    const { changes, spreader } = this.mirror;
    this.parts.retint();
    this.takeMoves();
    // Roles and settings come first, since hosts depend on them, and what a row inherits depends on its host.
    for (let i = 0; i < changes.length; i++) {
      const slot = changes.items[i];
      if (changes.peek(slot) & RECLASSIFIED) this.classifier.update(slot);
    }
    spreader.run();
    for (let i = 0; i < changes.length; i++) {
      const slot = changes.items[i];
      if (changes.peek(slot) & RESTYLED && this.mirror.tree.flags[slot] & Node.CONFIGURES) this.reconfigure(slot);
    }
    this.hosts.link();
    do for (let i = 0; i < changes.length; i++) this.update(changes.items[i], changes.take(changes.items[i]));
    while (changes.prune());
    this.origins.update(isSort);
    this.list.commit();
    clearScratches();
  }

  /** Rows and origins follow their poses, so a move only has to mark its entry. This leaves the rest in the log. */
  private takeMoves(): void {
    const { list } = this;
    const { changes, tree } = this.mirror;
    const { items, length } = changes;
    const { flags } = tree;
    const { entryAt } = this.roles;
    const { originPose } = list.entries;
    let reads = 0;
    for (let i = 0; i < length; i++) {
      const slot = items[i];
      const change = changes.peek(slot);
      const entry = entryAt[slot];
      if (entry !== NONE && change & (MOVED | TURNED)) {
        list.touch(entry);
        if (originPose[entry] === slot) reads++;
      }
      if (change === MOVED && !(flags[slot] & Node.CARRIES)) changes.take(slot);
    }
    changes.prune();
    this.origins.reads += reads;
  }

  /** Takes in the options of a SpriteSort or a SortGroup. */
  private reconfigure(slot: number): void {
    const { mirror, roles } = this;
    const actor = roles.actors[slot]?.isBlock ? roles.actors[slot] : roles.actors[mirror.tree.parent[slot]];
    if (!actor || !(actor.slot === slot || actor.sort === (mirror.states[slot] as unknown))) return;
    const old = actor.settings;
    this.configure(actor);
    const { sortLayer, zIndex, sortingMode, outline, elevation } = actor.settings;
    if (
      outline ||
      old.outline ||
      elevation !== old.elevation ||
      sortLayer !== old.sortLayer ||
      zIndex !== old.zIndex ||
      sortingMode !== old.sortingMode
    ) {
      mirror.reinherit(actor.slot);
    }
  }

  private update(slot: number, change: number): void {
    if (change === 0) return;
    const { roles, parts } = this;
    const { nextRow } = roles.byRow;
    for (let row = roles.firstRow[slot]; row !== NONE; row = nextRow[row]) parts.update(row, slot, change);
    if (change & (MOVED | TURNED)) this.origins.moved(slot, change);
    if (change & INHERITED) this.inherit(slot);
    // Bounds that are not final may be by now.
    if (change > MOVED && roles.isMeasuring[slot]) this.origins.refind(roles.owners[slot] as Actor);
  }

  private inherit(slot: number): void {
    const { mirror, roles, list } = this;
    const object = mirror.tree.objectAt(slot);
    const actor = roles.actors[slot];
    if (object.isLight || isDrawable(object)) {
      const isLoose = mirror.tree.flags[slot] & Node.SHOWN && this.rowOf(object) === NONE;
      if (isLoose) list.loose.add(object);
      if (isLoose || list.loose.delete(object)) list.touchLoose();
    }
    if (actor) {
      const { layer, zIndex } = this.inheritance.of(slot);
      list.entries.layer[actor.entry] = layer;
      list.entries.zIndex[actor.entry] = zIndex;
      this.hosts.checkSeat(actor);
    }
    for (const guest of roles.owners[slot]?.guests ?? []) {
      if ((guest.seat === NONE ? guest.host?.slot : guest.seat) !== slot) continue;
      // Only a real change is passed on, since a host may be inside its own guest.
      const { layer, zIndex } = this.inheritance.of(guest.slot);
      if (layer !== list.entries.layer[guest.entry] || zIndex !== list.entries.zIndex[guest.entry])
        mirror.reinherit(guest.slot);
    }
  }
}
