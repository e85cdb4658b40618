import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import * as THREE from 'three';
import * as lib from 'three-sprite-sort';
import { describe, expect, test } from 'vitest';
import { FEATURES, RED, randomScene, solidTexture } from '../scenes/index.js';
import { Game, plain, reload } from './common.js';

const VERSION_1 = readFileSync(new URL('../fixtures/version-1.json', import.meta.url), 'utf8');
const VERSION_2 = readFileSync(new URL('../fixtures/version-2.json', import.meta.url), 'utf8');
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

describe.each([
  [1, VERSION_1],
  [2, VERSION_2],
])('the version %d file', (_, text) => {
  test('loads with its options, references and order', () => {
    const scene = load(JSON.parse(text));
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

  test('is saved again with all that it had', () => {
    const options = ({ object }) =>
      entriesIn(object).map(({ type, uuid, spriteSort }) => [type, uuid, { ...spriteSort, version: 0, sprites: 0 }]);
    const sprites = (scene) => [0, 2].map((id) => plain(scene.getObjectByName('tiles').getSpriteAt(id)));
    const file = JSON.parse(text);
    expect(options(load(file).toJSON())).toEqual(options(file));
    expect(sprites(reload(load(file)))).toEqual(sprites(load(file)));
    expect(file).toEqual(JSON.parse(text));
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
    [option('tent', { version: 3 }), /"tent" has format version 3, not 1 to 2.*update three-sprite-sort/],
    [change('tent', { spriteSort: undefined }), /"tent" has format version undefined.*damaged/],
    [change('tent', { type: 'SpriteMush' }), /"tent" has an unknown type/],
    [option('tent', { opacity: 7 }), /"tent".*opacity must be a number from 0 to 1, but got 7/],
    [option('tent', { glow: 1 }), /"tent".*but got 'glow'/],
    [option('tent', { map: 'lost' }), /"tent" needs lost/],
    [option('helper', { sorter: 5 }), /"helper".*sorter must be/],
    [option('tiles', { sprites: 5 }), /"tiles" has damaged sprites/],
    [option('tiles', { sprites: [{ x: 'left' }] }), /"tiles".*x must be a finite number, but got 'left'/],
    [(file) => file.textures.splice(0), /which is missing/],
    [(file) => Object.assign(file.textures[0], { image: '__proto__' }), /needs __proto__, which is missing/],
    [(file) => file.images.pop(), /which is missing/],
    [(file) => Object.assign(file.geometries[0], { widthSegments: 1e9 }), /has a damaged size/],
    [(file) => Object.assign(file.materials[0], { type: 'Velvet' }), /the file is damaged: /],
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
    [(file) => Object.assign(file.skeletons[0], { bones: { length: 1e9 } }), /has damaged bones/],
  ])('is refused for a model that would hang three.js: %#', (damage, message) => {
    const file = JSON.parse(JSON.stringify(createModelScene()));
    expect(load(file).getObjectByProperty('type', 'SkinnedMesh').skeleton.bones).toHaveLength(1);
    damage(file);
    expect(() => load(file)).toThrow(message);
  });

  test.each([
    change('tree', { type: 'Mush' }),
    change('tree', { geometry: 'lost' }),
    change('tree', { userData: null }),
    change('player', { matrix: [1, 2] }),
    (file) => file.images[0].url.data.pop(),
    (file) => Object.assign(file.object, { background: 'lost' }),
  ])("loads if the damage is in three.js's part, and ObjectLoader bears it: %#", (damage) => {
    const file = JSON.parse(VERSION_1);
    damage(file);
    const namesIn = (scene) => scene.getObjectsByProperty('isObject3D', true).map(({ name }) => name);
    const scene = load(file);
    expect(namesIn(scene)).toEqual(namesIn(new THREE.ObjectLoader().parse(file)));
    const game = Object.assign(new Game(), { sorter: sorterIn(scene) });
    expect(game.pickAt(20, 20).object.name).toBe('tent');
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

  /** What a game does with a scene, short of drawing it. */
  function use(scene) {
    const game = new Game();
    game.sorter.add(scene);
    game.pickAt(50, 50);
    scene.clone();
  }

  /** The same with nothing of ours. */
  function usePlainly(file) {
    const scene = new THREE.ObjectLoader().parse(file);
    const raycaster = new THREE.Raycaster();
    raycaster.setFromCamera(new THREE.Vector2(), new Game().camera);
    raycaster.intersectObject(new THREE.Scene().add(scene));
    new THREE.Box3().setFromObject(scene.clone());
  }

  /** An entry that has been lost from the tree may have been one of ours. */
  const OUR_PART = /spriteSort|^object.*,(type|children|children,\d+)$|^object$/;
  const WOULD_HANG =
    /damaged (size|bones|pixels|instances|geometries|materials|textures|images|skeletons)|which is missing/;

  // FUZZ_RUNS=200000 searches for longer.
  test.each([
    ['the version 1 file', VERSION_1],
    ['the version 2 file', VERSION_2],
    ['a 3D scene', JSON.stringify(createModelScene())],
  ])('is refused with cause, or loads whole and works as it would without us, whatever the damage to %s', (_, text) => {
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
        const isOurs = damages.some(([path]) => OUR_PART.test(path.join()));
        if (!isOurs && !/map must be/.test(error.message) && !WOULD_HANG.test(error.message))
          expect(() => usePlainly(file)).toThrow();
        return;
      }
      outcomes.loaded++;
      expect(scene.getObjectsByProperty('isObject3D', true)).toHaveLength(entriesIn(file.object).length);
      try {
        use(scene);
      } catch (error) {
        expect(() => usePlainly(file), error.stack).toThrow();
      }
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
