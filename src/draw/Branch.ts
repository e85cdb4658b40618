import { Group, Layers, type Object3D } from 'three';

export const EVERY_LAYER = Object.assign(new Layers(), { mask: -1 });

/** A list of things to draw, with a branch for each Group that some of them have to be drawn in. */
export class Branch {
  readonly objects: Object3D[] = [];
  private readonly inner = new Map<number | Object3D, { branch: Branch; group: Object3D }>();

  /** The branch below a Group with this `renderOrder`, or below a stand-in for this `ClippingGroup`. */
  below(key: number | Object3D, inheritedOrder = 0): Branch {
    let known = this.inner.get(key);
    if (!known) {
      const branch = new Branch();
      const own = { children: branch.objects, layers: EVERY_LAYER, renderOrder: 0 };
      const source = typeof key === 'number' ? new Group() : key;
      known = { branch, group: Object.create(source, Object.getOwnPropertyDescriptors(own)) };
      this.inner.set(key, known);
    }
    known.group.renderOrder = typeof key === 'number' ? key : inheritedOrder;
    if (known.branch.objects.length === 0) this.objects.push(known.group);
    return known.branch;
  }

  /** Empties it. A renderer keeps data for each group, so one goes only when it has had no use. */
  clear(): void {
    this.objects.length = 0;
    for (const [key, { branch }] of this.inner) {
      if (branch.objects.length === 0) this.inner.delete(key);
      branch.clear();
    }
  }
}
