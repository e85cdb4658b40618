import { type LOD, Object3D } from 'three';
import { FrameList, grown } from '../data/growth.js';
import { LIMITS } from '../limits.js';
import type { Flagged } from '../objects/family.js';
import type { SpriteSorterCore } from '../objects/SpriteSorter.js';
import { ANYTHING, isWatched, POSITION } from '../objects/watchedObject.js';
import { CARRIED, MOVED, Node, TURNED } from './Node.js';
import { LOCAL, Poses, UNTOUCHED } from './Poses.js';
import { Shifts } from './Shifts.js';
import { SLID } from './Slides.js';

/** A polled object's summary: these bits, under its number of children. */
const VISIBLE = 1;
const LAZY = 2;
/** Its node has more to compare. */
const DETAILED = 4;
const CHILDREN_SHIFT = 3;

const base = Object3D.prototype;

type Linked = Flagged & { _node?: Node | null };

/**
 * A flat copy of the tree below a sorter. One loop over it stands in for `updateMatrixWorld`. It *polls* the user's
 * objects, since three.js has no event for a move, nor React Three Fiber for a new order of children. The library's own
 * objects are *quiet*: they report their changes, and stay out of that loop.
 */
export class Mirror extends Poses {
  readonly root: Node;
  /** Rises whenever the lazy world matrices go out of date. */
  stamp = 1;
  /** Whether world matrices show their offsets now. */
  sorted = false;
  readonly shifts = new Shifts();
  readonly lods = new Set<LOD>();
  /** Quiet nodes that have reported since the last pass. */
  readonly touched = new FrameList<Node>();
  /** Quiet nodes with several children, whose array someone may have kept and reordered. */
  private readonly families: Node[] = [];
  private readonly byObject = new WeakMap<Object3D, Node>();
  /** The polled nodes, parents first, with their objects and slots. One that has left has slot -1. */
  private readonly polled: (Node | null)[] = [];
  private readonly objects: (Object3D | null)[] = [];
  private polledSlots = new Int32Array(0);
  private leftCount = 0;
  /** By slot: the summary, and the change of the world matrix in this pass. */
  private summaries = new Int32Array(0);
  private changes = new Uint8Array(0);

  constructor(sorter: Object3D) {
    super();
    this.root = new Node(this, sorter, null);
    this.place(this.root);
  }

  /** Brings every world matrix below the root up to date, with no offset. The root's own must be. */
  update(): void {
    const { root, polled, touched } = this;
    this.unshift();
    if (this.slots.end > 4096 && this.slots.used * 4 < this.slots.end) this.compact();
    if (this.leftCount * 4 > polled.length) this.closeGaps();
    const change = this.store(0, root.object.matrixWorld);
    this.changes[0] = change;
    this.checkChildren(root, root.object.children);
    if (change > 0) this.report(root, change);
    this.checkFamilies();

    // New nodes are appended to one list or the other as the loops go, and so are reached in this same pass.
    for (let i = 0, j = 0; i < polled.length || j < touched.length; ) {
      for (i = this.skim(i); i < polled.length; i = this.skim(i + 1)) this.visit(polled[i] as Node);
      for (; j < touched.length; j++) this.visitTouched(touched.items[j]);
    }
    touched.trim().fill(root);
    touched.length = 0;
  }

  /** Moves the quiet nodes below one that has slid. */
  carry({ children }: Node): void {
    for (let i = 0; i < children.length; i++) {
      const child = children[i];
      if (child.idle || child.slot < 0) continue;
      if (child.quiet) this.translate(child.slot);
      this.carry(child);
    }
  }

  /** Takes the offsets out of the world matrices. */
  unshift(): void {
    this.shifts.clear();
    this.sorted = false;
    this.stamp++;
  }

  find(object: Object3D | null | undefined): Node | null {
    return (object && this.byObject.get(object)) ?? null;
  }

  /** Lets go of every object. */
  dispose(): void {
    this.unshift();
    for (const node of this.root.children) this.drop(node);
  }

  protected override place(node: Node): void {
    super.place(node);
    this.summaries = grown(this.summaries, this.slots.end);
    this.changes = grown(this.changes, this.slots.end);
  }

