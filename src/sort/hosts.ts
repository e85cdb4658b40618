import { LIMITS } from '../limits.js';
import { type Actor, Inner, type Item } from './Actor.js';
import type { Context } from './Context.js';
import type { Node } from './Node.js';
import { PLAIN } from './Slides.js';

/** Negative if `a` comes first in the tree. */
export function compareTreeOrder(a: Node, b: Node): number {
  const deeper = a.depth - b.depth;
  while (a.depth > b.depth) a = a.parent as Node;
  while (b.depth > a.depth) b = b.parent as Node;
  if (a === b) return deeper;
  while (a.parent !== b.parent) {
    a = a.parent as Node;
    b = b.parent as Node;
  }
  return a.index - b.index;
}

function findSeat(items: Item[], node: Node): Inner | null {
  for (const item of items) {
    const seat = item instanceof Inner && (item.node === node ? item : findSeat(item.overlay, node));
    if (seat) return seat;
  }
  return null;
}

/** Whether the way up from a host leads back to its guest, or the joined chain would be too long. */
function loops(guest: Actor, host: Actor, linksBelow: number): boolean {
  let links = linksBelow;
  for (let above: Actor | null = host; above; above = above.host ?? above.outer) {
    if (above === guest || ++links > LIMITS.nesting) return true;
  }
  return false;
}

/** Ties guests to their hosts. */
export class Hosts {
  private places: (Actor | Inner)[] = [];
  /** The longest chain that hangs on each host so far. */
  private readonly linksBelow = new Map<Actor, number>();

  link(context: Context): void {
    for (const place of this.places) place.guests = null;
    this.places = [];
    for (const guest of context.guests) guest.host = null;
    // A host inside its own guest is no loop once it is a guest elsewhere, so those that fail get another turn.
    let waiting = [...context.guests];
    for (let before = Infinity; waiting.length < before; ) {
      before = waiting.length;
      waiting = waiting.filter((guest) => !this.seat(guest));
    }
    for (const guest of waiting) context.complain('host-cycle', guest.node);
    for (const { guests } of this.places) guests?.sort((a, b) => compareTreeOrder(a.node, b.node));
    this.linksBelow.clear();
  }

  /** Returns false if that would make a loop. */
  private seat(guest: Actor): boolean {
    const { linksBelow } = this;
    const { mirror } = guest.node;
    const node = mirror.find(guest.sort?._values.host as never);
    const host = node?.owner;
    if (!host?.settings.enabled) return true;
    let links = linksBelow.get(guest) ?? 0;
    if (loops(guest, host, links)) return false;
    const place = findSeat(host.items, node as Node) ?? host;
    if (!place.guests) this.places.push(place);
    place.guests ??= [];
    place.guests.push(guest);
    guest.host = host;
    for (let above: Actor | null = host; above; above = above.host ?? above.outer)
      linksBelow.set(above, Math.max(++links, linksBelow.get(above) ?? 0));
    mirror.motion[guest.node.slot] &= ~PLAIN;
    mirror.motion[host.node.slot] &= ~PLAIN;
    return true;
  }
}
