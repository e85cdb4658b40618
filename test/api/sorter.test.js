// The sorter's own options and calls, and the per-actor overrides of them.
import * as THREE from 'three';
import { SortGroup, SpriteSortHelper } from 'three-sprite-sort';
import { describe, expect, test } from 'vitest';
import { drawnPositionOf } from '../drawn.js';
import { BLUE, drawTexture, RED, solidTexture } from '../scenes/index.js';
import { depthOf, Game, warnings } from './common.js';

const STEP = 1000 / 2 ** 22;

function createPair(options, optionsOfA) {
  const game = new Game(options);
  return { game, sorter: game.sorter, a: game.person('a', 54, 50, optionsOfA), b: game.person('b', 50, 60) };
}

describe('the order', () => {
  test.each([{}, { roll: 90 }, { roll: 200 }, { plane: 'xz' }, { plane: 'xz', tilt: 45 }, { corner: [3e6, 2e6] }])(
    'runs down the screen with the camera %j',
    (camera) => {
      const { game, a, b } = createPair(camera);
      expect(game.pickAt(52, 40).actor).toBe(b.actor);
      game.place(a.actor, 54, 61);
      expect(game.pickAt(52, 40).actor).toBe(a.actor);
      expect(warnings).toEqual([]);
    },
  );

  test("follows sortAxis, whose length counts in the value, and ignores an actor's own depth", () => {
    const { game, a, b } = createPair({ sorter: { sortAxis: [2, 0, 0] } });
    b.actor.position.z = 1;
    expect(game.order(a, b)).toEqual(['b', 'a']);
    expect(a.sort.getCurrentSortValue()).toBe(108);
  });

  test('invertSort negates the value, but ties, parts and layers keep their order', () => {
    const { game, a, b } = createPair({ sorter: { invertSort: true } });
    const [tied, above] = [game.person('tied', 50, 60), game.person('above', 50, 90, { sortLayer: 1 })];
    const hat = { actor: { name: 'hat' }, mesh: game.block(4, 4, BLUE) };
    b.root.add(hat.mesh);
    expect(game.order(above, a, tied, hat, b)).toEqual(['b', 'hat', 'tied', 'a', 'above']);
    expect(a.sort.getCurrentSortValue()).toBe(-50);
    b.sort.invertSort = false;
    expect(game.sortValue(b)).toBe(60);
  });

  test('ties follow the children array, even when it is reordered with no event', () => {
    const { game, sorter, a, b } = createPair();
    game.place(a.actor, 54, 60);
    expect(game.order(b, a)).toEqual(['a', 'b']);
    sorter.children.reverse();
    expect(game.order(a, b)).toEqual(['b', 'a']);
  });

  test('parts go by renderOrder, then their own depth, then tree order, and nobody comes between them', () => {
    const { game, a, b } = createPair();
    const [cape, sword, hat] = ['cape', 'sword', 'hat'].map((name) => ({
      actor: { name },
      mesh: game.block(4, 4, RED),
    }));
    a.root.add(Object.assign(cape.mesh.translateZ(2), { renderOrder: -1 }), sword.mesh.translateZ(-0.1), hat.mesh);
    expect(game.order(b, hat, a, sword, cape)).toEqual(['cape', 'sword', 'a', 'hat', 'b']);
  });

  test('a layer outranks zIndex, which outranks the value', () => {
    const { game, a, b } = createPair({}, { zIndex: 1 });
    expect(game.order(a, b)).toEqual(['b', 'a']);
    Object.assign(b.sort, { sortLayer: 1, zIndex: -100 });
    expect(game.order(b, a)).toEqual(['a', 'b']);
    b.mesh.sortLayer = -1;
    expect(game.order(a, b)).toEqual(['b', 'a']);
  });

  test('a bare Mesh, Sprite or Group sorts with the defaults', () => {
    const game = new Game();
    const map = solidTexture(16, 32, RED);
    const bare = [game.userMesh('masked', map), game.userMesh('sprite', map), game.block(16, 32, RED)];
    bare.push(new THREE.Group().add(game.userMesh('transparent', map), game.userMesh('opaque', map)));
    for (const [index, object] of bare.entries()) game.add(object, 50, 60 - index);
    for (const object of bare) {
      expect(game.pickAt(50, 40).actor).toBe(object);
      object.visible = false;
    }
  });
});

