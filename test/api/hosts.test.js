// Seats, surfaces and groups.
import * as THREE from 'three';
import { LIMITS, SortGroup, UsePoint } from 'three-sprite-sort';
import { describe, expect, test } from 'vitest';
import { BLUE, RED } from '../scenes/index.js';
import { Game } from './common.js';

describe('UsePoint', () => {
  function createChair() {
    const game = new Game();
    const chair = game.person('chair', 50, 60);
    const back = { actor: { name: 'back' }, mesh: game.block(16, 8, BLUE) };
    const seat = new UsePoint({ point: [0, 6] }).add(back.mesh);
    chair.root.add(seat);
    return { game, chair, back, seat, guest: game.person('guest', 50, 55) };
  }

  test('draws host, guest, overlay as one unit, from the frame that host is set', () => {
    const { game, chair, back, seat, guest } = createChair();
    const [behind, before] = [game.person('behind', 50, 59), game.person('before', 50, 61)];
    expect(game.order(before, chair, behind, guest)).toEqual(['guest', 'behind', 'chair', 'before']);
    guest.sort.host = seat;
    expect(game.order(before, back, guest, chair, behind)).toEqual(['behind', 'chair', 'guest', 'back', 'before']);
    expect([guest.actor.parent, guest.actor.position.y]).toEqual([game.sorter, -55]);
    guest.sort.host = null;
    expect(game.order(chair, behind, guest)).toEqual(['guest', 'behind', 'chair']);
  });

  test('draws its overlay only while a guest shows', () => {
    const { game, chair, back, seat, guest } = createChair();
    const top = () => game.pickAt(50, 58).object;
    expect(top()).toBe(chair.mesh);
    guest.sort.host = seat;
    expect(top()).toBe(back.mesh);
    guest.actor.visible = false;
    expect(top()).toBe(chair.mesh);
  });

  test("leaves the overlay out of the host's bounds", () => {
    const { game, chair, back, seat, guest } = createChair();
    back.mesh.position.y = -20;
    guest.sort.host = seat;
    expect(game.sortValue(chair)).toBe(60);
  });

  test('lists its guests, who sort by their own values', () => {
    const { game, seat, guest } = createChair();
    const other = game.person('other', 50, 54, { host: seat });
    for (const host of [seat, null, seat]) guest.sort.host = host;
    expect(seat.guests).toEqual([other.actor, guest.actor]);
    expect(game.order(guest, other)).toEqual(['other', 'guest']);
    other.actor.removeFromParent();
    expect(seat.guests).toEqual([guest.actor]);
    guest.sort.host = null;
    game.sorter.add(other.actor);
    expect(seat.guests).toEqual([other.actor]);
  });

  test('getGuestPosition gives the point in world space, with no offset', () => {
    const { game, chair, seat } = createChair();
    chair.actor.scale.setScalar(2);
    game.update();
    const target = new THREE.Vector3();
    expect(seat.getGuestPosition(target)).toBe(target);
    expect(target.toArray()).toEqual([50, -48, 0]);
  });

  test("gives a guest the host's layer and z, and a hit flash still raises the guest alone", () => {
    const { game, chair, back, seat, guest } = createChair();
    const passer = game.person('passer', 50, 70, { sortLayer: 1, zIndex: 1 });
    Object.assign(chair.sort, { sortLayer: 1, zIndex: 2 });
    guest.sort.host = seat;
    expect(game.order(back, guest, chair, passer)).toEqual(['passer', 'chair', 'guest', 'back']);
    guest.sort.zIndex = 1;
    expect(game.order(guest, back, chair, passer)).toEqual(['passer', 'chair', 'back', 'guest']);
  });
});

describe('host', () => {
  test('may be an actor or its SpriteSort, and hosts chain', () => {
    const game = new Game();
    const [cup, tray, table] = ['cup', 'tray', 'table'].map((name, i) => game.person(name, 50, 40 + 10 * i));
    const passer = game.person('passer', 50, 60);
    [cup.sort.host, tray.sort.host] = [tray.sort, table.actor];
    expect(game.order(passer, cup, tray, table)).toEqual(['table', 'tray', 'cup', 'passer']);
    expect(game.sorter.explain(cup.actor, table.actor)).toMatch(/^"cup" is in front of "table" because .*"table"/);
  });

  test('counts as none while it is out of the sorter', () => {
    const game = new Game();
    const [table, passer] = [game.person('table', 50, 60), game.person('passer', 50, 50)];
    const cup = game.person('cup', 50, 40, { host: table.actor });
    for (const parent of [game.scene, game.sorter]) {
      parent.add(table.actor);
      expect(game.order(passer, cup).at(-1)).toBe(parent === game.sorter ? 'cup' : 'passer');
    }
  });

  test('a chain past the limit is cut and reported', () => {
    const game = new Game();
    const people = [];
    for (let i = 0; i < 5 * LIMITS.nesting; i++) people.push(game.person('a', 50, 50, { host: people.at(-1)?.actor }));
    for (const children of [[...game.sorter.children], game.sorter.children.toReversed()]) {
      game.sorter.clear().validate();
      game.sorter.add(...children);
      expect(game.sorter.validate().map(({ code }) => code)).toContain('host-cycle');
      expect(game.sorter.stats.actors).toBe(people.length);
    }
  });
});

