import type { Material } from 'three';
import type { Effect } from '../data/Effect.js';

/** A shading's materials, by effect and by key. Those of an effect go when that is disposed of. */
export class MaterialCache<T extends { material: Material }> {
  private readonly byEffect = new Map<Effect | null, Map<unknown, T>>();

  get(effect: Effect | null, key: unknown, create: () => T): T {
    let byKey = this.byEffect.get(effect);
    if (!byKey) {
      byKey = new Map();
      this.byEffect.set(effect, byKey);
      effect?.addEventListener('dispose', this.drop);
    }
    if (!byKey.has(key)) byKey.set(key, create());
    return byKey.get(key) as T;
  }

  dispose(): void {
    for (const target of this.byEffect.keys()) this.drop({ target });
  }

  private readonly drop = ({ target }: { target: Effect | null }): void => {
    for (const { material } of this.byEffect.get(target)?.values() ?? []) material.dispose();
    // A render that is under way may use the others again, and they are then freed once more.
    if (target) this.byEffect.delete(target);
    target?.removeEventListener('dispose', this.drop);
  };
}
