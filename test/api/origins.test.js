// Where an actor's feet are, and when they are read.
import * as THREE from 'three';
import { SortOrigin, SpriteMesh, SpriteSort, VisualRoot } from 'three-sprite-sort';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { BLUE, drawTexture, RED, solidTexture } from '../scenes/index.js';
import { Game } from './common.js';

const padded = () => drawTexture(16, 32, (_, y) => (y < 26 ? RED : null));

/** At row 50: a centred body that ends at row 66 (60 without its padding), then a tail that ends at row 70. */
function createFigure(game, options) {
  const tail = game.block(4, 4, BLUE, { at: [0, 18], anchor: [0.5, 0.5] });
  const body = game.sprite({ map: padded(), anchor: [0.5, 0.5] });
  return { ...game.person('figure', 50, 50, options, [body, tail]), tail };
}

function addOrigin({ actor }, rows) {
  const origin = new SortOrigin().translateY(-rows);
  actor.add(origin);
  return origin;
}

describe('origin modes', () => {
  test.each([
    ['auto', 55, 70],
    ['explicit', 55, 70],
    ['actor', 50, 50],
    ['visual-bounds', 70, 70],
    ['target-bounds', 66, 66],
    ['opaque-bounds', 70, 70],
  ])('%s gives %d with a SortOrigin and %d without, plus sortOffset', (originMode, withOrigin, without) => {
    const game = new Game();
    const figure = createFigure(game, { originMode });
    expect(game.sortValue(figure)).toBe(without);
    addOrigin(figure, 5);
    expect(game.sortValue(figure)).toBe(withOrigin);
    figure.sort.setSortOffset(new THREE.Vector3(7, -3, 1));
    expect(game.sortValue(figure)).toBe(withOrigin + 3);
  });

  test.each(['SpriteMesh', 'masked', 'sprite'])("'opaque-bounds' ignores the padding of a %s", (kind) => {
    const game = new Game();
    const part = kind === 'SpriteMesh' ? game.sprite({ map: padded() }) : game.userMesh(kind, padded());
    const person = game.person('a', 50, 50, { originMode: 'opaque-bounds' }, part);
    expect(game.sortValue(person)).toBe(44);
    person.sort.originMode = 'visual-bounds';
    expect(game.sortValue(person)).toBe(50);
  });

  test("'auto' takes the anchor of a SpriteMesh that is anchored below its middle", () => {
    const game = new Game();
    const valueAt = (y) => game.sortValue(game.person('a', 50, 50, {}, game.block(16, 32, RED, { anchor: [0.5, y] })));
    expect([0, 0.25, 0.5, 1].map(valueAt)).toEqual([50, 50, 66, 82]);
  });

  test('boundsBaseAxis says which end is the base', () => {
    const game = new Game();
    const figure = createFigure(game, { boundsBaseAxis: [0, -1, 0] });
    expect(game.sortValue(figure)).toBe(34);
    figure.sort.boundsBaseAxis.set(0, 5, 0);
    expect(game.sortValue(figure)).toBe(70);
  });

  test('sortOffset is in world units, whatever the scale and turn of the actor', () => {
    const game = new Game();
    const person = game.person('a', 50, 50, { originMode: 'actor', sortOffset: [0, -4, 0] });
    person.actor.rotateZ(1).scale.set(-3, 2, 1);
    expect(game.sortValue(person)).toBe(54);
  });
});

