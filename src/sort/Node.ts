import { type Layers, Matrix4, Object3D } from 'three';
import type { Flagged } from '../objects/family.js';
import { ANYTHING } from '../objects/watchedObject.js';
import type { Actor } from './Actor.js';
import type { Batch } from './Batch.js';
import type { Mirror } from './Mirror.js';
import type { Part } from './Part.js';

/** How a node has changed: its parent has moved, it has moved itself, or anything more than that. */
export const CARRIED = 1;
export const MOVED = 2;
export const TURNED = 4;

/** Bits in `traits`. */
export const CASTS_SHADOW = 1;
const RECEIVES_SHADOW = 2;
const HAS_CALLBACK = 4;

const NONE: never[] = [];
const parentWorld = new Matrix4();

const { onBeforeRender, onAfterRender } = Object3D.prototype;

const traitsOf = (object: Object3D): number =>
  (object.castShadow ? CASTS_SHADOW : 0) |
  (object.receiveShadow ? RECEIVES_SHADOW : 0) |
  (object.onBeforeRender !== onBeforeRender || object.onAfterRender !== onAfterRender ? HAS_CALLBACK : 0);

/** The sorter's record of one object below it. */
export class Node {
  // What a change to a long list of children reads of each comes first, to share a cache line.
  /** The row in the mirror's arrays; -1 once the object has left. */
  slot = 0;
  /** The place among the parent's children. */
  index = 0;
  /** Something at or below it was added, removed or reconfigured. */
  reshaped = true;
  retired = false;
  /** It is, or has somewhere below it, a SpriteSort, SortGroup or SpriteBatch. */
  marked = false;
  /** It and all below it report their changes, and are looked at only then. */
  quiet = false;
  /** What it has reported. While that is not 0 it waits for its turn, or is polled anyway. */
  touched = ANYTHING;
  /** A childless SpriteSort, which no pass looks at. */
  idle = false;
  /** The object's children as they were when last matched with `children` here. */
  seen: Object3D[] = NONE;
  /** How many of them to compare in each pass. A lone child that reports its own removal needs none. */
  compared = 0;
  childCount = 0;
  /** It is in the mirror's list of families. */
  listed = false;
  /** Visible, and so are all its ancestors. */
  shown = true;
  /** Its class fills `matrixWorld` in on demand. */
  lazy = false;
  /** Has an `updateMatrixWorld` of its own, as cameras and skinned meshes do. */
  custom = false;
  readonly drawable: boolean;
  /** More than its transform counts: it is a drawable, or has a place among them. */
  readonly hasLook: boolean;
  /** The place in the mirror's list of polled nodes. */
  pollIndex = -1;
  /** The object's `children` and `layers`, kept to be checked while it is quiet. */
  array: Object3D[] = NONE;
  readonly layers: Layers;
  children: Node[] = NONE;
  /** A folder's children's slots. */
  childSlots: Int32Array | null = null;
  /** A folder that lies in an actor. */
  enclosed = false;
  /** The change since its part last looked. */
  pending = TURNED;
  /** The actor to tell of changes. */
  owner: Actor | null = null;
  layerMask = 0;
  traits = 0;
  /** `renderOrder` as last seen, and as the user set it. They differ in 'render-order' mode. */
  renderOrder = 0;
  userOrder = 0;
  readonly depth: number;
  actor: Actor | null = null;
  part: Part | null = null;
  batch: Batch | null = null;
  /** A SortGroup's sort key, kept for when the order is frozen. */
  key = NaN;
  private unhide: (() => void) | null = null;

  constructor(
    readonly mirror: Mirror,
    readonly object: Flagged,
    readonly parent: Node | null,
  ) {
    this.layers = object.layers;
    this.depth = parent ? parent.depth + 1 : 0;
    this.drawable = !object.isSpriteBatch && !!(object.isMesh || object.isSprite || object.isLine || object.isPoints);
    this.hasLook = this.drawable || !!object.isUsePoint;
    this.renderOrder = this.userOrder = object.renderOrder;
  }

  hasChildren(children: Object3D[]): boolean {
    const { seen, compared } = this;
    if (children.length !== this.childCount) return false;
    for (let i = 0; i < compared; i++) if (children[i] !== seen[i]) return false;
    return true;
  }

