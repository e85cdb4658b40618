// Every option of every class: its default, as a live property, with bad values, and through clone() and a file.
import * as THREE from 'three';
import * as main from 'three-sprite-sort';
import * as gpu from 'three-sprite-sort/webgpu';
import { describe, expect, test } from 'vitest';
import { RED, solidTexture } from '../scenes/index.js';
import { Game, plain, reload, warnings } from './common.js';

const [lib, webgpu] = [{ ...main }, { ...gpu }];
const option = (initial, good, bad, reads = good) => ({ initial, good, bad, reads });
const flag = (initial) => option(initial, !initial, [1, 'true']);
const choice = (initial, good) => option(initial, good, ['sideways', good.toUpperCase(), 0]);
const vector = (initial) => option(initial, [1, 2, 3], [[NaN, 0, 0], [0, Infinity], [1], [1, 2, 3, 4], ['1', '2'], 5]);
const amount = (initial) => option(initial, 0.25, [-1, NaN, '1']);
const fraction = (initial) => option(initial, 0.25, [Infinity, NaN, '1']);
const integer = (initial) => option(initial, -3, [0.5, NaN, Infinity, '1']);
const depthScale = (initial) => option(initial, -0.01, [NaN, Infinity, 'Auto']);
const color = option(0xffffff, '#3366ff', [NaN, -1, 0.5, 0x1000000, 'sideways', {}, true], 0x3366ff);
const BAND = { sortLayer: integer(null), zIndex: integer(0) };
const LOOK = {
  pixelsPerUnit: option(1, 16, [0, -1, NaN, Infinity]),
  alphaMode: choice('auto', 'blended'),
  alphaTest: fraction(0.5),
  lit: flag(false),
  billboard: flag(false),
  blending: option(THREE.NormalBlending, THREE.AdditiveBlending, [THREE.CustomBlending, 'additive']),
  flashColor: color,
  ...BAND,
};
const LINE = [0, 5].map((x) => [x, 1, 0]);

const OPTIONS = {
  SpriteSorter: {
    sortAxis: vector(null),
    cameraDepthAxis: vector(null),
    depthScale: depthScale('auto'),
    maxDepth: amount(Infinity),
    invertSort: flag(false),
    defaults: option({}, { updateMode: 'once', sortOffset: [0, 1, 0] }, [5, [], { zIndex: 0.5 }]),
    enabled: flag(true),
    autoUpdate: flag(true),
  },
  SpriteSort: {
    originMode: choice('auto', 'opaque-bounds'),
    sortOffset: vector([0, 0, 0]),
    boundsBaseAxis: vector(null),
    sortingMode: choice('depth-offset', 'render-order'),
    updateMode: choice('when-moved', 'manual'),
    movementThreshold: amount(0),
    whenMovedTickInterval: amount(0),
    sortAxis: vector(null),
    cameraDepthAxis: vector(null),
    depthScale: depthScale(null),
    invertSort: option(null, false, [0, 'no']),
    ...BAND,
    footprint: option(null, LINE, [[], [[0, 0]], [LINE[0], [NaN, 0]], [0, 0, 5, 5]]),
    elevation: option(0, -2.5, [NaN, Infinity, '1']),
    height: option(null, 0, [-1, NaN, Infinity, '1']),
    silhouette: option(null, { color: 0x3366ff, opacity: 0.5 }, [true, [], { opacity: NaN }, { colour: RED }]),
    outline: option(null, { color: 0x3366ff, opacity: 0.5, width: 2 }, [true, { width: -1 }, { width: 17 }]),
    enabled: flag(true),
    debugDraw: flag(false),
  },
  VisualRoot: { opacity: fraction(1), color, flash: fraction(0), flashColor: color },
  UsePoint: { point: vector([0, 0, 0]) },
  SortGroup: { order: choice('y', 'merged'), sortOffset: vector([0, 0, 0]), ...BAND },
  SpriteMesh: {
    frame: option(null, [1, 2, 3, 4], [[0, 0, 0, 4], [-1, 0, 4, 4], [0, 0, 4], [null, 0, 4, 4], [0, 0, NaN, 4], 'a']),
    anchor: option([0.5, 0], [0.25, 1], [[NaN, 0], [1], 0.5]),
    flipX: flag(false),
    flipY: flag(false),
    color,
    opacity: fraction(1),
    flash: fraction(0),
    effectData: option([0, 0, 0, 0], [1, 2, 3, 4], [[NaN], [1, 2, 3, 4, 5], 1, 'a']),
    ...LOOK,
  },
  SpriteBatch: LOOK,
};