describe('references', () => {
  test('are found', () => {
    const game = new Game();
    const figure = createFigure(game);
    const origin = addOrigin(figure, 5);
    game.update();
    expect(figure.sort.visualRoot).toBe(figure.root);
    expect(figure.sort.targetPrimitive).toBe(figure.mesh);
    expect(figure.sort.sortOrigin).toBe(origin);
  });

  test("a child named 'VisualRoot' serves as one, and with none every drawable is sorted", () => {
    const game = new Game();
    const [body, patch] = [game.block(8, 8, RED), game.block(8, 8, BLUE)];
    const named = Object.assign(new THREE.Group(), { name: 'VisualRoot' }).add(body);
    const sort = new SpriteSort();
    const actor = game.add(new THREE.Group().add(named, patch, sort), 50, 50);
    game.update();
    expect([sort.visualRoot, game.sorter.stats.parts]).toEqual([named, 1]);
    actor.add(body).remove(named);
    game.update();
    expect([sort.visualRoot, game.sorter.stats.parts]).toEqual([null, 2]);
  });

  test('can be assigned and cleared', () => {
    const game = new Game();
    const figure = createFigure(game, { originMode: 'target-bounds' });
    const { sort, actor } = figure;
    game.update();
    sort.targetPrimitive = figure.tail;
    expect(game.sortValue(figure)).toBe(70);

    const [feet, other] = [new THREE.Object3D().translateY(-9), new THREE.Group().add(game.block(8, 8, RED))];
    actor.add(feet, other);
    Object.assign(sort, { originMode: 'auto', targetPrimitive: null });
    sort.setSortOrigin(feet);
    expect(game.sortValue(figure)).toBe(59);
    sort.setSortOrigin(null);
    sort.setVisualRoot(other);
    expect(game.sortValue(figure)).toBe(50);
    sort.setVisualRoot(null);
    expect(game.sortValue(figure)).toBe(70);
  });
});

describe('bounds', () => {
  test.each(['auto', 'visual-bounds', 'target-bounds', 'opaque-bounds'])(
    "a jump, a bob or a new frame changes nothing in '%s'",
    (originMode) => {
      const game = new Game();
      const figure = createFigure(game, { originMode, updateMode: 'every-frame' });
      const before = game.sortValue(figure);
      figure.root.position.y = 20;
      figure.tail.position.y += 3;
      figure.mesh.frame = [0, 0, 8, 8];
      figure.root.add(game.block(2, 2, RED, { at: [0, 90] }));
      expect(game.sortValue(figure)).toBe(before);
    },
  );

  test.each(['updateBounds', 'setVisualRoot'])('%s() measures again', (call) => {
    const game = new Game();
    const figure = createFigure(game, { updateMode: 'once' });
    game.update();
    figure.root.position.y = 20;
    figure.sort[call](figure.root);
    expect(game.sortValue(figure)).toBe(50);
  });

  test('updateSortNow() sees bounds that have just been measured again', () => {
    const game = new Game();
    const { root, sort } = createFigure(game);
    game.update();
    root.position.y = 20;
    sort.updateBounds();
    sort.updateSortNow();
    expect(sort.getCurrentSortValue()).toBe(50);
  });

  test('leave out hidden parts, parts on another layer and nested actors', () => {
    const game = new Game();
    const figure = createFigure(game);
    const low = (options) => game.block(4, 4, RED, { at: [0, 40], ...options });
    const nested = new THREE.Object3D().add(new VisualRoot().add(low()), new SpriteSort());
    figure.root.add(Object.assign(low(), { visible: false }), low({ sortLayer: -1 }), nested);
    expect(game.sortValue(figure)).toBe(70);
  });

  test.each(['once', 'manual', 'when-moved'])("wait for a texture that is loading, in '%s' too", (updateMode) => {
    const game = new Game();
    const map = new THREE.DataTexture(null, 0, 0);
    const person = game.person('a', 50, 50, { updateMode }, new SpriteMesh({ map, anchor: [0.5, 0.5] }));
    expect(game.sortValue(person)).toBe(50);
    Object.assign(map, { image: solidTexture(16, 32, RED).image, needsUpdate: true });
    expect(game.sortValue(person)).toBe(66);
  });

  test('follow the scale of the actor', () => {
    const game = new Game();
    const figure = createFigure(game);
    figure.actor.scale.setScalar(0);
    expect(game.sortValue(figure)).toBe(50);
    figure.actor.scale.set(-2, 2, 1);
    expect(game.sortValue(figure)).toBe(90);
  });
});