  hasNewLook(): boolean {
    if (!this.hasLook) return false;
    const { object } = this;
    if (object.renderOrder !== this.renderOrder || object.layers.mask !== this.layerMask) return true;
    return traitsOf(object) !== this.traits || this.part?.userLook?.differs() === true;
  }

  /** Whether a polled object has changed in more than its transform. */
  differs(): boolean {
    return !this.hasChildren(this.object.children) || this.hasNewLook();
  }

  takeLook(): void {
    const { object } = this;
    this.userOrder = this.ownRenderOrder();
    this.renderOrder = object.renderOrder;
    this.layerMask = object.layers.mask;
    this.traits = traitsOf(object);
    this.restyle();
  }

  /** Has its part and its actor updated in full. */
  restyle(): void {
    this.mirror.stirred = true;
    this.pending = TURNED;
    this.owner?.invalidate();
  }

  /** Something of a quiet node may have changed. */
  touch(what: number): void {
    if (this.touched === 0) this.mirror.touched.push(this);
    this.touched |= what;
  }

  reshape(): void {
    for (let node: Node | null = this; node; node = node.parent) node.reshaped = true;
  }

  /** Has the next pass replace this record. */
  retire(): void {
    this.retired = true;
    this.parent?.rematch();
  }

  /** Has the next pass compare its children in full. */
  rematch(): void {
    this.childCount = -1;
    if (this.slot >= 0) this.mirror.distrust(this.slot);
    this.touch(ANYTHING);
  }

  /** Makes its row of world matrices right. The quiet nodes of a held actor lag behind it until then. */
  locate(): void {
    const { owner } = this;
    if (owner?.isHeld && owner.node !== this) this.mirror.carry(owner.node);
  }

  ownRenderOrder(): number {
    const { renderOrder } = this.object;
    return renderOrder === this.renderOrder ? this.userOrder : renderOrder;
  }

  /** Writes `renderOrder` without forgetting the user's; with no argument, puts theirs back. */
  setRenderOrder(order?: number): void {
    this.userOrder = this.ownRenderOrder();
    this.object.renderOrder = this.renderOrder = order ?? this.userOrder;
    if (order === undefined) this.unhide?.();
    else if (!this.lazy) this.unhide ??= this.hideRenderOrder();
  }

  /** Keeps our `renderOrder` out of the clones and files of a user's object. Returns a function that undoes this. */
  private hideRenderOrder(): () => void {
    const object = this.object as unknown as Record<string, (...rest: unknown[]) => unknown>;
    const names = ['clone', 'toJSON'].filter((name) => !Object.hasOwn(object, name));
    for (const name of names) {
      const original = object[name];
      const value = (...rest: unknown[]): unknown => {
        const { renderOrder } = this.object;
        this.object.renderOrder = this.ownRenderOrder();
        try {
          return original.apply(object, rest);
        } finally {
          this.object.renderOrder = renderOrder;
        }
      };
      Object.defineProperty(object, name, { value, configurable: true, writable: true });
    }
    return () => {
      for (const name of names.reverse()) delete object[name];
      this.unhide = null;
    };
  }

  /** The world matrix where the game put the object. */
  writeWorld(target: Matrix4): Matrix4 {
    const { object, mirror, parent } = this;
    this.locate();
    if (!this.idle || !parent) return target.fromArray(mirror.world, this.slot * 16);
    if (object.matrixAutoUpdate) object.updateMatrix();
    return target.multiplyMatrices(parent.writeWorld(parentWorld), object.matrix);
  }

  writeSortedWorld(target: Matrix4): void {
    if (!this.object.matrixWorldAutoUpdate) return;
    const { elements } = this.writeWorld(target);
    if (this.mirror.sorted) this.owner?.addOffset(this, elements);
  }

  /** Takes what sorting has done out of a fresh copy of the object. */
  copyUnsorted(copy: Object3D): void {
    copy.renderOrder = this.ownRenderOrder();
    if (this.lazy && this.object.matrixWorldAutoUpdate) this.writeWorld(copy.matrixWorld);
  }
}
