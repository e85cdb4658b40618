import { Matrix4, type Object3D, type Quaternion, type Vector3 } from 'three';
import type { Flagged } from '../objects/family.js';
import type { Actor } from './Actor.js';
import type { Batch } from './Batch.js';
import type { Mirror } from './Mirror.js';
import type { Part } from './Part.js';

/** How a node has changed. Each level includes the ones before it. */
export const MOVED = 1;
export const TURNED = 2;

const NO_CHILDREN: Node[] = [];
const parentWorld = new Matrix4();

/** The sorter's record of one object below it. */
export class Node {
  readonly position: Vector3;
  readonly quaternion: Quaternion;
  readonly scale: Vector3;
  /** The row in the mirror's arrays; -1 once the object has left. */
  slot = 0;
  /** The place among the parent's children. */
  index = 0;
  /** The object's `children`, and how many it had when they were last matched with `children` here. */
  seen: Object3D[];
  childCount = 0;
  children = NO_CHILDREN;
  /** The change of the world matrix in the last pass. */
  change = TURNED;
  /** The change since its part last looked. */
  pending = TURNED;
  /** Visible, and so are all its ancestors. */
  shown = true;
  /** Its class fills `matrixWorld` in on demand. */
  lazy = false;
  /** Has an `updateMatrixWorld` of its own, as cameras and skinned meshes do. */
  custom = false;
  /** A childless SpriteSort, which no pass looks at. */
  idle = false;
  readonly drawable: boolean;
  /** The actor to tell of changes. */
  owner: Actor | null = null;
  layerMask = 0;
  traits = 0;
  /** `renderOrder` as last seen, and as the user set it. They differ in 'render-order' mode. */
  renderOrder = 0;
  userOrder = 0;
  /** Something at or below it was added, removed or reconfigured. */
  reshaped = true;
  retired = false;
  /** It is, or has somewhere below it, a SpriteSort, SortGroup or SpriteBatch. */
  marked = false;
  readonly depth: number;
  actor: Actor | null = null;
  part: Part | null = null;
  batch: Batch | null = null;
  /** A SortGroup's sort key, kept for when the order is frozen. */
  key = NaN;

  constructor(
    readonly mirror: Mirror,
    readonly object: Flagged,
    readonly parent: Node | null,
  ) {
    this.position = object.position;
    this.quaternion = object.quaternion;
    this.scale = object.scale;
    this.seen = object.children;
    this.depth = parent ? parent.depth + 1 : 0;
    this.drawable = !object.isSpriteBatch && !!(object.isMesh || object.isSprite || object.isLine || object.isPoints);
    this.renderOrder = this.userOrder = object.renderOrder;
  }

  /** Its look has changed. */
  restyle(): void {
    this.pending = TURNED;
    if (this.owner) this.owner.dirty = true;
  }

  reshape(): void {
    for (let node: Node | null = this; node; node = node.parent) node.reshaped = true;
  }

  /** Has the next pass replace this record. */
  retire(): void {
    this.retired = true;
    if (this.parent) this.parent.childCount = -1;
  }

  ownRenderOrder(): number {
    const { renderOrder } = this.object;
    return renderOrder === this.renderOrder ? this.userOrder : renderOrder;
  }

  /** Writes `renderOrder` without forgetting the user's; with no argument, puts theirs back. */
  setRenderOrder(order?: number): void {
    this.userOrder = this.ownRenderOrder();
    this.object.renderOrder = this.renderOrder = order ?? this.userOrder;
  }

  /** The world matrix where the game put the object. */
  writeWorld(target: Matrix4): Matrix4 {
    const { object, mirror, parent } = this;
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