describe.each(Object.keys(OPTIONS))('%s', (type) => {
  const Class = lib[type];

  describe.each(Object.entries(OPTIONS[type]))('%s', (name, { initial, good, bad, reads }) => {
    test('has its default, takes a value either way, and goes back on undefined', () => {
      const object = new Class();
      expect(plain(object[name])).toEqual(initial);
      expect(plain(new Class({ [name]: good })[name])).toEqual(reads);
      object[name] = good;
      expect(plain(object[name])).toEqual(reads);
      expect(plain(new Class()[name])).toEqual(initial);
      object[name] = undefined;
      expect(plain(object[name])).toEqual(initial);
    });

    test('refuses a bad value where it is set, and keeps the old one', () => {
      const object = Object.assign(new Class({ [name]: good }), { name: 'culprit' });
      for (const value of bad) {
        expect(() => new Class({ [name]: value }), `${value}`).toThrow(RangeError);
        const message = new RegExp(`"culprit": ${name}\\S* must be .+, but got .+`);
        expect(() => Object.assign(object, { [name]: value })).toThrow(message);
        expect(plain(object[name])).toEqual(reads);
      }
    });

    test('survives clone(), copy() and a file', () => {
      const object = new Class({ [name]: good });
      for (const twin of [object.clone(), new Class().copy(object), reload(object), object.copy(object)]) {
        expect(twin).toBeInstanceOf(Class);
        expect(plain(twin[name])).toEqual(reads);
        if (twin !== object && typeof twin[name] === 'object') expect(twin[name]).not.toBe(object[name]);
      }
      expect(plain(object.copy(new Class())[name])).toEqual(initial);
    });
  });

  test('refuses an unknown option, and an argument that is no options object', () => {
    expect(() => new Class({ zindex: 1 })).toThrow(/must be one of .+, but got 'zindex'/);
    for (const wrong of [null, 5, [1], new THREE.Texture(), new THREE.Object3D(), new THREE.PlaneGeometry()]) {
      expect(() => new Class(wrong)).toThrow(/must be an object of options/);
    }
  });

  test('saves no default, even one that was read or assigned', () => {
    const object = new Class();
    const saved = () => ({ ...object.toJSON().object.spriteSort, sprites: undefined });
    for (const name in OPTIONS[type]) void object[name];
    expect(saved()).toEqual({ version: 2 });
    for (const [name, { initial }] of Object.entries(OPTIONS[type])) object[name] = initial;
    expect(saved()).toEqual({ version: 2 });
  });
});

test('both entry points have the same names, and share the classes that need no renderer', () => {
  expect(Object.keys(webgpu).sort()).toEqual(Object.keys(lib).sort());
  expect(
    Object.keys(lib)
      .filter((name) => lib[name] !== webgpu[name])
      .sort(),
  ).toEqual(['SpriteEffect', 'SpriteSortLoader', 'SpriteSorter']);
});

test('each class is an Object3D with a flag and a type, and needs no argument', () => {
  for (const type of [...Object.keys(OPTIONS), 'VisualRoot', 'SortOrigin', 'SpriteSortHelper']) {
    expect(lib[type].length).toBe(0);
    expect(new lib[type]()).toMatchObject({ isObject3D: true, type, [`is${type}`]: true });
  }
  expect(new lib.SpriteMesh()).toBeInstanceOf(THREE.Mesh);
});

test('an error gives the value and what is allowed', () => {
  expect(() => new lib.SpriteSort({ updateMode: 'often' })).toThrow(
    "updateMode must be one of 'when-moved', 'once', 'every-frame', 'manual', but got 'often'.",
  );
  expect(() => new lib.SpriteMesh({ frame: [8, 0, 16, 16], map: solidTexture(16, 16, RED) })).toThrow(
    'frame must be inside the 16x16 image, but got [8, 0, 16, 16].',
  );
  expect(() => new lib.SpriteMesh({ map: 'tree.png' })).toThrow(/map must be a .*Texture.* but got 'tree.png'/);
  expect(() => new lib.SpriteMesh({ map: Promise.resolve() })).toThrow(/map must be a .*Texture.* but got a Promise/);
  expect(() => new lib.SpriteSortHelper('world')).toThrow(/sorter must be a SpriteSorter.* but got 'world'/);
  for (const name of ['visualRoot', 'targetPrimitive', 'sortOrigin', 'host']) {
    expect(new lib.SpriteSort()[name]).toBe(null);
    expect(() => new lib.SpriteSort({ [name]: 'chair' })).toThrow(`${name} must be an Object3D`);
  }
});

test('a texture that no quad can show is refused', () => {
  for (const map of [new THREE.CubeTexture(), new THREE.DataArrayTexture(), new THREE.Data3DTexture()]) {
    expect(() => new lib.SpriteMesh({ map })).toThrow(/map must be a 2D Texture/);
    expect(() => new lib.SpriteBatch().addSprite({ map })).toThrow(/map must be a 2D Texture/);
  }
});