  /**
   * Handles the polled objects that have at most moved, and returns the place of the first that needs a visit. Waiting
   * for memory is the cost here, so the loop keeps to flat arrays and lets the processor run ahead.
   */
  private skim(from: number): number {
    const { objects, polledSlots, summaries, changes, parents, local, world, held, motion } = this;
    for (let i = from; i < objects.length; i++) {
      const slot = polledSlots[i];
      if (slot < 0) continue;
      const object = objects[i] as Object3D;
      const { scale, quaternion } = object;
      const at = slot * LOCAL;
      const summary = summaries[slot];
      const inherited = changes[parents[slot]];
      const onlySlides =
        inherited < TURNED &&
        object.children.length === summary >> CHILDREN_SHIFT &&
        (object.visible === false) === ((summary & VISIBLE) === 0) &&
        object.matrixWorldNeedsUpdate === UNTOUCHED &&
        object.matrixAutoUpdate === true &&
        object.matrixWorldAutoUpdate === true &&
        object.pivot === null &&
        scale.x === local[at + 3] &&
        scale.y === local[at + 4] &&
        scale.z === local[at + 5] &&
        quaternion.w === local[at + 9] &&
        (local[at + 9] === 1 ||
          (quaternion.x === local[at + 6] && quaternion.y === local[at + 7] && quaternion.z === local[at + 8]));
      if (!onlySlides || (summary & DETAILED && (this.polled[i] as Node).differs())) return i;

      const change = this.readPosition(slot, object) ? MOVED : inherited && CARRIED;
      changes[slot] = change;
      if (change === 0) continue;
      this.translate(slot);
      if (!(summary & LAZY)) {
        const { elements } = object.matrixWorld;
        elements[12] = world[slot * 16 + 12];
        elements[13] = world[slot * 16 + 13];
        elements[14] = world[slot * 16 + 14];
      }
      this.stirred = true;
      if (held[slot] >= 0) motion[slot] |= SLID;
      else if (change === MOVED || held[parents[slot]] < 0) this.report(this.polled[i] as Node, change);
      // The report has reached quiet nodes, which may have found new children and outgrown the arrays.
      if (changes !== this.changes || local !== this.local || polledSlots !== this.polledSlots) return this.skim(i + 1);
    }
    return objects.length;
  }

  /** Looks at all of a node. */
  private visit(node: Node): void {
    const { object, touched } = node;
    // Looking at an object must not count as a change to it.
    node.touched = ANYTHING;
    this.checkChildren(node, object.children);
    let change = this.compose(node);
    const shown = (node.parent as Node).shown && object.visible !== false;
    if (shown !== node.shown) {
      node.shown = shown;
      change = TURNED;
    }
    this.changes[node.slot] = change;
    this.summarise(node);
    if (node.quiet) node.touched = touched;
    if (change > 0) this.report(node, change);
    if (node.hasNewLook()) node.takeLook();
  }

  private summarise({ slot, object, childCount, compared, lazy, hasLook }: Node): void {
    const visible = object.visible !== false;
    const bits = (visible ? VISIBLE : 0) | (lazy ? LAZY : 0) | (compared || (hasLook && visible) ? DETAILED : 0);
    this.summaries[slot] = (childCount << CHILDREN_SHIFT) | bits;
  }

  /** Passes the change of a node's world matrix on to its actor and its quiet children. */
  private report(node: Node, change: number): void {
    const { owner, children } = node;
    this.stirred = true;
    if (change < TURNED && this.held[node.slot] >= 0) {
      this.motion[node.slot] |= SLID;
      return;
    }
    node.pending |= change;
    if (change === CARRIED && owner?.isHeld) return;
    owner?.invalidate();
    for (let i = 0; i < children.length; i++) {
      const child = children[i];
      if (!child.quiet) continue;
      if (change >= TURNED || !this.isTrusted(child.slot)) this.visit(child);
      else {
        this.translate(child.slot);
        this.report(child, CARRIED);
      }
    }
  }

  private visitTouched(node: Node): void {
    const { object, slot, touched } = node;
    if (!node.quiet) return;
    if (touched < ANYTHING && this.isTrusted(slot)) {
      if (touched !== POSITION) this.checkChildren(node, object.children);
      if (touched & POSITION && this.readPosition(slot, object)) {
        this.translate(slot);
        this.report(node, MOVED);
      }
    } else {
      const parent = node.parent as Node;
      if (object.parent !== parent.object) this.matchChildren(parent, parent.object.children);
      if (!node.quiet) return;
      const reports = object.matrixAutoUpdate && object.matrixWorldAutoUpdate && !object.pivot;
      if (reports && object.layers === node.layers) this.visit(node);
      else this.poll(node);
    }
    if (node.quiet) node.touched = 0;
  }

  /** Has a node looked at in every pass from now on, after its ancestors. */
  private poll(node: Node): void {
    const parent = node.parent as Node;
    if (parent.quiet) this.poll(parent);
    node.owner?.invalidate();
    node.quiet = false;
    node.touched = ANYTHING;
    parent.compared = parent.seen.length;
    this.summaries[parent.slot] |= DETAILED;
    this.distrust(node.slot);
    node.pollIndex = this.polled.push(node) - 1;
    this.objects.push(node.object);
    this.polledSlots = grown(this.polledSlots, this.polled.length);
    this.polledSlots[node.pollIndex] = node.slot;
  }

