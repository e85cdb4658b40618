import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import * as THREE from 'three';
import * as lib from 'three-sprite-sort';
import { describe, expect, test } from 'vitest';
import { FEATURES, RED, randomScene, solidTexture } from '../scenes/index.js';
import { Game, plain, reload } from './common.js';

const VERSION_1 = readFileSync(new URL('../fixtures/version-1.json', import.meta.url), 'utf8');
const load = (json) => new lib.SpriteSortLoader().parse(json);
const sorterIn = (scene) => scene.getObjectByProperty('isSpriteSorter', true);
const entriesIn = (entry) => [entry, ...(entry.children ?? []).flatMap(entriesIn)];

test.each([1, 2, 3, 4])('random scene %d comes back with the same picture', (seed) => {
  const world = randomScene(lib, seed, FEATURES);
  world.sorter.update(world.camera);
  const { picture } = Game.prototype;
  const loaded = reload(world.scene);
  expect(picture.call(world, sorterIn(loaded))).toBe(picture.call(world));
});

describe('the version 1 file', () => {
  test('loads with its options, references and order', () => {
    const scene = load(JSON.parse(VERSION_1));
    const game = Object.assign(new Game(), { sorter: sorterIn(scene) });
    const find = (name) => scene.getObjectByName(name);
    const player = game.sortOf(find('player'));
    expect(plain(game.sorter.defaults)).toEqual({ updateMode: 'every-frame' });
    expect([player.host, player.sortOrigin]).toEqual([find('seat'), find('feet')]);
    expect(plain(player.silhouette)).toEqual({ color: 0x00ffff, opacity: 0.5 });
    expect(plain(game.sortOf(find('wall')).footprint).flat()).toEqual([-8, 4, 0, 8, -4, 0]);
    expect(find('tent')).toMatchObject({ frame: [0, 0, 2, 4], flipX: true, opacity: 0.75, pixelsPerUnit: 0.25 });
    expect(find('camp')).toMatchObject({ order: 'tree', zIndex: 1 });
    expect(find('helper').sorter).toBe(game.sorter);
    expect(find('tiles').count).toBe(2);
    expect(plain(find('tiles').getSpriteAt(2))).toMatchObject({ x: 100, y: -70, color: RED, elevation: 2 });

    const columns = [50, 50, 50, 100, 100, 20, 20];
    const names = [40, 50, 58, 50, 60, 20, 110].map((y, i) => game.pickAt(columns[i], y).object.name);
    expect(names).toEqual(['body', 'body', 'backrest', 'tree', 'tiles', 'tent', 'bricks']);
    expect(game.sorter.validate()).toEqual([]);
  });

  test('is saved again as it was', () => {
    const options = ({ object }) => entriesIn(object).map(({ type, uuid, spriteSort }) => [type, uuid, spriteSort]);
    const file = JSON.parse(VERSION_1);
    expect(options(load(file).toJSON())).toEqual(options(file));
    expect(file).toEqual(JSON.parse(VERSION_1));
  });
});

test('a file holds no built-in geometry or material, and each texture once', () => {
  const game = new Game();
  const map = solidTexture(4, 4, RED);
  void game.person('a', 50, 50, {}, game.sprite({ map })).mesh.material;
  game.batch({ map }).addSprite({ map });
  const { geometries, materials, textures } = game.sorter.toJSON();
  expect([geometries, materials, textures.length]).toEqual([undefined, undefined, 1]);
});

test("an option that overrides the sorter's default with the built-in one is kept", () => {
  const game = new Game({ sorter: { defaults: { updateMode: 'once', movementThreshold: Infinity } } });
  game.person('a', 50, 50, { updateMode: 'when-moved' });
  const sort = game.sortOf(reload(game.sorter).children[0]);
  expect(sort).toMatchObject({ updateMode: 'when-moved', movementThreshold: Infinity });
});

