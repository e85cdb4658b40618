import { NONE } from '../data/growth.js';
import { LIMITS } from '../data/limits.js';
import { report } from '../data/problems.js';
import { type DrawList, Entry, Row } from '../list/DrawList.js';
import type { Actor } from './Actor.js';
import type { Mirror } from './Mirror.js';
import type { Roles } from './Roles.js';
import { Node } from './Tree.js';

/** Ties guests to their hosts, by moving a guest's entry into a list of the host's. */
export class Hosts {
  /** The actors that name a host. */
  private readonly guests = new Set<Actor>();
  /** Each host's list for the guests that name no seat. It is the last of the host's rows. */
  private readonly lastRows = new Map<Actor, number>();
  /** The seats that have a guest who shows. */
  private readonly taken = new Set<number>();
  private isStale = false;
  /** Some guest's host is not there, and may come with any change of the tree. */
  private isWaiting = false;

  constructor(
    private readonly mirror: Mirror,
    private readonly roles: Roles,
    private readonly list: DrawList,
  ) {}

  isTaken(seat: number): boolean {
    return this.taken.has(seat);
  }

  /** Takes in an actor's `host`. */
  configure(actor: Actor): void {
    const host = (actor.settings.enabled && actor.sort?.values.host) || null;
    if (host === actor.hostObject) return;
    actor.hostObject = host;
    this.guests.add(actor);
    this.isStale = true;
  }

  built(actor: Actor): void {
    this.isStale ||= this.isWaiting || this.guests.has(actor);
  }

  releasing(actor: Actor, isGone: boolean): void {
    this.isStale ||= actor.guests !== null || this.guests.has(actor);
    const row = this.lastRows.get(actor);
    if (row !== undefined) this.list.removeRow(row);
    this.lastRows.delete(actor);
    if (!isGone || !this.guests.delete(actor)) return;
    if (actor.host) actor.host.guests = null;
  }

  /** Whether a guest shows has perhaps changed, and with it whether its seat's overlay does. */
  checkSeat({ host, seat }: Actor): void {
    if (!host || seat === NONE) return;
    const { flags } = this.mirror.tree;
    const isTaken = !!host.guests?.some((guest) => guest.seat === seat && flags[guest.slot] & Node.SHOWN);
    if (isTaken === this.taken.has(seat)) return;
    if (isTaken) this.taken.add(seat);
    else this.taken.delete(seat);
    this.mirror.reinherit(seat);
  }

  link(): void {
    if (!this.isStale) return;
    const { guests, mirror, list } = this;
    const { tree } = mirror;
    this.isStale = this.isWaiting = false;
    const before = [...guests].map((guest) => ({ guest, host: guest.host, seat: guest.seat }));
    for (const guest of guests) {
      if (guest.host) guest.host.guests = null;
      guest.host = null;
      guest.seat = NONE;
      if (!guest.hostObject) guests.delete(guest);
    }
    // A host inside its own guest is no loop once it is a guest elsewhere, so those that fail get another turn.
    const linksBelow = new Map<Actor, number>();
    let waiting = [...guests];
    for (let count = Infinity; waiting.length < count; ) {
      count = waiting.length;
      waiting = waiting.filter((guest) => !this.seat(guest, linksBelow));
    }
    for (const guest of waiting) report('host-cycle', tree.objectAt(guest.slot));
    this.isWaiting ||= waiting.length > 0;

    const wereTaken = new Set(this.taken);
    this.taken.clear();
    for (const { guest, host, seat } of before) {
      const place = this.placeOf(guest);
      if (guest.seat !== NONE && tree.flags[guest.slot] & Node.SHOWN) this.taken.add(guest.seat);
      list.entries.flags[guest.entry] =
        (list.entries.flags[guest.entry] & ~Entry.GUEST) | (guest.host ? Entry.GUEST : 0);
      if (place === list.entries.list[guest.entry] && host === guest.host && seat === guest.seat) continue;
      list.entries.list[guest.entry] = place;
      list.touch(guest.entry);
      mirror.reinherit(guest.slot);
    }
    for (const seat of this.taken) if (!wereTaken.delete(seat)) mirror.reinherit(seat);
    for (const seat of wereTaken) if (tree.objects[seat]) mirror.reinherit(seat);
  }

  /** Returns false if that would make a loop, or too long a chain. `linksBelow` has the longest chain on each host. */
  private seat(guest: Actor, linksBelow: Map<Actor, number>): boolean {
    const slot = this.mirror.tree.find(guest.hostObject);
    const host = slot === NONE ? null : this.roles.owners[slot];
    if (!host?.settings.enabled) {
      this.isWaiting = true;
      return true;
    }
    const chain: Actor[] = [];
    const links = linksBelow.get(guest) ?? 0;
    for (let above: Actor | null = host; above; above = above.host ?? this.outerOf(above)) {
      if (above === guest || links + chain.push(above) > LIMITS.nesting) return false;
    }
    for (const [i, above] of chain.entries())
      linksBelow.set(above, Math.max(links + i + 1, linksBelow.get(above) ?? 0));
    guest.host = host;
    guest.seat = this.roles.list[slot] === NONE ? NONE : slot;
    host.guests ??= [];
    host.guests.push(guest);
    return true;
  }

  /** The actor that this one is a part of. */
  private outerOf({ slot }: Actor): Actor | null {
    const { parent } = this.mirror.tree;
    for (slot = parent[slot]; slot !== NONE; slot = parent[slot])
      if (this.roles.owners[slot]) return this.roles.owners[slot];
    return null;
  }

  private placeOf({ host, seat, home }: Actor): number {
    if (!host || seat !== NONE) return host ? this.roles.list[seat] : home;
    const { list, lastRows } = this;
    let row = lastRows.get(host);
    if (row !== undefined) return row;
    row = list.addRow(null, host.entry, Row.LIST | Row.ORDERED);
    list.rows.renderOrder[row] = Number.MAX_VALUE;
    let last = list.entries.firstRow[host.entry];
    while (last !== NONE && list.rows.next[last] !== NONE) last = list.rows.next[last];
    if (last === NONE) list.entries.firstRow[host.entry] = row;
    else list.rows.next[last] = row;
    lastRows.set(host, row);
    return row;
  }
}
