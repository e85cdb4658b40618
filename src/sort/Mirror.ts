import { type LOD, Matrix4, Object3D } from 'three';
import { FrameList, grown, Slots } from '../data/growth.js';
import { LIMITS } from '../limits.js';
import type { Flagged } from '../objects/family.js';
import type { SpriteSorterCore } from '../objects/SpriteSorter.js';
import { isWatched } from '../objects/watchedObject.js';
import { CARRIED, CASTS_SHADOW, HAS_CALLBACK, MOVED, Node, RECEIVES_SHADOW, TURNED } from './Node.js';

/** Numbers that are kept of a local transform: position, scale, quaternion. */
const LOCAL = 10;

/**
 * Stored in `matrixWorldNeedsUpdate`. Being truthy, it makes `getWorldPosition()` recompute the matrix without the
 * offset. three.js only ever stores booleans there, so it also shows that nobody else has touched the matrices.
 */
const UNTOUCHED = 1 as unknown as boolean;

const base = Object3D.prototype;
const scratch = new Matrix4();

type Linked = Flagged & { _node?: Node | null };

function hasSameChildren({ seen, compared, childCount }: Node, children: Object3D[]): boolean {
  if (children.length !== childCount) return false;
  for (let i = 0; i < compared; i++) if (children[i] !== seen[i]) return false;
  return true;
}

/**
 * A flat copy of the tree below a sorter. One loop over it stands in for `updateMatrixWorld`, and finds what has
 * changed by looking: three.js has no event for a move, nor React Three Fiber for a new order of children. The
 * library's own objects report their changes, and stay out of that loop.
 */
export class Mirror {
  readonly root: Node;
  /** World matrices by slot, with no offset. */
  world = new Float64Array(16);
  /** Rises whenever the lazy world matrices go out of date. */
  stamp = 1;
  /** Whether world matrices show their offsets now. */
  sorted = false;
  readonly lods = new Set<LOD>();
  private local = new Float64Array(LOCAL);
  private slots = new Slots();
  /** Quiet nodes that have reported since the last pass. */
  readonly touched = new FrameList<Node>();
  /** The nodes that are not quiet. Parents come before their children. */
  private readonly polled: Node[] = [];
  /** Quiet nodes with several children, whose array someone may have kept and reordered. */
  private readonly families: Node[] = [];
  private readonly byObject = new WeakMap<Object3D, Node>();
  /** The user's objects whose world matrix holds an offset, and its translation before and after. */
  private readonly shifted = new FrameList<Object3D>();
  private shifts = new Float64Array(6);

  constructor(sorter: Object3D) {
    this.root = new Node(this, sorter, null);
    this.root.slot = this.slots.take();
  }

  /** Brings every world matrix below the root up to date, with no offset. The root's own must be. */
  update(): void {
    const { root, polled, touched, families } = this;
    this.unshift();
    if (this.slots.end > 4096 && this.slots.used * 4 < this.slots.end) this.compact();
    root.change = this.store(root, root.object.matrixWorld);
    this.checkChildren(root, root.object.children);
    if (root.change > 0) this.visitQuietChildren(root);

    let kept = 0;
    for (let i = 0; i < families.length; i++) {
      const node = families[i];
      if (node.slot < 0) continue;
      if (kept !== i) families[kept] = node;
      kept++;
      if (!hasSameChildren(node, node.array)) node.touch();
    }
    if (kept < families.length) families.length = kept;

    // New nodes are appended to one list or the other as the loops go, and so are reached in this same pass.
    kept = 0;
    for (let i = 0, j = 0; i < polled.length || j < touched.length; ) {
      for (; i < polled.length; i++) {
        const node = polled[i];
        if (node.slot < 0) continue;
        if (kept !== i) polled[kept] = node;
        kept++;
        this.visit(node, (node.parent as Node).change);
      }
      for (; j < touched.length; j++) this.visitTouched(touched.items[j]);
    }
    if (kept < polled.length) polled.length = kept;
    touched.trim().fill(root);
    touched.length = 0;
  }

  /** Moves the quiet nodes below one that has slid. */
  carry({ children }: Node): void {
    for (let i = 0; i < children.length; i++) {
      const child = children[i];
      if (child.idle || child.slot < 0) continue;
      if (child.quiet) this.translate(child, child.parent as Node);
      this.carry(child);
    }
  }

