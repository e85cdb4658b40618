import { type RootState, type RootStore, useStore } from '@react-three/fiber';
import { useLayoutEffect } from 'react';
import { type Intersection, Plane, Vector3 } from 'three';
import { SpriteBatch } from '../batch/SpriteBatch.js';
import { batchSpritesAt, type PickResult, pick } from '../debug/pick.js';
import { sorterOf, sorterStateOf } from '../objects/family.js';
import type { Sorting } from '../Sorting.js';
import type { SpriteSorterCore } from '../SpriteSorter.js';

/** Distances closer than this differ only by rounding. */
const LEVEL = 1e-9;

/** The sorters of each canvas, with the store that has their camera: their own, inside a portal. */
const sortersByCanvas = new WeakMap<RootStore, Map<SpriteSorterCore, RootStore>>();

/** Rays pass through batches, so their hits are made here, unless one has a `raycast` of the user's. `instanceId` is the sprite's id. */
function batchHit({ object, spriteId }: PickResult, { raycaster: { ray } }: RootState): Intersection | null {
  const plane = new Plane(new Vector3(0, 0, 1)).applyMatrix4(object.matrixWorld);
  const point = object.raycast === SpriteBatch.prototype.raycast && ray.intersectPlane(plane, new Vector3());
  return point ? { object, point, distance: point.distanceTo(ray.origin), instanceId: spriteId } : null;
}

/** Distance knows nothing of the order, and misses batches. */
function putTopmostFirst(hits: Intersection[], sorter: SpriteSorterCore, state: RootState): Intersection[] {
  const isSorted = (hit: Intersection): boolean => sorterOf(hit.object) === sorter;
  const hasChoice = sorter.stats.batchSprites > 0 || hits.filter(isSorted).length > 1;
  const sorting = sorterStateOf(sorter)?.service as Sorting | null;
  if (!hasChoice || !sorting || !state.events.enabled || !state.raycaster.camera) return hits;

  const sequence = sorting.sortNow(state.camera);
  // Only a ray can tell which piece of a model is in front.
  const top = pick(sequence, state.pointer, state.camera)?.object;
  const ranks = new Map(
    hits.filter(isSorted).map((hit) => [hit, hit.object === top ? Infinity : sorting.rankOf(hit.object)]),
  );
  const ordered = [...hits];
  const met = new Set(hits.map(({ object }) => object));
  for (const sprite of batchSpritesAt(sequence, state.pointer, state.camera).reverse()) {
    const hit = !met.has(sprite.object) && batchHit(sprite, state);
    if (!hit) continue;
    met.add(sprite.object);
    ranks.set(hit, sprite.place);
    const behind = ordered.findIndex((other) => other.distance > hit.distance - LEVEL);
    ordered.splice(behind < 0 ? ordered.length : behind, 0, hit);
  }
  // The sorted ones change places among themselves, and leave the rest where distance has put them.
  const sorted = [...ranks].sort(([, a], [, b]) => b - a || 0).map(([hit]) => hit);
  return ordered.map((hit) => (ranks.has(hit) ? (sorted.shift() as Intersection) : hit));
}

/** Keeps one filter on a canvas's events, ahead of the user's own, whenever they set that. */
function sortersOf(store: RootStore): Map<SpriteSorterCore, RootStore> {
  const { previousRoot } = store.getState();
  if (previousRoot) return sortersOf(previousRoot);
  const known = sortersByCanvas.get(store);
  if (known) return known;

  const sorters = new Map<SpriteSorterCore, RootStore>();
  const ours = new WeakSet<object>();
  const wrap = ({ events: { filter: own }, setEvents }: RootState): void => {
    if (own && ours.has(own)) return;
    const filter: typeof own = (hits, state) => {
      if (state.internal.interaction.length === 0) return hits;
      for (const [sorter, each] of sorters) hits = putTopmostFirst(hits, sorter, each.getState());
      return own?.(hits, state) ?? hits;
    };
    ours.add(filter);
    setEvents({ filter });
  };
  sortersByCanvas.set(store, sorters);
  wrap(store.getState());
  store.subscribe(wrap);
  return sorters;
}

/** Makes pointer events reach a sorter's sprites in the order of the picture, topmost first. */
export function usePointerOrder(sorter: SpriteSorterCore): void {
  const store = useStore();
  useLayoutEffect(() => {
    const sorters = sortersOf(store).set(sorter, store);
    return () => void sorters.delete(sorter);
  }, [sorter, store]);
}
