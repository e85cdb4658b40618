// The sorter skips whatever has not changed, so every kind of change has to get through to it.
import * as THREE from 'three';
import * as lib from 'three-sprite-sort';
import { describe, expect, test } from 'vitest';
import { BLUE, drawTexture, RED, solidTexture } from '../scenes/index.js';
import { depthOf, Game } from './common.js';

const sheet = drawTexture(32, 32, (x, y) => (x < 16 || y > 20 ? RED : null));

function createScene() {
  const game = new Game({ width: 64, height: 64 });
  const named = (name, object) => Object.assign(object, { name });
  const body = named('body', game.sprite({ map: sheet, frame: [0, 0, 16, 32], anchor: [0.25, 0] }));
  const hat = named('hat', game.block(12, 12, BLUE, { at: [0, -20] }));
  const { actor, root, sort } = game.person('player', 20, 44, {}, [body, hat]);
  const bare = game.add(named('bare', game.block(16, 16, BLUE)), 28, 40);
  const mesh = game.add(named('mesh', game.userMesh('masked', solidTexture(16, 16, RED))), 40, 42);
  const sprite = game.add(named('sprite', game.userMesh('sprite', solidTexture(8, 24, RED))), 46, 46);
  const seat = new lib.UsePoint();
  const chair = named('chair', game.block(16, 16, RED));
  game.person('host', 20, 62, {}, [chair, seat]);
  game.person('guest', 24, 60, { host: seat }, named('sitter', game.block(12, 12, RED)));
  const group = game.add(new lib.SortGroup().add(named('tent', game.block(24, 16, RED))), 34, 50);
  // References that a game takes once and keeps.
  const kept = { parts: root.children, actors: game.sorter.children, position: hat.position, layers: hat.layers };
  return { game, body, hat, actor, root, sort, bare, mesh, sprite, seat, chair, group, kept };
}

/** Where everything is, and what shows at a grid of pixels. */
function stateOf({ game }) {
  const matrices = [];
  const picks = [];
  game.update();
  game.sorter.traverse((each) =>
    matrices.push([...each.matrixWorld.elements, depthOf(each)].map((value) => Math.round(value * 1e6) + 0)),
  );
  for (let y = 1; y < 64; y += 3) for (let x = 1; x < 64; x += 3) picks.push(game.pickAt(x, y)?.object.name);
  return JSON.stringify([matrices, picks]);
}

/** Makes a change before the first sort, and in a scene that has long been still. Both must end the same. */
function expectToGetThrough(change, prepare = () => {}) {
  const [early, late] = [createScene(), createScene()];
  const kept = [prepare(early), prepare(late)];
  const before = stateOf(late);
  change(early, kept[0]);
  change(late, kept[1]);
  expect(stateOf(early)).not.toBe(before);
  expect(stateOf(late)).toBe(stateOf(early));
}

const OF_ANY_OBJECT = {
  'position.x': (object) => (object.position.x += 7),
  'position.y': (object) => (object.position.y -= 9),
  'position.z': (object) => (object.position.z -= 1),
  scale: (object) => (object.scale.x *= -2),
  rotation: (object) => (object.rotation.z = Math.PI),
  quaternion: (object) => object.quaternion.set(0, 0, 1, 0),
  pivot: (object) => (object.rotateZ(Math.PI).pivot = new THREE.Vector3(3, 3, 0)),
  visible: (object) => (object.visible = false),
  removal: (object) => object.removeFromParent(),
  'a new child': (object) => object.add(new lib.SpriteMesh({ frame: [0, 0, 9, 9] })),
  'a move after reading the world matrix': (object) =>
    object.translateX(7 * object.getWorldScale(new THREE.Vector3()).x),
  matrix(object) {
    object.updateMatrix();
    object.matrixAutoUpdate = false;
    object.matrix.elements[12] += 7;
  },
};

describe.each(['actor', 'root', 'hat', 'bare', 'mesh', 'group'])('a change to the %s gets through', (name) => {
  test.each(Object.keys(OF_ANY_OBJECT))('%s', (kind) => {
    // Bounds are measured once, so the origin must not depend on them.
    expectToGetThrough(
      (scene) => OF_ANY_OBJECT[kind](scene[name]),
      ({ game }) => (game.sorter.defaults.originMode = 'actor'),
    );
  });
});

const OTHERS = {
  frame: ({ body }) => (body.frame = [16, 0, 16, 32]),
  flipX: ({ body }) => (body.flipX = true),
  map: ({ bare }) => (bare.map = sheet),
  opacity: ({ body }) => (body.opacity = 0),
  pixelsPerUnit: ({ hat }) => (hat.pixelsPerUnit = 2),
  zIndex: ({ bare }) => (bare.zIndex = 1),
  sortLayer: ({ hat }) => (hat.sortLayer = -1),
  renderOrder: ({ hat }) => (hat.renderOrder = -1),
  'a seat’s renderOrder': ({ seat }) => (seat.renderOrder = -1),
  'a seat’s depth': ({ seat }) => (seat.position.z = -1),
  'a group’s zIndex': ({ group }) => (group.zIndex = -1),
  'new layers': ({ hat }) => (hat.layers = Object.assign(new THREE.Layers(), { mask: 2 })),
  'kept layers': ({ kept }) => kept.layers.set(1),
  'a kept position': ({ kept }) => kept.position.setX(9),
  'a kept list of parts': ({ kept }) => kept.parts.reverse(),
  'a kept list of actors': ({ kept }) => kept.actors.pop(),
  'a user’s geometry': ({ mesh }) => (mesh.geometry = new THREE.PlaneGeometry(30, 30).translate(0, 15, 0)),
  'a user’s vertices': ({ mesh }) => mesh.geometry.scale(2, 2, 1),
  'a user’s material': ({ mesh }) => (mesh.material = new THREE.MeshBasicMaterial({ visible: false })),
  'a user’s material’s visible': ({ mesh }) => (mesh.material.visible = false),
  'a Sprite’s center': ({ sprite }) => (sprite.center.x = 2),
  'a Sprite’s rotation': ({ sprite }) => (sprite.material.rotation = 1),
  'the sorter’s position': ({ game }) => (game.sorter.position.x = 5),
  maxDepth: ({ game }) => (game.sorter.maxDepth = 0),
  'the camera’s position': ({ game }) => (game.camera.position.x += 9),
  'the camera’s near plane': ({ game }) => (game.camera.position.z = 0.102),
};

test.each(Object.keys(OTHERS))('a change gets through: %s', (kind) => expectToGetThrough(OTHERS[kind]));

test.each([
  ['anchor', 'hat', (anchor) => anchor.set(1, 0)],
  ['sortOffset', 'sort', (offset) => offset.setY(20)],
  ['sortOffset', 'group', (offset) => offset.setY(20)],
])('a change in place to the %s of the %s gets through', (option, name, change) => {
  expectToGetThrough(
    (_, vector) => change(vector),
    (scene) => scene[name][option],
  );
});

test("a change in place to a vector among the sorter's defaults gets through", () => {
  expectToGetThrough(
    (_, offset) => offset.setY(-20),
    ({ game }) => Object.assign(game.sorter.defaults, { sortOffset: [0, 1] }).sortOffset,
  );
});