describe('SortGroup', () => {
  function createCamp(options) {
    const game = new Game();
    const camp = game.add(new SortGroup(options), 50, 50);
    const people = [
      game.person('near', 50, 70, { parent: camp }),
      game.person('far', 50, 30, { parent: camp }),
      game.person('visitor', 50, 60),
    ];
    return { game, camp, people };
  }

  test('changes its order while it runs', () => {
    const { game, camp, people } = createCamp();
    const orders = { y: 'far near visitor', tree: 'near far visitor', merged: 'far visitor near' };
    for (const [order, expected] of Object.entries(orders)) {
      camp.order = order;
      expect(game.order(...people).join(' ')).toBe(expected);
    }
  });

  test('sorts as a block at its own position, plus sortOffset', () => {
    const { game, camp, people } = createCamp({ sortOffset: [0, -11] });
    expect(game.order(...people)).toEqual(['visitor', 'far', 'near']);
    camp.position.y += 2;
    expect(game.order(...people)).toEqual(['far', 'near', 'visitor']);
  });

  test.each(['y', 'tree', 'merged'])("passes its layer and z down through '%s' groups and folders", (order) => {
    const { game, camp, people } = createCamp({ order, zIndex: 1 });
    const [near, far, visitor] = people;
    const outer = game.add(new SortGroup({ order, zIndex: 1 }), 0, 0).add(new THREE.Group().add(camp));
    visitor.sort.zIndex = 1;
    expect(game.order(far, visitor)).toEqual(['visitor', 'far']);
    outer.sortLayer = -1;
    near.sort.sortLayer = 0;
    expect(game.order(near, visitor, far)).toEqual(['far', 'visitor', 'near']);
  });
});

test('an actor inside an actor is one of its parts', () => {
  const game = new Game();
  const [horse, passer] = [game.person('horse', 50, 50), game.person('passer', 50, 60)];
  const rider = game.person('rider', 50, 70, { parent: horse.root }, game.block(8, 8, RED));
  expect(game.order(passer, rider, horse)).toEqual(['horse', 'rider', 'passer']);
});

test("a SpriteMesh's own layer and z pass to its guests and to the sprites below it", () => {
  for (const level of [{ sortLayer: 1 }, { zIndex: 1 }]) {
    const game = new Game();
    const table = game.add(game.block(32, 32, RED, level), 50, 50);
    const cloth = game.block(8, 8, RED, { at: [-10, 0] });
    const fringe = game.block(2, 2, RED, { at: [0, -6] });
    table.add(cloth.add(fringe));
    const cup = game.person('cup', 58, 50, { host: table }, game.block(8, 8, RED));
    game.person('passer', 50, 60, {}, game.block(48, 48, RED));
    expect([game.pickAt(58, 46).object.id, game.pickAt(40, 48).object.id]).toEqual([cup.mesh.id, cloth.id]);
    cloth.zIndex = 1;
    expect(game.pickAt(40, 43).object.id).toBe(fringe.id);
  }
});

test('a host inside its own guest is no loop while it is a guest elsewhere', () => {
  const game = new Game();
  const wall = game.person('wall', 64, 40, { zIndex: 2 });
  const rider = game.person('rider', 64, 60);
  const horse = game.person('horse', 64, 60, { host: wall.actor, parent: rider.root });
  rider.sort.host = horse.actor;
  expect(game.order(rider, horse, wall)).toEqual(['wall', 'horse', 'rider']);
});

test('a guest of a hidden host still shows', () => {
  const game = new Game();
  const host = game.person('host', 50, 50);
  const guest = game.person('guest', 50, 50, { host: host.actor });
  host.actor.visible = false;
  expect(game.pickAt(50, 40).actor).toBe(guest.actor);
});

describe('explain', () => {
  test('takes a marker for its actor, and names the actor of a nameless part', () => {
    const game = new Game();
    const [tree, player] = [game.person('tree', 50, 50), game.person('player', 50, 60)];
    const reason = 'because it stands lower on the screen (sort value 60 against 50).';
    expect(game.sorter.explain(tree.sort, player.root)).toBe(`"player" is in front of "tree" ${reason}`);
    expect(game.sorter.explain(tree.mesh, player.mesh)).toBe(
      `A part of "player" is in front of a part of "tree" ${reason}`,
    );
    expect(game.sorter.explain(tree.actor, tree.sort)).toBe('"tree" and "tree" are one and the same.');
  });

  test('refuses a collider, which is not sorted', () => {
    const game = new Game();
    const [tree, player] = [game.person('tree', 50, 50), game.person('player', 50, 60)];
    const collider = Object.assign(game.block(8, 8, RED), { name: 'collider' });
    player.actor.add(collider);
    expect(() => game.sorter.explain(collider, tree.actor)).toThrow(/one that this sorter sorts.*collider/);
  });
});
