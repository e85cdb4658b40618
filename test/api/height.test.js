// Elevation and height, with no renderer. e2e/height.spec.js has the pictures.
import { Box3, Mesh, Raycaster, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { addCube, addDeck, addWalker, BLUE, CYAN, createRandom, RED, tileAt, YELLOW } from '../scenes/index.js';
import { Game, reload, warnings } from './common.js';

function bridge() {
  const game = new Game();
  const deck = addDeck(game, 64, 110, [128, 32], YELLOW, { name: 'deck', elevation: 30 });
  const on = addWalker(game, 60, 100, [16, 24], RED, { name: 'on', elevation: 30, shadow: CYAN });
  const below = addWalker(game, 30, 100, [16, 40], BLUE, { name: 'below' });
  game.update();
  return { game, deck, on, below };
}

test('elevation lifts the picture, and leaves the actor, its collider and its sort value on the ground', () => {
  const game = new Game();
  const person = game.person('bird', 50, 100, { elevation: 40 });
  const collider = new Mesh();
  person.actor.add(collider);
  expect(game.sortValue(person)).toBe(100);
  expect(collider.getWorldPosition(new Vector3()).toArray()).toEqual([50, -100, 0]);
  expect(new Box3().setFromObject(person.mesh).min.y).toBe(-100);
  expect([game.pickAt(50, 50)?.actor, game.pickAt(50, 90)]).toEqual([person.actor, null]);

  const raycaster = new Raycaster();
  const hitsAt = (y) => {
    raycaster.setFromCamera(game.ndcAt(50, y), game.camera);
    return raycaster.intersectObject(person.mesh).length;
  };
  expect([hitsAt(50), hitsAt(90)]).toEqual([1, 0]);
  expect(warnings).toEqual([]);
});

test('an actor that is lifted into the view is drawn, static or not', () => {
  const game = new Game();
  for (let i = 0; i < 1100; i++) game.person('far', 500 + i, 50).actor.static = true;
  const birds = [40, 80].map((x) => game.person('bird', x, 600));
  birds[0].actor.static = true;
  game.update();
  for (const { sort } of birds) sort.elevation = 550;
  expect([40, 80].map((x) => game.pickAt(x, 40)?.actor)).toEqual(birds.map(({ actor }) => actor));
});

test('explain says who stands on the deck, who is under it and where a shadow lies', () => {
  const { game, deck, on, below } = bridge();
  const { sorter } = game;
  expect(sorter.explain(deck, on)).toBe('"on" is in front of "deck" because it stands on "deck" or higher.');
  expect(sorter.explain(deck, below)).toMatch(/^"deck" is in front of "below" because "below" stands behind its front/);
  expect(sorter.explain(deck, on.getObjectByName('shadow'))).toMatch(/^"shadow" is in front .* lies on "deck"/);
});

test('getOccluders finds the deck over who is under it, and not over who is on it', () => {
  const { game, deck, on, below } = bridge();
  expect([game.sorter.getOccluders(below), game.sorter.getOccluders(on)]).toEqual([[deck], []]);
});

test('a bridge is saved and loaded', () => {
  const { game } = bridge();
  const sorter = reload(game.sorter);
  const names = [
    [30, 70],
    [60, 60],
    [50, 71],
  ].map((point) => sorter.pick(game.ndcAt(...point), game.camera).object.name);
  expect(names).toEqual(['deck', 'on', 'shadow']);
});

test('levels that differ only by rounding are the same', () => {
  const game = new Game();
  game.actor(64, 110, game.block(128, 32, YELLOW), { elevation: 0.1, height: 0.2 });
  addWalker(game, 60, 100, [16, 24], RED, { elevation: 0.3 });
  expect(game.pickAt(60, 95).object.name).toBe('walker');
});

test('a walker who crosses the borders of cubes in small steps is never covered', () => {
  const game = new Game();
  for (let tile = 0; tile < 16; tile++) {
    const [x, y] = tileAt(tile % 4, tile >> 2);
    addCube(game, 64 + x, 60 + y, YELLOW);
  }
  const walker = addWalker(game, 0, 0, [8, 16], RED, { elevation: 16, shadow: CYAN });
  for (let step = 0; step < 400; step++) {
    game.place(walker, 44 + step / 10, 74 + step / 16);
    game.update();
    expect(game.sorter.getOccluders(walker), `step ${step}`).toEqual([]);
  }
});

test('a walker who passes through a wall changes sides once', () => {
  const game = new Game();
  const footprint = [game.offset(-40, 20), game.offset(40, -20)];
  const wall = game.actor(64, 80, game.block(80, 100, YELLOW, { at: [0, 30] }), { footprint });
  const walker = addWalker(game, 0, 0, [24, 16], RED);
  const sides = Array.from({ length: 200 }, (_, step) => {
    game.place(walker, 50 + step / 20, 80 + step / 16);
    game.update();
    return game.sorter.getOccluders(walker).includes(wall);
  });
  expect(sides.filter((isBehind, step) => isBehind !== sides[step - 1])).toEqual([true, false]);
});

test('where the rules form a ring, two ordinary actors give way, the same in every frame and after any history', () => {
  const random = createRandom(1);
  const orders = new Set();
  for (let run = 0; run < 6; run++) {
    const game = new Game();
    const footprint = [game.offset(-40, -40), game.offset(40, 40)];
    const makers = {
      wall: () => game.actor(64, 64, game.block(80, 120, YELLOW, { at: [0, 50] }), { name: 'wall', footprint }),
      before: () => addWalker(game, 56, 60, [24, 30], RED, { name: 'before' }),
      behind: () => addWalker(game, 72, 68, [24, 30], BLUE, { name: 'behind' }),
    };
    for (const make of random.shuffled(Object.values(makers))) {
      make();
      game.update();
    }
    orders.add(
      [
        [64, 50],
        [80, 50],
      ]
        .map((point) => game.pickAt(...point).actor.name)
        .join(),
    );
  }
  expect([...orders]).toEqual(['before,wall']);
});

test('solids that stand still are ordered afresh when one is raised, reshaped, hidden or comes into view', () => {
  const game = new Game();
  const [a, b] = ['a', 'b'].map((name, index) => addCube(game, 64, 60 + 8 * index, YELLOW, { name }));
  const topAt = (x, y) => game.pickAt(x, y).actor.name;
  expect(topAt(64, 50)).toBe('b');
  Object.assign(game.sortOf(a), { footprint: [game.offset(-16, 30), game.offset(16, 30)] });
  expect(topAt(64, 50)).toBe('a');
  game.sortOf(b).elevation = 16;
  expect(topAt(64, 45)).toBe('b');
  b.visible = false;
  expect(topAt(64, 45)).toBe('a');
  b.visible = true;
  expect(topAt(64, 45)).toBe('b');
});
