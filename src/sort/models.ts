import type { Item } from './Actor.js';
import { reach } from './depth.js';
import * as L from './layout.js';
import { Part } from './Part.js';
import type { PartTable } from './PartTable.js';

const extent = new Float64Array(6);

/**
 * Makes one piece of an actor's 3D meshes, and of the user's flat ones that lie inside their depth, such as a window.
 * The piece moves as one and so keeps its self-occlusion. Its first part's slot stands for it all.
 */
export function joinModel(items: Item[], table: PartTable): void {
  const { place, flags } = table;
  let far = Infinity;
  let near = -Infinity;
  let shift = 0;
  for (const item of items) {
    if (!(item instanceof Part && item.drawn && flags[item.slot] & L.THICK)) continue;
    const at = item.slot * L.PLACE;
    far = Math.min(far, place[at + L.Z]);
    near = Math.max(near, place[at + L.Z] + place[at + L.THICKNESS]);
    shift = place[at + L.FLOOR] - place[at + L.Z];
  }

  let leader: Part | null = null;
  let leaderFlags = L.THICK;
  extent.fill(-Infinity);
  for (const item of items) {
    if (!(item instanceof Part && item.drawn && item.native)) continue;
    const at = item.slot * L.PLACE;
    const isInside = !item.mesh && item.ownDepth > far && item.ownDepth < near;
    if (!(flags[item.slot] & L.THICK) && !isInside) continue;
    leader ??= item;
    item.leader = leader;
    leaderFlags |= flags[item.slot] & (L.LIT | L.DEPTHLESS);
    // Lower edges are kept negated, so that every edge is a maximum.
    extent[0] = Math.max(extent[0], -place[at + L.X] - place[at + L.LEFT]);
    extent[1] = Math.max(extent[1], place[at + L.X] + place[at + L.RIGHT]);
    extent[2] = Math.max(extent[2], -place[at + L.Y] - place[at + L.BOTTOM]);
    extent[3] = Math.max(extent[3], place[at + L.Y] + place[at + L.TOP]);
    extent[4] = Math.max(extent[4], reach(place, at, -1) - place[at + L.Z]);
    extent[5] = Math.max(extent[5], reach(place, at, 1) + place[at + L.Z] + place[at + L.THICKNESS]);
  }
  if (leader) {
    const at = leader.slot * L.PLACE;
    place.fill(0, at, at + L.PLACE);
    place[at + L.LEFT] = -extent[0];
    place[at + L.RIGHT] = extent[1];
    place[at + L.BOTTOM] = -extent[2];
    place[at + L.TOP] = extent[3];
    place[at + L.Z] = -extent[4];
    place[at + L.FLOOR] = shift - extent[4];
    place[at + L.THICKNESS] = extent[5] + extent[4];
    flags[leader.slot] = leaderFlags;
  }
}