describe('depth', () => {
  test('a numeric depthScale gives value * depthScale, plus a few steps', () => {
    const { game, sorter, a, b } = createPair({ sorter: { depthScale: 0.01 } });
    for (const scale of [0.01, -0.01]) {
      sorter.depthScale = scale;
      expect(game.order(a, b)).toEqual(scale > 0 ? ['a', 'b'] : ['b', 'a']);
      for (const { sort, mesh } of [a, b]) {
        expect(Math.abs(sort.depthOffset - sort.getCurrentSortValue() * scale)).toBeLessThan(3 * STEP);
        expect(depthOf(mesh)).toBeCloseTo(sort.depthOffset, 9);
      }
    }
  });

  test('an actor can have its own depthScale and cameraDepthAxis', () => {
    const { game, a, b } = createPair({ sorter: { depthScale: 0.01 } }, { depthScale: 0.02 });
    expect(game.order(a, b)).toEqual(['b', 'a']);
    expect(depthOf(a.mesh)).toBeCloseTo(1, 2);
    a.sort.cameraDepthAxis = [0, 0, 2];
    game.update();
    expect(a.sort.depthOffset).toBeCloseTo(1, 2);
    expect(depthOf(a.mesh)).toBeCloseTo(2, 2);
  });

  test('a numeric depthScale still breaks ties and keeps layers', () => {
    const { game, a, b } = createPair({ sorter: { depthScale: 0.01 } }, { sortLayer: 1 });
    expect(game.order(a, game.person('tied', 50, 60), b)).toEqual(['b', 'tied', 'a']);
  });

  test("'auto' takes a step an actor, just in front of their plane, however large the world", () => {
    const { game, sorter, a, b } = createPair({ corner: [0, 5e6] });
    game.update();
    expect([a, b].map(({ sort }) => Math.round(sort.depthOffset / STEP))).toEqual([1, 2]);
    expect(sorter.stats.steps).toBe(2);
    expect(sorter.stats.depthUsed + sorter.stats.depthLeft).toBeCloseTo(4.9, 2);
  });

  test("'auto' stays within maxDepth and behind the near plane, and the order holds", () => {
    for (const options of [{ sorter: { maxDepth: 0.01 } }, { distance: 0.11 }]) {
      const game = new Game(options);
      const people = Array.from({ length: 200 }, (_, i) => game.person('a', 50, 70 - i / 10));
      expect(game.pickAt(50, 45).actor).toBe(people[0].actor);
      const depths = people.map(({ mesh }) => depthOf(mesh));
      expect(Math.max(...depths)).toBeLessThanOrEqual(0.01);
      expect(Math.min(...depths)).toBeGreaterThan(0);
    }
  });

  test('cameraDepthAxis and sortAxis serve an XZ world', () => {
    const { game, a, b } = createPair({ plane: 'xz', sorter: { sortAxis: [0, 0, 1], cameraDepthAxis: [0, 1, 0] } });
    game.update();
    const [low, high] = [a, b].map(({ mesh }) => drawnPositionOf(mesh));
    expect(high.y).toBeGreaterThan(low.y);
    expect([low.x, low.z]).toEqual([a.actor.position.x, a.actor.position.z]);
    expect(game.sorter.validate()).toEqual([]);
  });
});

describe("'render-order'", () => {
  test('sets renderOrder, and only that of an assigned targetPrimitive', () => {
    const { game, a, b } = createPair({ sorter: { defaults: { sortingMode: 'render-order' } } });
    const hat = Object.assign(game.block(4, 4, BLUE), { renderOrder: 7 });
    a.root.add(hat);
    game.update();
    expect([a.mesh, hat, b.mesh].map(({ renderOrder }) => renderOrder)).toEqual([1, 2, 3]);
    expect([a.sort.depthOffset, b.sort.depthOffset]).toEqual([0, 0]);
    a.sort.targetPrimitive = a.mesh;
    game.update();
    expect([a.mesh.renderOrder, hat.renderOrder]).toEqual([1, 7]);
  });

  test('mixes with depth-offset actors', () => {
    const { game, a, b } = createPair({}, { sortingMode: 'render-order' });
    expect(game.order(b, a, game.person('c', 50, 40))).toEqual(['c', 'a', 'b']);
    expect(b.mesh.renderOrder).toBe(0);
  });
});

