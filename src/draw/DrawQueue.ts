import { type Material, Matrix4, type Mesh, type Object3D, type Sphere } from 'three';
import { FrameList } from '../data/growth.js';
import type { View } from '../sort/View.js';
import type { Run } from './Run.js';

/** What was changed on one of the user's objects while the renderer lists it. */
interface Disguise {
  object: Object3D | null;
  children: Object3D[];
  renderOrder: number;
  frustumCulled: boolean;
  matrixWorld: Matrix4;
  /** Maps the whole object to the one point that it is to be sorted by. */
  readonly collapsed: Matrix4;
}

const NO_CHILDREN: Object3D[] = [];

export function isTransparent({ material }: Mesh): boolean {
  return Array.isArray(material) ? material.some((each) => each?.transparent) : material.transparent;
}

/**
 * The flat list that the renderer walks in place of the sorter's children.
 *
 * three.js draws transparent things in the order of their depth. Ours must come in the order that they are added here,
 * so each gets a *key*, a depth to be sorted by, a little nearer than the last. The user's objects wear theirs only
 * while the renderer makes its lists, which copy what they need; nothing of the user's runs in that time.
 */
export class DrawQueue {
  readonly objects = new FrameList<Object3D>();
  /** The depth that the next transparent thing would like to be sorted by. */
  key = 0.5;
  /** Shared by all that is sorted, so that three.js has no reason to reorder it. */
  renderOrder = 0;
  private lastKey = 0.5;
  private gap = 0.5;
  private readonly disguises: Disguise[] = [];
  private disguised = 0;
  private isOpen = false;
  private readonly forced = new FrameList<Material>();

  constructor(private readonly view: View) {}

  /** `most` bounds the number of transparent draws to come, whose keys then stay within half a step. */
  begin(most: number): void {
    this.objects.length = 0;
    this.isOpen = true;
    this.lastKey = -Infinity;
    this.gap = this.view.step / 2 / Math.min(most + 8, 16384);
  }

  addRun(run: Run): void {
    if (run.pass.state.transparent) this.nextKey();
    (run.geometry.boundingSphere as Sphere).center.z =
      (run.pass.state.transparent ? this.lastKey : this.key) - this.view.eye.z;
    run.renderOrder = this.renderOrder;
    run.layers.mask = -1;
    this.objects.push(run);
  }

  /** Adds an object as it is, without its children. */
  addLoose(object: Object3D): void {
    if (object.children.length > 0) this.disguise(object);
    this.objects.push(object);
  }

  /** Adds a sorted mesh of the user's. `inOrder` has it drawn in its turn, even if it is opaque. */
  addSorted(object: Mesh, inOrder: boolean): void {
    this.objects.push(object);
    if (!inOrder && object.children.length === 0 && object.renderOrder === this.renderOrder) return;
    const { collapsed } = this.disguise(object);
    object.renderOrder = this.renderOrder;
    if (!inOrder) return;
    this.nextKey();
    const { right, up, back, eye } = this.view;
    const { elements } = collapsed;
    elements[12] = right.x * eye.x + up.x * eye.y + back.x * this.lastKey;
    elements[13] = right.y * eye.x + up.y * eye.y + back.y * this.lastKey;
    elements[14] = right.z * eye.x + up.z * eye.y + back.z * this.lastKey;
    object.matrixWorld = collapsed;
    object.frustumCulled = false;
  }

  /** Has an opaque mesh listed among the transparent ones. It is opaque again by the time that it is drawn. */
  listAsTransparent({ material }: Mesh): void {
    if (!Array.isArray(material)) this.force(material);
    else for (const each of material) this.force(each);
  }

  /** Ends the list. Until now materials were left alone, so that silhouettes see them as they are. */
  finish(): void {
    const materials = this.forced.trim();
    for (let i = 0; i < materials.length; i++) materials[i].transparent = true;
  }

  /** Puts the user's objects back as they were. */
  restore(): void {
    if (!this.isOpen) return;
    this.isOpen = false;
    const { disguises, forced } = this;
    if (disguises.length > this.disguised * 2 + 64) disguises.length = this.disguised;
    while (this.disguised > 0) {
      const disguise = disguises[--this.disguised];
      const object = disguise.object as Object3D;
      object.children = disguise.children;
      object.renderOrder = disguise.renderOrder;
      object.frustumCulled = disguise.frustumCulled;
      object.matrixWorld = disguise.matrixWorld;
      disguise.object = null;
      disguise.children = NO_CHILDREN;
    }
    for (let i = 0; i < forced.length; i++) forced.items[i].transparent = false;
    forced.length = 0;
  }

  private force(material: Material | undefined): void {
    if (material && !material.transparent) this.forced.push(material);
  }

  private nextKey(): void {
    this.lastKey = Math.max(this.key, this.lastKey) + this.gap;
  }

  private disguise(object: Object3D): Disguise {
    const { children, renderOrder, frustumCulled, matrixWorld } = object;
    this.disguises[this.disguised] ??= {
      object,
      children,
      renderOrder,
      frustumCulled,
      matrixWorld,
      collapsed: new Matrix4().makeScale(0, 0, 0),
    };
    const disguise = this.disguises[this.disguised++];
    disguise.object = object;
    disguise.children = children;
    disguise.renderOrder = renderOrder;
    disguise.frustumCulled = frustumCulled;
    disguise.matrixWorld = matrixWorld;
    object.children = NO_CHILDREN;
    return disguise;
  }
}