  /** Adds a node's offset to the user's object. */
  shift(node: Node): void {
    if (node.lazy && node.object.matrixWorldAutoUpdate) return;
    const { elements } = node.object.matrixWorld;
    const at = this.shifted.length * 6;
    this.shifted.push(node.object);
    this.shifts = grown(this.shifts, at + 6);
    for (let i = 0; i < 3; i++) this.shifts[at + i] = elements[12 + i];
    node.owner?.addOffset(node, elements);
    for (let i = 0; i < 3; i++) this.shifts[at + 3 + i] = elements[12 + i];
  }

  /** Takes the offsets out of the world matrices, except those that someone has rewritten since. */
  unshift(): void {
    const { shifts, shifted } = this;
    const objects = shifted.trim();
    for (let i = 0; i < objects.length; i++) {
      const { elements } = objects[i].matrixWorld;
      const at = i * 6;
      if (elements[12] !== shifts[at + 3] || elements[13] !== shifts[at + 4] || elements[14] !== shifts[at + 5])
        continue;
      for (let axis = 0; axis < 3; axis++) elements[12 + axis] = shifts[at + axis];
    }
    shifted.length = 0;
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

  /** `inherited` is the parent's change. */
  private visit(node: Node, inherited: number): void {
    const { object } = node;
    const parent = node.parent as Node;
    this.checkChildren(node, object.children);
    let change = this.transform(node, parent, inherited);
    const shown = parent.shown && object.visible !== false;
    if (shown !== node.shown) {
      node.shown = shown;
      change = TURNED;
    }
    node.change = change;
    if (node.drawable && this.hasNewTraits(node)) change = TURNED;
    if (change === 0) return;
    if (change < TURNED && node.held >= 0) node.slid = true;
    else this.report(node, change);
  }

  private report(node: Node, change: number): void {
    const { owner } = node;
    node.pending |= change;
    if (change === CARRIED && owner !== null && owner.node.held >= 0) return;
    owner?.invalidate();
    if (node.change > 0) this.visitQuietChildren(node);
  }

  private visitQuietChildren({ children, change }: Node): void {
    for (let i = 0; i < children.length; i++) {
      const child = children[i];
      if (!child.quiet) continue;
      // Looking at an object must not count as a change to it.
      const { touched } = child;
      child.touched = true;
      this.visit(child, change);
      child.touched = touched || !child.quiet;
    }
  }

  private visitTouched(node: Node): void {
    const { object } = node;
    const parent = node.parent as Node;
    if (node.slot >= 0 && object.parent !== parent.object) this.matchChildren(parent, parent.object.children);
    if (node.slot < 0 || !node.quiet) return;
    const reports = object.matrixAutoUpdate && object.matrixWorldAutoUpdate && !object.pivot;
    if (reports && object.layers === node.layers) this.visit(node, 0);
    else this.poll(node);
    node.touched = !node.quiet;
  }

  /** Has a node looked at in every pass from now on, after its ancestors. */
  private poll(node: Node): void {
    const parent = node.parent as Node;
    if (parent.quiet) this.poll(parent);
    node.owner?.invalidate();
    node.quiet = false;
    node.touched = true;
    parent.compared = parent.seen.length;
    this.local[node.slot * LOCAL + 3] = NaN;
    this.polled.push(node);
  }

  private checkChildren(node: Node, children: Object3D[]): void {
    if (!hasSameChildren(node, children)) this.matchChildren(node, children);
    if (node.listed) node.array = children;
  }

  private transform(node: Node, parent: Node, inherited: number): number {
    const { object, position, scale, quaternion } = node;
    const { local } = this;
    const at = node.slot * LOCAL;
    const onlySlides =
      inherited < TURNED &&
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
    if (!onlySlides) return this.transformFully(node, parent);

    const { x, y, z } = position;
    const moved = x !== local[at] || y !== local[at + 1] || z !== local[at + 2];
    if (moved) {
      const { elements } = object.matrix;
      elements[12] = local[at] = x;
      elements[13] = local[at + 1] = y;
      elements[14] = local[at + 2] = z;
    } else if (inherited === 0) return 0;

    this.translate(node, parent);
    if (!node.lazy) {
      const { world } = this;
      const { elements } = object.matrixWorld;
      elements[12] = world[node.slot * 16 + 12];
      elements[13] = world[node.slot * 16 + 13];
      elements[14] = world[node.slot * 16 + 14];
    }
    return moved ? MOVED : CARRIED;
  }

  private translate(node: Node, parent: Node): void {
    const { local, world } = this;
    const x = local[node.slot * LOCAL];
    const y = local[node.slot * LOCAL + 1];
    const z = local[node.slot * LOCAL + 2];
    const from = parent.slot * 16;
    const to = node.slot * 16;
    world[to + 12] = world[from] * x + world[from + 4] * y + world[from + 8] * z + world[from + 12];
    world[to + 13] = world[from + 1] * x + world[from + 5] * y + world[from + 9] * z + world[from + 13];
    world[to + 14] = world[from + 2] * x + world[from + 6] * y + world[from + 10] * z + world[from + 14];
  }

  private transformFully(node: Node, parent: Node): number {
    const { object, position, scale, quaternion } = node;
    const { local } = this;
    const at = node.slot * LOCAL;
    if (node.custom) object.updateMatrixWorld(true);
    else if (object.matrixAutoUpdate) object.updateMatrix();
    object.matrixWorldNeedsUpdate = UNTOUCHED;

    const isOwn = node.custom || !object.matrixWorldAutoUpdate;
    const isComposed = !isOwn && object.matrixAutoUpdate && !object.pivot;
    local[at] = position.x;
    local[at + 1] = position.y;
    local[at + 2] = position.z;
    // NaN equals nothing, so a matrix that is more than its position, scale and rotation comes back here.
    local[at + 3] = isComposed ? scale.x : NaN;
    local[at + 4] = scale.y;
    local[at + 5] = scale.z;
    local[at + 6] = quaternion.x;
    local[at + 7] = quaternion.y;
    local[at + 8] = quaternion.z;
    local[at + 9] = quaternion.w;
    if (isOwn) return this.store(node, object.matrixWorld);

    const matrix = node.lazy ? scratch : object.matrixWorld;
    matrix.multiplyMatrices(parent.writeWorld(scratch), object.matrix);
    // A NaN position spreads through the whole product, and must not outlive the fault.
    if (Number.isNaN(matrix.elements[0])) local[at + 3] = NaN;
    return this.store(node, matrix);
  }

  /** Keeps a world matrix, and says how it differs from the last. */
  private store(node: Node, { elements }: Matrix4): number {
    const { world } = this;
    const at = node.slot * 16;
    let change = 0;
    for (let i = 15; i >= 0; i--) {
      if (world[at + i] === elements[i]) continue;
      world[at + i] = elements[i];
      change = i < 12 ? TURNED : MOVED;
    }
    return change;
  }

  private hasNewTraits(node: Node): boolean {
    const { object } = node;
    const { renderOrder } = object;
    const { mask } = object.layers;
    const hasCallback = object.onBeforeRender !== base.onBeforeRender || object.onAfterRender !== base.onAfterRender;
    const traits =
      (object.castShadow ? CASTS_SHADOW : 0) |
      (object.receiveShadow ? RECEIVES_SHADOW : 0) |
      (hasCallback ? HAS_CALLBACK : 0);
    if (renderOrder === node.renderOrder && mask === node.layerMask && traits === node.traits) return false;
    node.userOrder = node.ownRenderOrder();
    node.renderOrder = renderOrder;
    node.layerMask = mask;
    node.traits = traits;
    return true;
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
      if (node?.parent === parent && !node.retired) next = node.index + 1;
      else node = this.adopt(object, parent);
      node.index = index;
      children[index] = node;
      if (node.idle) continue;
      active++;
      anyPolled ||= !node.quiet;
    }
    for (let i = 0; i < old.length; i++) if (children[old[i].index] !== old[i]) this.drop(old[i]);
    parent.children = children;
    parent.seen = objects.slice(0, count);
    parent.childCount = objects.length;
    parent.compared = active > 1 || anyPolled ? count : 0;
    if (parent.quiet && active > 1 && !parent.listed) {
      parent.listed = true;
      this.families.push(parent);
    }
    parent.reshape();
  }

  private adopt(object: Linked, parent: Node): Node {
    const previous = '_node' in object ? object._node : this.byObject.get(object);
    previous?.setRenderOrder();
    const node = new Node(this, object, parent);
    const isOurs = '_node' in object;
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

  private place(node: Node): void {
    node.slot = this.slots.take();
    this.world = grown(this.world, this.slots.end * 16);
    this.local = grown(this.local, this.slots.end * LOCAL);
    this.local[node.slot * LOCAL + 3] = this.world[node.slot * 16] = NaN;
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
    node.slot = -1;
    node.quiet = false;
    node.touched = true;
  }

  /** Gives back the memory of a crowd that has gone. The next pass fills the new rows. */
  private compact(): void {
    const nodes = [this.root];
    for (const node of nodes) for (const child of node.children) if (!child.idle) nodes.push(child);
    for (const node of nodes) node.actor?.invalidate();
    this.slots = new Slots();
    this.world = new Float64Array(0);
    this.local = new Float64Array(0);
    for (const node of nodes) this.place(node);
  }
}