describe('update modes', () => {
  /** The origin reads of each frame, in which the person takes one of the steps. */
  function readsOver(game, { actor }, steps, afterStep) {
    return steps.map((step) => {
      actor.position.y -= step;
      afterStep?.();
      game.update();
      return game.sorter.stats.originReads;
    });
  }

  test.each([
    ['once', [1, 0, 0, 0, 0], 50],
    ['manual', [1, 0, 0, 0, 0], 50],
    ['when-moved', [1, 0, 1, 0, 1], 53],
    ['every-frame', [1, 1, 1, 1, 1], 53],
  ])("'%s' reads %j, and again on updateSortNow() and on being added", (updateMode, reads, value) => {
    const game = new Game();
    const person = game.person('a', 50, 50, { updateMode });
    expect(readsOver(game, person, [0, 0, 1, 0, 2])).toEqual(reads);
    expect(person.sort.getCurrentSortValue()).toBe(value);

    person.actor.position.y = -70;
    person.sort.updateSortNow();
    expect(person.sort.getCurrentSortValue()).toBe(70);
    expect(game.sortValue(person)).toBe(70);

    game.add(person.actor, 50, 80);
    expect(game.sortValue(person)).toBe(80);
  });

  test('a stale origin still decides the order, and the picture follows the actor', () => {
    const game = new Game();
    const [a, b] = [game.person('a', 50, 50, { updateMode: 'manual' }), game.person('b', 50, 60)];
    game.update();
    game.place(a.actor, 50, 70);
    expect([game.pickAt(50, 55).actor, game.pickAt(50, 65).actor]).toEqual([b.actor, a.actor]);
    a.sort.updateMode = 'when-moved';
    expect(game.order(a, b)).toEqual(['b', 'a']);
  });

  test('small moves add up to movementThreshold', () => {
    const game = new Game();
    const person = game.person('a', 50, 50, { movementThreshold: 1 });
    expect(readsOver(game, person, [0, 0.4, 0.4, 0.4, 0.4, -0.8, -0.8])).toEqual([1, 0, 0, 1, 0, 0, 1]);
  });

  test('whenMovedTickInterval spaces the checks, and a move between two is not lost', () => {
    vi.useFakeTimers({ toFake: ['performance'] });
    onTestFinished(vi.useRealTimers);
    const game = new Game();
    const person = game.person('a', 50, 50, { whenMovedTickInterval: 0.25 });
    const reads = readsOver(game, person, [0, 1, 0, 0, 1, 1, 1, 0], () => vi.advanceTimersByTime(100));
    expect(reads).toEqual([1, 0, 0, 1, 0, 0, 1, 0]);
  });

  test("'when-moved' notices a move of an ancestor or of the origin, but not a pan", () => {
    const game = new Game();
    const folder = game.add(new THREE.Group(), 0, 0);
    const person = game.person('a', 50, 50, { parent: folder });
    const origin = addOrigin(person, 0);
    game.update();
    for (const [index, object] of [folder, origin, game.sorter].entries()) {
      object.position.y -= 1;
      expect(game.sortValue(person)).toBe(51 + index);
    }
    expect(readsOver(game, { actor: game.camera }, [5])).toEqual([0]);
  });

  test('among 500 actors only the movers are read', () => {
    const game = new Game();
    const people = Array.from({ length: 500 }, (_, i) => game.person('a', i % 100, i / 5));
    game.update();
    for (const { actor } of people.slice(0, 30)) actor.position.x++;
    game.update();
    expect(game.sorter.stats).toMatchObject({ actors: 500, parts: 500, originReads: 30 });
  });

  test('the calls are safe before the first sort and outside a sorter', () => {
    const game = new Game();
    const { sort } = game.person('a', 50, 50);
    for (const each of [sort, new SpriteSort()]) {
      each.updateBounds();
      each.updateSortNow();
      expect(each.getCurrentSortValue()).toBe(each === sort ? 50 : 0);
    }
    expect(new SpriteSort().depthOffset).toBe(0);
  });
});

test('updateBounds() and updateSortNow() together take in a part that was only just added', () => {
  const game = new Game();
  const player = game.person('player', 50, 50, { originMode: 'visual-bounds', updateMode: 'manual' });
  expect(game.sortValue(player)).toBe(50);
  player.root.add(game.block(8, 8, RED, { at: [0, 6] }));
  player.sort.updateBounds();
  player.sort.updateSortNow();
  expect(game.sortValue(player)).toBe(56);
});

test("an actor that was away while the sorter's default originMode changed is measured again", () => {
  const game = new Game();
  const player = game.person('player', 50, 50, {}, game.block(16, 32, RED, { anchor: [0.5, 0.25] }));
  expect(game.sortValue(player)).toBe(50);
  game.sorter.remove(player.actor).update(game.camera);
  game.sorter.defaults.originMode = 'visual-bounds';
  game.sorter.add(player.actor);
  expect(game.sortValue(player)).toBe(58);
});