  private checkFamilies(): void {
    const { families } = this;
    let kept = 0;
    for (let i = 0; i < families.length; i++) {
      const node = families[i];
      if (node.slot < 0) continue;
      if (kept !== i) families[kept] = node;
      kept++;
      if (!node.hasChildren(node.array)) node.touch(ANYTHING);
    }
    if (kept < families.length) families.length = kept;
  }

  private checkChildren(node: Node, children: Object3D[]): void {
    if (!node.hasChildren(children)) this.matchChildren(node, children);
    if (node.listed) node.array = children;
  }

  private matchChildren(parent: Node, objects: Object3D[]): void {
    const { children: old, seen } = parent;
    const count = parent.depth < LIMITS.nesting ? objects.length : 0;
    const children: Node[] = Array(count);
    parent.owner?.invalidate();
    let active = 0;
    let anyPolled = false;
    for (let index = 0, next = 0; index < count; index++) {
      const object = objects[index];
      // Most children keep their order, which saves the look-up.
      let node = seen[next] === object ? old[next] : this.byObject.get(object);
      if (node?.parent === parent && !node.retired) {
        next = node.index + 1;
        if (old[node.index] === node) seen[node.index] = parent.object;
      } else node = this.adopt(object, parent);
      node.index = index;
      children[index] = node;
      if (node.idle) continue;
      active++;
      anyPolled ||= !node.quiet;
    }
    // Those that stay have been crossed out of `seen`.
    for (let i = 0; i < old.length; i++) if (seen[i] !== parent.object) this.drop(old[i]);
    parent.children = children;
    parent.seen = objects.slice(0, count);
    parent.childCount = objects.length;
    parent.compared = active > 1 || anyPolled ? count : 0;
    if (parent.compared > 0) this.summaries[parent.slot] |= DETAILED;
    if (parent.quiet && active > 1 && !parent.listed) {
      parent.listed = true;
      parent.array = objects;
      this.families.push(parent);
    }
    parent.reshape();
  }

  private adopt(object: Linked, parent: Node): Node {
    const isOurs = '_node' in object;
    const previous = isOurs ? object._node : this.byObject.get(object);
    previous?.setRenderOrder();
    const node = new Node(this, object, parent);
    node.lazy = '_matrixWorld' in object;
    node.idle = !!object.isSpriteSort && object.children.length === 0;
    node.custom =
      object.updateMatrix !== base.updateMatrix ||
      (object.updateMatrixWorld !== base.updateMatrixWorld &&
        !(object.isSpriteSort || object.isSpriteBatch || object.isSpriteSorter));
    if (isOurs) Object.assign(object, { _node: node, _stamp: 0 });
    if (object.isSpriteSorter) (object as SpriteSorterCore)._release();
    else if (object.isLOD) this.lods.add(object as LOD);
    this.byObject.set(object, node);
    if (node.idle) return node;
    this.place(node);
    node.quiet = !node.custom && isWatched(object);
    if (node.quiet) this.touched.push(node);
    else this.poll(node);
    return node;
  }

  private drop(node: Node): void {
    node.owner?.invalidate();
    for (const child of node.children) this.drop(child);
    const object: Linked = node.object;
    if (this.byObject.get(object) === node) {
      this.byObject.delete(object);
      this.lods.delete(object as LOD);
    }
    if (object._node === node) {
      // Reading a lazy matrix fills it in, which is wanted unless its new place has done that already.
      if (object.matrixWorldNeedsUpdate === UNTOUCHED) void object.matrixWorld;
      object._node = null;
    }
    node.part?.release();
    node.actor?.release();
    node.batch?.release();
    if (!node.idle) this.slots.give(node.slot);
    if (node.pollIndex >= 0) {
      this.polled[node.pollIndex] = this.objects[node.pollIndex] = null;
      this.polledSlots[node.pollIndex] = -1;
      this.leftCount++;
    }
    node.slot = -1;
    node.quiet = false;
    node.touched = ANYTHING;
  }

  private closeGaps(): void {
    const { polled, objects } = this;
    let kept = 0;
    for (const node of polled) {
      if (!node) continue;
      polled[kept] = node;
      objects[kept] = node.object;
      this.polledSlots[kept] = node.slot;
      node.pollIndex = kept++;
    }
    polled.length = objects.length = kept;
    this.leftCount = 0;
  }

  /** Gives back the memory of a crowd that has gone. The next pass fills the new rows. */
  private compact(): void {
    const nodes = [this.root];
    for (const node of nodes) for (const child of node.children) if (!child.idle) nodes.push(child);
    for (const node of nodes) node.actor?.invalidate();
    this.forgetSlots();
    this.summaries = new Int32Array(0);
    this.changes = new Uint8Array(0);
    this.polledSlots = new Int32Array(nodes.length);
    for (const node of nodes) {
      this.place(node);
      node.reshaped = true;
    }
    this.closeGaps();
  }
}
