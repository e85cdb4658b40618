import * as THREE from 'three';
import * as lib from 'three-sprite-sort';
import { expect, test } from 'vitest';
import { FEATURES, RED, randomScene } from '../scenes/index.js';
import { depthOf, Game } from './common.js';

const REFERENCES = ['visualRoot', 'targetPrimitive', 'sortOrigin'];

/** An actor whose references are all assigned, with its SpriteSort first or last. */
function createActor(game, sortFirst) {
  const [mesh, feet] = [game.block(16, 32, RED), new THREE.Object3D().translateY(-2)];
  const root = new THREE.Group().add(mesh);
  const sort = new lib.SpriteSort({ visualRoot: root, targetPrimitive: mesh, sortOrigin: feet });
  return game.add(new THREE.Object3D().add(...(sortFirst ? [sort, root, feet] : [root, feet, sort])), 50, 50);
}

function createRoom(game, guestFirst) {
  const room = game.add(new THREE.Group(), 0, 0);
  const names = guestFirst ? ['guest', 'chair'] : ['chair', 'guest'];
  const { guest, chair } = Object.fromEntries(names.map((name) => [name, game.person(name, 50, 50, { parent: room })]));
  guest.sort.host = Object.assign(new lib.UsePoint(), { name: 'seat' });
  chair.root.add(guest.sort.host);
  return { room, guest, seat: guest.sort.host };
}

test.each([true, false])("a clone's references are its own, with the SpriteSort first: %s", (sortFirst) => {
  const game = new Game();
  const actor = createActor(game, sortFirst);
  game.update();
  for (const twin of [actor.clone(), actor.clone().clone(), new THREE.Object3D().copy(actor)]) {
    const sort = game.sortOf(twin);
    for (const name of REFERENCES) expect(twin.getObjectById(sort[name].id), name).toBe(sort[name]);
    expect(depthOf(sort.targetPrimitive)).toBe(0);
    game.add(twin, 54, 60);
    expect([game.pickAt(52, 40).actor, sort.getCurrentSortValue()]).toEqual([twin, 62]);
  }
});

test.each([true, false])('a cloned guest sits on the cloned seat, with the guest first: %s', (guestFirst) => {
  const game = new Game();
  const { room, guest, seat } = createRoom(game, guestFirst);
  const furnished = new THREE.Group().add(new THREE.Object3D());
  for (const twin of [room.clone(), game.sorter.clone(), game.scene.clone(), furnished.copy(room)]) {
    expect(twin.getObjectByName('seat').guests).toEqual([twin.getObjectByName('guest')]);
  }
  expect(seat.guests).toEqual([guest.actor]);
});

test.each([true, false])('a guest that is cloned alone keeps its seat, wherever it is added: %s', (guestFirst) => {
  const game = new Game();
  const { room, guest, seat } = createRoom(game, guestFirst);
  const other = game.add(new THREE.Group(), 0, 0);
  const twins = [guest.actor.clone(), guest.actor.clone()];
  const addBench = () => game.person('bench', 90, 90, { parent: other }).root.add(new lib.UsePoint());
  if (!guestFirst) addBench();
  other.add(twins[0]);
  if (guestFirst) addBench();
  room.add(twins[1]);
  expect(seat.guests).toEqual([guest.actor, ...twins]);
});

test("a cloned scene's helper shows the cloned sorter", () => {
  const { scene, sorter } = new Game();
  const twin = scene.add(new lib.SpriteSortHelper(sorter)).clone();
  expect(twin.children.at(-1).sorter).toBe(twin.children[1]);
});

test.each([1, 2, 3])('a clone of random scene %d gives the same picture', (seed) => {
  const world = randomScene(lib, seed, FEATURES);
  world.sorter.update(world.camera);
  const { picture } = Game.prototype;
  expect(picture.call(world, world.scene.clone().getObjectByProperty('isSpriteSorter', true))).toBe(
    picture.call(world),
  );
});