describe('vectors', () => {
  test("take three's vectors, arrays and plain objects, and never keep the caller's", () => {
    for (const given of [new THREE.Vector3(1, 2, 0), new THREE.Vector2(1, 2), [1, 2], { x: 1, y: 2 }]) {
      const sort = new lib.SpriteSort({ sortOffset: given });
      Object.assign(given, { x: 9, 0: 9 });
      expect(sort.sortOffset).toEqual(new THREE.Vector3(1, 2, 0));
    }
  });

  test('stay the same object through assignment and copy()', () => {
    const sort = new lib.SpriteSort();
    const { sortOffset } = sort;
    sort.sortOffset = [1, 2, 3];
    expect(sort.sortOffset).toBe(sortOffset);
    sort.copy(new lib.SpriteSort({ sortOffset: [4, 5, 6] }));
    expect(sort.sortOffset).toBe(sortOffset);
    sort.sortOffset = undefined;
    expect(sort.sortOffset).toBe(sortOffset);
    expect(plain(sortOffset)).toEqual([0, 0, 0]);
  });

  const IN_PLACE = {
    "an actor's sortOffset": [({ a }) => a.sort.sortOffset, [0, -20, 0]],
    "an actor's sortAxis": [({ a }) => Object.assign(a.sort, { sortAxis: [0, -1, 0] }).sortAxis, [0, -2, 0]],
    "the sorter's sortAxis": [({ sorter }) => Object.assign(sorter, { sortAxis: [0, -1, 0] }).sortAxis, [0, 1, 0]],
    'a default sortOffset': [
      ({ sorter, b }) => {
        b.sort.sortOffset = [0, 0, 0];
        return Object.assign(sorter.defaults, { sortOffset: [0, 0, 0] }).sortOffset;
      },
      [0, -20, 0],
    ],
    "a group's sortOffset": [
      ({ game, a }) => game.add(new lib.SortGroup(), 50, 50).attach(a.actor).sortOffset,
      [0, -20, 0],
    ],
  };

  test.each(Object.keys(IN_PLACE))('%s can be changed in place, long after it was read', (title) => {
    const game = new Game();
    const [a, b] = [game.person('a', 50, 50), game.person('b', 54, 60)];
    const [find, value] = IN_PLACE[title];
    const held = find({ game, sorter: game.sorter, a, b });
    for (let frame = 0; frame < 3; frame++) expect(game.order(a, b)).toEqual(['a', 'b']);
    held.fromArray(value);
    expect(game.order(a, b)).toEqual(['b', 'a']);
  });

  test('a change in place is cloned and saved', () => {
    const mesh = new lib.SpriteMesh({ frame: [0, 0, 4, 4] });
    mesh.anchor.y = 0.75;
    mesh.color.set(RED);
    mesh.frame[0] = 2;
    for (const { anchor, color, frame } of [mesh.clone(), reload(mesh)]) {
      expect(plain([anchor, color, frame])).toEqual([[0.5, 0.75], RED, [2, 0, 4, 4]]);
    }
  });

  test("a silhouette's fields are checked as they are assigned", () => {
    const sort = new lib.SpriteSort({ silhouette: {} });
    expect(plain(sort.silhouette)).toEqual({ color: 0xffffff, opacity: 1 });
    Object.assign(sort.silhouette, { color: 'red', opacity: 0.5 });
    expect(sort.silhouette.color).toEqual(new THREE.Color(RED));
    expect(() => Object.assign(sort.silhouette, { opacity: NaN })).toThrow(
      'silhouette.opacity must be a number from 0 to 1',
    );
  });
});

test("a level editor's JSON is enough to make an actor", () => {
  const { sorter, actors } = JSON.parse(`{
    "sorter": { "sortAxis": { "x": 0, "y": -1, "z": 0 }, "defaults": { "updateMode": "once" } },
    "actors": [
      { "at": [50, -50, 0], "sprite": { "frame": [0, 0, 16, 32], "anchor": { "x": 0.5, "y": 0 }, "color": "#ff0000" },
        "sort": { "sortOffset": [0, -20], "host": null, "sortLayer": null, "silhouette": { "color": "blue" } } },
      { "at": [54, -60, 0], "sprite": { "frame": [16, 0, 16, 32], "flipX": true, "color": 255 },
        "sort": { "originMode": "actor", "footprint": [{ "x": -8, "y": 0 }, { "x": 8, "y": 0 }] } }
    ]
  }`);
  const game = new Game({ sorter });
  const map = solidTexture(32, 32, 0xffffff);
  for (const { at, sprite, sort } of actors) {
    const actor = new lib.SpriteMesh({ map, ...sprite }).add(new lib.SpriteSort(sort));
    actor.position.fromArray(at);
    game.sorter.add(actor);
  }
  expect(game.pickAt(52, 40).actor).toBe(game.sorter.children[0]);
  expect(game.pickAt(60, 40).actor).toBe(game.sorter.children[1]);
  expect(warnings).toEqual([]);
});
