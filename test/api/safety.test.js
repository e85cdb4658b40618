// Sorting never touches the game.
import * as THREE from 'three';
import * as lib from 'three-sprite-sort';
import { describe, expect, test } from 'vitest';
import { drawnPositionOf } from '../drawn.js';
import { RED, randomScene, solidTexture } from '../scenes/index.js';
import { depthOf, Game, reload } from './common.js';

const everyObject = (root) => root.getObjectsByProperty('isObject3D', true);
const positionOf = (object) => new THREE.Vector3().setFromMatrixPosition(object.matrixWorld);

/** An actor with a collider beside its visuals, which are a SpriteMesh and a mesh of the user's. */
function createPlayer(sorterOptions, rootType = lib.VisualRoot) {
  const game = new Game({ sorter: sorterOptions });
  const [body, hat] = [game.block(16, 32, RED), game.userMesh('transparent', solidTexture(8, 8, RED))];
  const collider = Object.assign(new THREE.Mesh(new THREE.BoxGeometry(8, 8, 1)), { name: 'collider' });
  const root = Object.assign(new rootType(), { name: 'VisualRoot' }).add(body, hat);
  const sort = new lib.SpriteSort();
  const actor = game.add(new THREE.Object3D().add(root, collider, sort), 50, 60);
  hat.renderOrder = 3;
  game.person('tree', 50, 50);
  return { game, actor, sort, root, body, hat, collider, visuals: [root, body, hat] };
}

const MODES = [{}, { depthScale: 0.01 }, { defaults: { sortingMode: 'render-order' } }];

test.each([1, 2, 3])('a sort changes nothing that three.js saves of random scene %d', (seed) => {
  const world = randomScene(lib, seed, ['parts', 'userMeshes', 'soft', 'scale', 'rotation', 'hosts', 'groups']);
  const state = () =>
    everyObject(world.scene).map(({ position, quaternion, scale, matrix, children }) =>
      [...position, ...quaternion, ...scale, ...matrix.elements, children.map(({ id }) => id)].join(),
    );
  for (const object of everyObject(world.scene)) object.updateMatrix();
  const before = [state(), JSON.stringify(world.scene)];
  for (const options of MODES) {
    Object.assign(world.sorter, options).update(world.camera);
    expect(state()).toEqual(before[0]);
  }
  Object.assign(world.sorter, { depthScale: 'auto', defaults: {} }).update(world.camera);
  expect(JSON.stringify(world.scene)).toBe(before[1]);
});

describe.each([
  ['a VisualRoot', lib.VisualRoot],
  ['a Group of that name', THREE.Group],
])('under %s', (_, rootType) => {
  test('only visuals are drawn at the offset, and no world matrix shows it', () => {
    const { game, actor, sort, body, hat, collider } = createPlayer({ depthScale: 0.01 }, rootType);
    game.update();
    expect(depthOf(body)).toBeCloseTo(sort.depthOffset, 9);
    for (const part of [body, hat]) expect(depthOf(part)).toBeCloseTo(0.6, 2);
    expect(depthOf(collider)).toBe(0);
    for (const object of everyObject(actor)) expect(positionOf(object).toArray()).toEqual([50, -60, 0]);

    const ray = new THREE.Raycaster(new THREE.Vector3(51, -60, 4), new THREE.Vector3(0, 0, -1));
    expect(ray.intersectObject(collider)[0].point.toArray()).toEqual([51, -60, 0.5]);
  });

  test('getWorldPosition, localToWorld and attach never see it', () => {
    const { game, visuals } = createPlayer({ depthScale: 0.01 }, rootType);
    for (const visual of visuals) {
      for (const read of ['getWorldPosition', 'localToWorld']) {
        game.update();
        expect(visual[read](new THREE.Vector3()).toArray()).toEqual([50, -60, 0]);
      }
      game.update();
      const held = new THREE.Object3D();
      visual.attach(held).remove(held);
      expect(held.position.toArray()).toEqual([-50, 60, 0]);
    }
    for (const visual of visuals.toReversed()) {
      game.update();
      game.scene.attach(visual);
      expect(visual.position.toArray()).toEqual([50, -60, 0]);
    }
  });

  test('a flipped, scaled and turned parent does not change it', () => {
    const { game, actor, sort, body, hat } = createPlayer({ depthScale: 0.01 }, rootType);
    sort.originMode = 'actor';
    actor.rotateZ(1).rotateY(Math.PI).scale.set(-2, 3, -5);
    game.update();
    for (const part of [body, hat]) {
      expect(drawnPositionOf(part).distanceTo(new THREE.Vector3(50, -60, 0.6))).toBeLessThan(0.01);
    }
  });

  test.each(['matrixAutoUpdate', 'matrixWorldAutoUpdate', 'nothing'])(
    '10,000 frames cause no drift with %s off',
    (off) => {
      const { game, actor, visuals } = createPlayer({}, rootType);
      game.scene.updateMatrixWorld();
      for (const object of everyObject(actor)) Object.assign(object, { [off]: false }).matrixWorld.clone();
      game.update();
      const before = visuals.map(drawnPositionOf);
      for (let frame = 0; frame < 10000; frame++) {
        game.sorter.invertSort = frame % 2 === 0;
        if (frame % 3 === 0) game.scene.updateMatrixWorld();
        game.update();
      }
      expect(visuals.map(drawnPositionOf)).toEqual(before);
      expect(before[2].z).toBeGreaterThan(0);
    },
  );

  const ENDINGS = {
    'disabling the sorter': ({ game }) => Object.assign(game.sorter, { enabled: false }),
    'disposing of the sorter': ({ game }) => game.sorter.dispose(),
    'disabling the actor': ({ game, sort }) => [sort.setSortingEnabled(false), game.update()],
    'removing the actor': ({ game, actor }) => [actor.removeFromParent(), game.update()],
  };

  test.each(Object.keys(ENDINGS))('%s puts everything back', (ending) => {
    for (const options of MODES) {
      const player = createPlayer(options, rootType);
      const { game, sort, actor, visuals } = player;
      const state = () => visuals.map((visual) => [depthOf(visual), visual.renderOrder]);
      game.update();
      const sorted = state();
      ENDINGS[ending](player);
      expect(state()).toEqual([0, 0, 3].map((renderOrder) => [0, renderOrder]));
      expect(sort.depthOffset).toBe(0);

      game.sorter.enabled = sort.enabled = true;
      game.sorter.add(actor).update(game.camera);
      expect(state()).toEqual(sorted);
    }
  });
});

test("no renderOrder of 'render-order' mode gets into a clone or a file", () => {
  const { game, actor, hat } = createPlayer({ defaults: { sortingMode: 'render-order' } });
  hat.renderOrder = 40;
  game.update();
  for (const twin of [actor.clone(), reload(actor), game.sorter.clone().children[0], reload(game.sorter).children[0]]) {
    expect(twin.children[0].children.map(({ renderOrder }) => renderOrder)).toEqual([0, 40]);
  }
  expect(hat.renderOrder).toBe(3);
});

test('what is outside the sorter is left alone', () => {
  const { game } = createPlayer();
  const outside = game.add(game.block(16, 32, RED), 50, 70, game.scene);
  game.scene.updateMatrixWorld();
  expect(game.pickAt(50, 65)).toBe(null);
  expect([depthOf(outside), outside.renderOrder]).toEqual([0, 0]);
});
