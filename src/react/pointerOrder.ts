import { type RootState, type RootStore, useStore } from '@react-three/fiber';
import { useLayoutEffect } from 'react';
import { type Intersection, Plane, Vector3 } from 'three';
import type { PickResult } from '../debug/pick.js';
import { sorterOf, sorterStateOf } from '../objects/family.js';
import type { SpriteSorterCore } from '../SpriteSorter.js';

/** Distances closer than this differ only by rounding. */
const LEVEL = 1e-9;

/** The sorters of each canvas, with the store that has their camera: their own, inside a portal. */
const sortersByCanvas = new WeakMap<RootStore, Map<SpriteSorterCore, RootStore>>();

/** Rays pass through batches, so their hit is made from the pick. `instanceId` is the sprite's id. */
function batchHit({ object, spriteId }: PickResult, { raycaster: { ray } }: RootState): Intersection | undefined {
  const plane = new Plane(new Vector3(0, 0, 1)).applyMatrix4(object.matrixWorld);
  const point = spriteId === undefined ? null : ray.intersectPlane(plane, new Vector3());
  return point ? { object, point, distance: point.distanceTo(ray.origin), instanceId: spriteId } : undefined;
}

/** Distance knows nothing of the order, and misses batches. */
function putTopmostFirst(hits: Intersection[], sorter: SpriteSorterCore, state: RootState): Intersection[] {
  const isSorted = (hit: Intersection): boolean => sorterOf(hit.object) === sorter;
  const hasChoice = sorter.stats.batchSprites > 0 || hits.filter(isSorted).length > 1;
  if (!hasChoice || !state.events.enabled || !state.raycaster.camera) return hits;

  const picked = sorter.pick(state.pointer, state.camera);
  const top = picked && (hits.find((hit) => hit.object === picked.object) ?? batchHit(picked, state));
  const rankOf = (hit: Intersection): number => sorterStateOf(sorter)?.service?.rankOf(hit.object) ?? -1;
  const others = hits.filter((hit) => hit !== top);
  // The sorted ones change places among themselves, and leave the rest where distance has put them.
  const sorted = others.filter(isSorted).sort((a, b) => rankOf(b) - rankOf(a));
  const ordered = others.map((hit) => (isSorted(hit) ? (sorted.shift() as Intersection) : hit));
  if (!top) return ordered;
  const firstBehind = ordered.findIndex((hit) => isSorted(hit) || hit.distance > top.distance - LEVEL);
  ordered.splice(firstBehind < 0 ? ordered.length : firstBehind, 0, top);
  return ordered;
}

/** Adds one filter to a canvas's events, ahead of the user's own. */
function sortersOf(store: RootStore): Map<SpriteSorterCore, RootStore> {
  const { previousRoot, events, setEvents } = store.getState();
  if (previousRoot) return sortersOf(previousRoot);
  const known = sortersByCanvas.get(store);
  if (known) return known;

  const sorters = new Map<SpriteSorterCore, RootStore>();
  sortersByCanvas.set(store, sorters);
  setEvents({
    filter(hits, state) {
      if (state.internal.interaction.length === 0) return hits;
      for (const [sorter, own] of sorters) hits = putTopmostFirst(hits, sorter, own.getState());
      return events.filter?.(hits, state) ?? hits;
    },
  });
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