describe('defaults', () => {
  test('serve every actor that does not set the option, and can change', () => {
    const { game, sorter, a, b } = createPair({ sorter: { defaults: { zIndex: 1 } } }, { zIndex: 2 });
    expect(game.order(a, b)).toEqual(['b', 'a']);
    expect(b.sort.zIndex).toBe(1);
    sorter.defaults.zIndex = 3;
    expect(game.order(b, a)).toEqual(['a', 'b']);
    delete sorter.defaults.zIndex;
    expect(game.order(a, b)).toEqual(['b', 'a']);
    sorter.defaults = Object.assign(Object.create(null), { zIndex: 3 });
    expect(game.order(b, a)).toEqual(['a', 'b']);
  });

  test('give way to an option that is set to the built-in default, but not to one that was only read', () => {
    const { game, a, b } = createPair({ sorter: { defaults: { sortOffset: [0, -5] } } }, { sortOffset: [0, 0] });
    void b.sort.sortOffset;
    expect([game.sortValue(a), game.sortValue(b)]).toEqual([50, 65]);
  });

  test('reach bare actors', () => {
    const game = new Game({ sorter: { defaults: { invertSort: true } } });
    const [upper] = [50, 60].map((y) => game.add(game.block(16, 32, RED), 50, y));
    expect(game.pickAt(50, 40).actor).toBe(upper);
  });
});

describe('pick', () => {
  test('returns the actor and the part at the topmost visible pixel, or null', () => {
    const { game, a, b } = createPair();
    b.mesh.map = drawTexture(16, 32, (x) => (x < 12 ? RED : null));
    expect(game.pickAt(52, 40)).toEqual({ actor: b.actor, object: b.mesh });
    expect(game.pickAt(56, 40)).toEqual({ actor: a.actor, object: a.mesh });
    expect(game.pickAt(56, 55)).toBe(null);
    b.mesh.flipX = true;
    expect(game.pickAt(56, 40).actor).toBe(b.actor);
    b.mesh.layers.set(1);
    expect(game.pickAt(56, 40).actor).toBe(a.actor);
  });

  test('takes an array, and refuses what is no point or no camera', () => {
    const { game, sorter, b } = createPair();
    expect(sorter.pick(game.ndcAt(52, 40).toArray(), game.camera).actor).toBe(b.actor);
    expect(() => sorter.pick([NaN, 0], game.camera)).toThrow('ndc must be');
    expect(() => sorter.pick([0, 0])).toThrow('camera must be a Camera, but got undefined');
    expect(() => sorter.update()).toThrow('camera must be a Camera');
  });
});

describe('explain', () => {
  test.each([
    [{}, '"b" is in front of "a" because it stands lower on the screen (sort value 60 against 50).'],
    [{ sortLayer: 2 }, '"a" is in front of "b" because its sortLayer is higher: 2 against 0.'],
    [{ zIndex: 3 }, '"a" is in front of "b" because its zIndex is higher: 3 against 0.'],
    [{ sortOffset: [0, -10] }, /^"b" is in front of "a" because it comes later in tree order.* 60 against 60\.$/],
  ])('names the rule and the numbers for %j', (options, sentence) => {
    const { sorter, a, b } = createPair({}, options);
    expect(sorter.explain(a.actor, b.actor)).toMatch(sentence);
    expect(sorter.explain(b.sort, a.sort).replace(/"SpriteSort \d+"/g, '')).toMatch(/ is in front of /);
  });

  test('takes pick results and groups, and refuses a stranger', () => {
    const { game, sorter, a, b } = createPair();
    const batch = Object.assign(game.batch({ map: solidTexture(8, 8, RED) }), { name: 'tiles' });
    batch.addSprite({ x: 100, y: -70 });
    expect(sorter.explain(a.actor, game.pickAt(100, 66))).toMatch(
      /^"tiles" sprite 0 is in front of "a".* 70 against 50/,
    );
    const camp = Object.assign(game.add(new SortGroup(), 0, 10), { name: 'camp' }).attach(b.actor);
    expect(sorter.explain(a.actor, b.actor)).toContain('50 against 10 (that of "camp")');
    expect(sorter.explain(camp, a.actor)).toMatch(/^"a" is in front of "camp"/);
    expect(() => sorter.explain(a.actor, game.camera)).toThrow('one that this sorter sorts');
  });
});

test('with autoUpdate off, only update() changes the order', () => {
  const { game, sorter, a, b } = createPair({ sorter: { autoUpdate: false } });
  game.update();
  game.place(a.actor, 54, 61);
  expect(game.pickAt(52, 40).actor).toBe(b.actor);
  sorter.update(game.camera);
  expect(game.pickAt(52, 40).actor).toBe(a.actor);
});

test('a helper follows its sorter until it is disposed', () => {
  const { sorter } = new Game();
  const helper = new SpriteSortHelper(sorter);
  expect(helper.clone().sorter).toBe(sorter);
  helper.dispose();
  expect(helper.sorter).toBe(null);
});
