// SpriteMesh as an ordinary three.js mesh.
import * as THREE from 'three';
import { SpriteMesh } from 'three-sprite-sort';
import { describe, expect, test, vi } from 'vitest';
import { BLUE, drawTexture, RED, solidTexture } from '../scenes/index.js';
import { Game, plain, reload } from './common.js';

const extentOf = (mesh) => {
  const { min, max } = new THREE.Box3().setFromObject(mesh);
  return [min.x, min.y, max.x, max.y];
};

const hitsAt = (object, x, y) =>
  new THREE.Raycaster(new THREE.Vector3(x, y, 9), new THREE.Vector3(0, 0, -1)).intersectObject(object);

test('its quad follows the frame, anchor, pixelsPerUnit and flips', () => {
  const mesh = new SpriteMesh({ map: solidTexture(16, 32, RED) });
  for (const [change, extent] of [
    [{}, [-8, 0, 8, 32]],
    [{ frame: [8, 0, 8, 16] }, [-4, 0, 4, 16]],
    [{ anchor: [0.25, 1] }, [-2, -16, 6, 0]],
    [{ pixelsPerUnit: 2 }, [-1, -8, 3, 0]],
    [{ flipX: true, flipY: true }, [-3, 0, 1, 8]],
  ]) {
    expect(extentOf(Object.assign(mesh, change))).toEqual(extent);
  }
});

test('it takes its size when its texture has loaded', () => {
  const map = new THREE.Texture();
  const mesh = new SpriteMesh({ map });
  expect(hitsAt(mesh, 0, 0.5)).toEqual([]);
  Object.assign(map, { image: solidTexture(16, 32, RED).image, needsUpdate: true });
  expect(hitsAt(mesh, 0, 30)).toHaveLength(1);
  expect(extentOf(mesh)).toEqual([-8, 0, 8, 32]);
});

test.each([true, false])('rays respect alpha, frames and flips, with flipY %s', (flipY) => {
  const map = drawTexture(8, 8, (x, y) => (x >= 6 && y < 2 ? RED : x >= 6 && y >= 6 ? [RED, 0.25] : null), { flipY });
  const mesh = new SpriteMesh({ map, frame: [4, 0, 4, 8] });
  const corners = () => [7, 1].flatMap((y) => [-1, 1].map((x) => hitsAt(mesh, x, y).length));
  expect(corners()).toEqual([0, 1, 0, 1]);
  expect(hitsAt(mesh, 1, 7)[0]).toMatchObject({ object: mesh, distance: 9 });
  Object.assign(mesh, { flipX: true, alphaMode: 'masked' });
  expect(corners()).toEqual([1, 0, 0, 0]);
});

test('rays meet sorted sprites in the order that they are drawn', () => {
  const game = new Game();
  const people = [60, 50, 55].map((y) => game.person('a', 50, y));
  game.update();
  expect(hitsAt(game.sorter, 50, -40).map(({ object }) => object)).toEqual([0, 2, 1].map((i) => people[i].mesh));
});

test("'auto' is masked only where that gives the same picture", () => {
  const map = drawTexture(8, 4, (x) => (x < 2 ? null : [RED, x < 4 ? 1 : 0.5]));
  const isMasked = (options) => !new SpriteMesh({ map, frame: [0, 0, 4, 4], ...options }).material.transparent;
  expect([{}, { alphaMode: 'masked', frame: null }].map(isMasked)).toEqual([true, true]);
  const linear = Object.assign(map.clone(), { magFilter: THREE.LinearFilter });
  const shifted = Object.assign(map.clone(), { offset: new THREE.Vector2(0.5, 0) });
  const soft = [{ frame: null }, { opacity: 0.5 }, { alphaMode: 'blended' }, { map: linear }, { map: shifted }];
  expect(soft.map(isMasked)).toEqual(soft.map(() => false));
});

describe('its built-in material', () => {
  test('passes on a map, colour or opacity that is set on it', () => {
    const mesh = new SpriteMesh();
    const map = solidTexture(4, 4, RED);
    Object.assign(mesh.material, { map, opacity: 0.5, color: new THREE.Color(BLUE) });
    for (const each of [mesh.clone(), reload(mesh), mesh]) {
      expect([each.map.uuid, each.opacity, plain(each.color)]).toEqual([map.uuid, 0.5, BLUE]);
    }
  });

  test('keeps other edits through clone(), a file and a change of lit', () => {
    const mesh = new SpriteMesh({ lit: true });
    mesh.material.blending = THREE.AdditiveBlending;
    mesh.material.emissive.set(RED);
    for (const each of [mesh.clone(), reload(mesh), mesh]) {
      each.opacity = 0.5;
      expect(each.material).toMatchObject({ blending: THREE.AdditiveBlending, opacity: 0.5, emissive: { r: 1 } });
      each.lit = false;
      expect(each.material).toMatchObject({ blending: THREE.AdditiveBlending, isMeshBasicMaterial: true });
    }
  });
});

test("with the user's material it still sorts, and shares that material with its clones", () => {
  const game = new Game();
  const material = new THREE.MeshStandardMaterial({ map: solidTexture(16, 32, RED), alphaTest: 0.5 });
  const [a, b] = [
    game.person('a', 50, 60, {}, Object.assign(new SpriteMesh(), { material })),
    game.person('b', 50, 50),
  ];
  expect(game.order(a, b)).toEqual(['b', 'a']);
  expect(game.pickAt(57, 30).object).toBe(a.mesh);
  expect(a.mesh.clone().material).toBe(material);
  expect(reload(a.mesh).material).toMatchObject({ type: 'MeshStandardMaterial', uuid: material.uuid });
});

test("dispose() frees what it made, and nothing of the user's", () => {
  const mesh = new SpriteMesh({ map: solidTexture(4, 4, RED) });
  const made = [mesh.geometry, mesh.material];
  Object.assign(mesh, { geometry: new THREE.PlaneGeometry(), material: new THREE.MeshBasicMaterial() });
  const spies = [...made, mesh.map, mesh.geometry, mesh.material].map((each) => vi.spyOn(each, 'dispose'));
  mesh.dispose();
  expect(spies.map(({ mock }) => mock.calls.length)).toEqual([1, 1, 0, 0, 0]);
});
