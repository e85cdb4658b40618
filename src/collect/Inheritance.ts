import { NONE } from '../data/growth.js';
import type { DrawList } from '../list/DrawList.js';
import type { SpriteSettings } from '../objects/lookTypes.js';
import type { Hosts } from './Hosts.js';
import type { Mirror } from './Mirror.js';
import type { Roles } from './Roles.js';
import { ROOT } from './Tree.js';

/** What an object takes from those above it. A guest takes its layer and z from its host, and not from its parent. */
export class Inheritance {
  layer = 0;
  zIndex = 0;
  /** The `renderOrder` of the nearest Group below the sorter; NaN if there is none. */
  groupOrder = NaN;
  /** There is a `ClippingGroup` between it and the sorter. */
  isClipped = false;
  /** That of all the actors that it is inside. A guest has its own, and not its host's. */
  elevation = 0;
  /** It is in the overlay of an empty seat. */
  isVacant = false;

  constructor(
    private readonly mirror: Mirror,
    private readonly roles: Roles,
    private readonly hosts: Hosts,
    private readonly list: DrawList,
  ) {}

  /** Works all of it out for one object. */
  of(slot: number): this {
    const { roles } = this;
    const { tree, states } = this.mirror;
    let layer: number | null | undefined;
    let isVacant: boolean | undefined;
    this.zIndex = 0;
    for (let above = slot; above !== ROOT; ) {
      const actor = roles.actors[above];
      const values = states[above]?.values as Partial<SpriteSettings> | undefined;
      // A SpriteSort's options are its actor's, and not for what is below it.
      const own = tree.objectAt(above).isSpriteSort ? undefined : values;
      const settings = actor?.isBlock ? undefined : actor?.settings;
      layer ??= own?.sortLayer ?? settings?.sortLayer;
      this.zIndex += (own?.zIndex ?? 0) + (settings?.zIndex ?? 0);
      if (roles.owners[above] && roles.list[above] !== NONE) isVacant ??= !this.hosts.isTaken(above);
      if (!actor?.host) above = tree.parent[above];
      else {
        isVacant ??= false;
        above = actor.seat === NONE ? actor.host.slot : actor.seat;
      }
    }
    this.layer = layer ?? 0;
    this.isVacant = !!isVacant;
    this.elevation = 0;
    for (let above = slot; above !== ROOT && this.list.hasElevations; above = tree.parent[above])
      this.elevation += roles.actors[above]?.settings.elevation ?? 0;

    let group = tree.parent[slot];
    while (group > ROOT && (states[group] || !tree.objectAt(group).isGroup)) group = tree.parent[group];
    this.groupOrder = group > ROOT ? tree.renderOrder[group] : NaN;
    while (group > ROOT && !tree.objectAt(group).isClippingGroup) group = tree.parent[group];
    this.isClipped = group > ROOT;
    return this;
  }
}