test('a guest that is saved alone has no host, and a subclass comes back as its base', () => {
  class Tree extends lib.SpriteMesh {
    type = 'Tree';
  }
  const game = new Game();
  const { actor } = game.person('a', 50, 50, { host: game.person('b', 0, 0).actor }, new Tree({ flipX: true }));
  const twin = reload(actor);
  expect(game.sortOf(twin).host).toBe(null);
  expect(game.visualRootOf(twin).children).toMatchObject([{ type: 'SpriteMesh', flipX: true }]);
});

test('a scene that was saved while a texture was loading still loads', async () => {
  const game = new Game();
  game.person('a', 50, 50, {}, game.sprite({ map: new THREE.Texture(), frame: [0, 0, 4, 4] }));
  const sorter = await new lib.SpriteSortLoader().parseAsync(game.sorter.toJSON());
  expect(sorter.getObjectByProperty('isSpriteMesh', true).map.image).toBe(null);
});

describe('a damaged file', () => {
  const named = (file, name) => entriesIn(file.object).find((entry) => entry.name === name);
  const change = (name, changes) => (file) => Object.assign(named(file, name), changes);
  const option = (name, changes) => (file) => Object.assign(named(file, name).spriteSort, changes);

  test.each([
    [option('tent', { version: 2 }), /"tent" has format version 2, not 1.*update three-sprite-sort/],
    [change('tent', { spriteSort: undefined }), /"tent" has format version undefined.*damaged/],
    [change('tent', { type: 'SpriteMush' }), /"tent" has an unknown type/],
    [change('tree', { type: 'Mush' }), /"tree" has an unknown type/],
    [change('tree', { geometry: 'lost' }), /"tree" needs lost, which is missing/],
    [change('tree', { userData: null }), /"tree" has damaged/],
    [change('player', { matrix: [1, 2] }), /"player" has a damaged matrix/],
    [option('tent', { opacity: 7 }), /"tent".*opacity must be from 0 to 1, but got 7/],
    [option('tent', { glow: 1 }), /"tent".*but got 'glow'/],
    [option('tent', { map: 'lost' }), /"tent" needs lost/],
    [option('helper', { sorter: 5 }), /"helper".*sorter must be/],
    [option('tiles', { sprites: 5 }), /"tiles" has damaged sprites/],
    [option('tiles', { sprites: [{ x: 'left' }] }), /"tiles".*x must be a finite number, but got 'left'/],
    [(file) => file.textures.pop(), /which is missing/],
    [(file) => file.images.pop(), /which is missing/],
    [(file) => file.images[0].url.data.pop(), /has pixels that do not fill/],
    [(file) => Object.assign(file.geometries[0], { widthSegments: 1e9 }), /has a damaged size/],
    [(file) => Object.assign(file.materials[0], { type: 'Velvet' }), /the file is damaged: /],
    [(file) => Object.assign(file.object, { background: 'lost' }), /needs lost, which is missing/],
    [(file) => Object.assign(file, { object: null }), /the file is damaged/],
  ])('gives an error that names the cause: %#', async (damage, message) => {
    const file = JSON.parse(VERSION_1);
    const loader = new lib.SpriteSortLoader();
    damage(file);
    expect(() => loader.parse(file)).toThrow(message);
    await expect(loader.parseAsync(file)).rejects.toThrow(message);
    expect(loader.parse(JSON.parse(VERSION_1)).getObjectByName('seat').guests).toHaveLength(1);
  });

  test.each([
    [(file) => Object.assign(file.geometries[0].data.attributes.position, { itemSize: null }), /has a damaged size/],
    [(file) => delete file.geometries[0].data.attributes.skinIndex, /has lost an attribute/],
    [(file) => Object.assign(file.skeletons[0], { bones: { length: 1e9 } }), /has damaged bones/],
    [(file) => Object.assign(file.skeletons[0], { bones: ['constructor'] }), /has damaged bones/],
    [(file) => file.skeletons.pop(), /SkinnedMesh .* which is missing/],
  ])('is refused for a model that would hang or break a sort: %#', (damage, message) => {
    const file = JSON.parse(JSON.stringify(createModelScene()));
    expect(load(file).getObjectByProperty('type', 'SkinnedMesh').skeleton.bones).toHaveLength(1);
    damage(file);
    expect(() => load(file)).toThrow(message);
  });

  const pathsIn = (value) =>
    Object.entries(typeof value === 'object' ? (value ?? {}) : {})
      .slice(0, Array.isArray(value) && typeof value[0] === 'number' ? 2 : Infinity)
      .flatMap(([key, item]) => [[key], ...pathsIn(item).map((path) => [key, ...path])]);
  const JUNK = [undefined, null, true, 0, -1, 0.5, 1e9, 1e300, '', 'x', '__proto__', [], [null], {}, { length: 1e9 }];

  /** The kinds of three.js object that a game puts among its sprites. */
  function createModelScene() {
    const { scene, sorter, camera } = new Game();
    const map = solidTexture(1, 1, RED);
    const material = new THREE.MeshLambertMaterial({ map });
    const geometry = new THREE.BufferGeometry().copy(new THREE.PlaneGeometry(200, 200));
    const bone = new THREE.Bone();
    const skinned = new THREE.SkinnedMesh(geometry.clone(), material).add(bone);
    skinned.geometry.setAttribute('skinIndex', new THREE.Uint16BufferAttribute(Array(16).fill(0), 4));
    skinned.geometry.setAttribute('skinWeight', new THREE.Float32BufferAttribute(Array(16).fill(0.25), 4));
    skinned.bind(new THREE.Skeleton([bone]));
    const lod = new THREE.LOD().addLevel(new THREE.Mesh(new THREE.SphereGeometry(), material));
    const billboard = new THREE.Sprite(new THREE.SpriteMaterial({ map }));
    sorter.add(skinned, lod, billboard, new THREE.InstancedMesh(geometry, material, 1), new THREE.PointLight());
    return Object.assign(scene.add(camera), { background: map, fog: new THREE.Fog(RED) });
  }

  // FUZZ_RUNS=200000 searches for longer.
  test.each([
    ['the version 1 file', VERSION_1],
    ['a 3D scene', JSON.stringify(createModelScene())],
  ])('is either refused by the loader or loads whole and sorts, whatever the damage to %s', (_, text) => {
    const damage = fc.tuple(fc.constantFrom(...pathsIn(JSON.parse(text))), fc.constantFrom(...JUNK));
    const outcomes = { refused: 0, loaded: 0 };
    const property = fc.property(fc.array(damage, { minLength: 1, maxLength: 3 }), (damages) => {
      let file = JSON.parse(text);
      for (const [path, junk] of damages) {
        const holder = path.slice(0, -1).reduce((value, key) => value?.[key], file);
        if (holder && typeof holder === 'object') holder[path.at(-1)] = structuredClone(junk);
      }
      file = JSON.parse(JSON.stringify(file));
      let scene;
      try {
        scene = load(file);
      } catch (error) {
        outcomes.refused++;
        expect(error.message).toMatch(/^SpriteSortLoader: /);
        return;
      }
      outcomes.loaded++;
      expect(scene.getObjectsByProperty('isObject3D', true)).toHaveLength(entriesIn(file.object).length);
      const game = new Game();
      game.sorter.add(scene);
      game.pickAt(50, 50);
      scene.clone();
    });
    fc.assert(property, { numRuns: Number(process.env.FUZZ_RUNS ?? 1500), seed: 1 });
    expect(Math.min(outcomes.refused, outcomes.loaded)).toBeGreaterThan(100);
  });
});

test('moves since the last render are saved', () => {
  const game = new Game();
  const { actor, mesh } = game.person('player', 50, 60);
  game.update();
  actor.position.x = 7;
  mesh.position.y = 3;
  const loaded = reload(game.sorter).children[0];
  expect([loaded.position.x, loaded.children[0].children[0].position.y]).toEqual([7, 3]);
});
