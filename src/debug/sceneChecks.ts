import type { Collector } from '../sort/Collector.js';
import type { Context } from '../sort/Context.js';
import * as L from '../sort/layout.js';
import { Part } from '../sort/Part.js';

const GROUND = /ground|floor|terrain|backdrop/i;

const areaOf = (place: Float64Array, at: number): number =>
  (place[at + L.RIGHT] - place[at + L.LEFT]) * (place[at + L.TOP] - place[at + L.BOTTOM]);

/** Warns about actors that the camera would not see where the game, or a numeric `depthScale`, puts them. */
export function checkRange(context: Context, { survey: { extremes }, stage }: Collector): void {
  const { view, table } = context;
  const near = view.near + 5 * view.step;
  if (extremes[0] >= view.far - 2 * view.step && extremes[1] <= near) return;
  for (let i = 0; i < stage.count; i++) {
    const slot = stage.slots[i];
    const floor = table.place[slot * L.PLACE + L.FLOOR];
    const owner = table.owners[slot];
    if (!(table.flags[slot] & L.IN_VIEW) || (floor >= view.far - 2 * view.step && floor <= near)) continue;
    if (owner instanceof Part) context.complain('out-of-depth-range', owner.actor.node);
  }
}

/** Warns about a plain mesh that fills much of the view, dwarfs the other parts and is drawn over some of them. */
export function checkGround(context: Context, { survey: { large }, stage }: Collector): void {
  const { table, view } = context;
  const { place } = table;
  for (let i = 0; i < Math.min(large.length, 4); i++) {
    const { slot, actor, node } = large.items[i];
    const area = areaOf(place, slot * L.PLACE);
    const isNamed = GROUND.test(node.object.name);
    const fillsView = area * 2 > (view.rightEdge - view.left) * (view.top - view.bottom);
    const isPlaced = actor.sort || table.layer[slot] !== 0 || table.zIndex[slot] !== 0;
    if (!(isNamed || (fillsView && !isPlaced))) continue;
    for (let other = 0; other < Math.min(stage.count, 64) && stage.slots[other] !== slot; other++) {
      const covered = stage.slots[other];
      if (areaOf(place, covered * L.PLACE) * 16 < area && table.overlaps(slot, covered))
        context.complain('ground-in-sorter', actor.node);
    }
  }
}
