// Ordinary three.js habits, which must work below a sorter as they do anywhere.
import * as THREE from 'three';
import { SpriteMesh, SpriteSorter, SpriteSortLoader } from 'three-sprite-sort';
import { describe, expect, test } from 'vitest';
import { BLUE, GREEN, RED, solidTexture } from '../scenes/index.js';
import { Game, reload, warnings } from './common.js';

const PARTS = {
  SpriteMesh: (game) => game.block(16, 32, RED),
  'a centred SpriteMesh': (game) => game.block(16, 32, RED, { anchor: [0.5, 0.5], at: [0, -16] }),
  Mesh: (game) => game.userMesh('masked', solidTexture(16, 32, RED)),
  Sprite: (game) => game.userMesh('sprite', solidTexture(16, 32, RED)),
};

describe('matrices', () => {
  test('a sprite stays put when its world matrix stops updating', () => {
    const game = new Game();
    const sprite = game.add(game.block(8, 8, RED), 40, 20);
    game.update();
    sprite.matrixWorldAutoUpdate = false;
    expect(game.pickAt(40, 16)?.object).toBe(sprite);
    expect(sprite.matrixWorld.elements.slice(12, 15)).toEqual([40, -20, 0]);
  });

  test('one that is kept, as a uniform is, follows its sprite', () => {
    const game = new Game();
    const { actor, mesh } = game.person('walker', 40, 20);
    game.person('other', 40, 10);
    game.update();
    const uniform = { value: mesh.matrixWorld };
    actor.position.x = 50;
    game.update();
    expect(uniform.value.elements.slice(12, 15)).toEqual([50, -20, 0]);
  });

  test('one that is written by hand is not overwritten by a move of the sorter in the same frame', () => {
    const game = new Game();
    const { mesh } = game.person('person', 40, 20, {}, PARTS.Mesh(game));
    game.update();
    mesh.matrixWorldAutoUpdate = false;
    mesh.matrixWorld.setPosition(1, 2, 3);
    game.sorter.position.x = 5;
    game.update();
    expect(mesh.matrixWorld.elements.slice(12, 15)).toEqual([1, 2, 3]);
  });

  test.each(['SpriteMesh', 'Mesh'])('the boxes of two overlapping actors with a %s intersect', (kind) => {
    const game = new Game();
    const people = [40, 44].map((y) => game.person('person', 40, y, {}, PARTS[kind](game)));
    game.update();
    const [a, b] = people.map(({ mesh }) => new THREE.Box3().setFromObject(mesh));
    expect(a.intersectsBox(b)).toBe(true);
  });
});

describe('what animation overshoots is clamped', () => {
  test('a fade in steps of a tenth', () => {
    const sprite = new SpriteMesh();
    for (let step = 0; step < 12; step++) sprite.opacity -= 0.1;
    expect(sprite.opacity).toBe(0);
  });

  test('a smooth keyframe track', () => {
    const sprite = new SpriteMesh();
    const track = new THREE.NumberKeyframeTrack('.opacity', [0, 1, 2, 3], [0, 1, 1, 0], THREE.InterpolateSmooth);
    const mixer = new THREE.AnimationMixer(sprite);
    mixer.clipAction(new THREE.AnimationClip('flash', 3, [track])).play();
    mixer.update(1.5);
    expect(track.createInterpolant().evaluate(1.5)[0]).toBeGreaterThan(1);
    expect(sprite.opacity).toBe(1);
  });

  test("a batch sprite's opacity and a silhouette's, but not a NaN", () => {
    const game = new Game();
    const batch = game.batch();
    const { sort } = game.person('person', 0, 0, { silhouette: { opacity: 1.1 } });
    expect([batch.getSpriteAt(batch.addSprite({ opacity: -0.1 })).opacity, sort.silhouette.opacity]).toEqual([0, 1]);
    expect(() => new SpriteMesh({ opacity: NaN })).toThrow(/opacity must be a number from 0 to 1, but got NaN/);
  });
});

describe('subclasses', () => {
  test('class fields that have the names of options take effect', () => {
    class Ghost extends SpriteMesh {
      color = new THREE.Color(BLUE);
      opacity = 0;
    }
    const game = new Game();
    const ghost = game.add(new Ghost({ map: solidTexture(8, 8, RED) }), 40, 20);
    expect(game.pickAt(40, 16)).toBeNull();
    ghost.opacity = 1;
    expect(game.pickAt(40, 16)?.object).toBe(ghost);
    expect(ghost.material.color.getHex()).toBe(BLUE);
  });

  test("a field named `_node` stays the user's", () => {
    const game = new Game();
    const { actor, mesh } = game.person('person', 40, 40);
    for (const object of [actor, mesh]) object._node = 'mine';
    game.update();
    expect([actor._node, mesh._node]).toEqual(['mine', 'mine']);
  });

  test('a sorter with an `update(dt)` and layers of its own still sorts', () => {
    class Level extends SpriteSorter {
      update() {}
    }
    const game = Object.assign(new Game(), { sorter: new Level() });
    game.sorter.layers = new THREE.Layers();
    const { actor } = game.person('front', 40, 44);
    game.person('back', 40, 40);
    expect(game.pickAt(40, 30).actor).toBe(actor);
  });
});

describe.each(Object.keys(PARTS))('the order of an actor with %s', (kind) => {
  const create = () => {
    const game = new Game();
    return { game, ...game.person('person', 40, 43, {}, PARTS[kind](game)) };
  };

  test('does not depend on a jump in which it was first seen, or saved', () => {
    const { game, root, sort } = create();
    root.position.y = 20;
    game.update();
    const saved = reload(game.sorter);
    root.position.y = 0;
    expect(game.sortValue({ sort })).toBe(43);
    saved.update(game.camera);
    saved.getObjectByProperty('isVisualRoot', true).position.y = 0;
    saved.update(game.camera);
    expect(saved.getObjectByProperty('isSpriteSort', true).getCurrentSortValue()).toBe(43);
  });

  test.each(['actor', 'root', 'mesh'])('does not depend on its %s having scaled in from 0', (name) => {
    const person = create();
    const { scale } = person[name];
    const size = scale.clone();
    for (const share of [0, 0.1, 1]) {
      scale.copy(size).multiplyScalar(share);
      person.game.update();
    }
    expect(person.game.sortValue(person)).toBe(43);
  });

  test.each(['actor', 'root'])('stays as its %s turns about its base', (name) => {
    const person = create();
    for (const angle of [0, 0.4, 1.2, -0.7]) {
      person[name].rotation.z = angle;
      // A billboard hangs from its anchor, and that is where it turns.
      expect(person.game.sortValue(person)).toBeCloseTo(43, 6);
    }
  });
});

test.each([
  ['a GridHelper', () => new THREE.GridHelper()],
  ['a mesh with a type of its own', () => Object.assign(new THREE.Mesh(), { type: 'Monster' })],
  ['a NaN position', () => new THREE.Mesh().translateX(NaN)],
  ['a sprite at a NaN position', () => new SpriteMesh().translateX(NaN)],
])('a scene with %s is saved and loaded', (_, create) => {
  const game = new Game();
  game.person('person', 40, 40);
  game.sorter.add(Object.assign(create(), { name: 'odd' }));
  const loaded = reload(game.scene);
  expect(loaded.getObjectByName('odd').parent.isSpriteSorter).toBe(true);
  expect(loaded.getObjectByName('person').children.map(({ type }) => type)).toEqual(['VisualRoot', 'SpriteSort']);
});

// The oldest three.js cannot load one itself.
test.skipIf(process.env.THREE_VERSION === 'oldest')(
  'a scene with a node material loads as it does with ObjectLoader',
  async () => {
    const { NodeMaterial } = await import('three/webgpu');
    const game = new Game();
    game.person('person', 40, 40, {}, new THREE.Mesh(new THREE.PlaneGeometry(), new NodeMaterial()));
    const [expected, actual] = [THREE.ObjectLoader, SpriteSortLoader].map((Loader) => {
      return new Loader().parse(JSON.parse(JSON.stringify(game.scene))).getObjectByProperty('isMesh', true).material
        .type;
    });
    expect(actual).toBe(expected);
  },
);

describe('nothing is silently ignored', () => {
  test.each([
    ['opacity', 0.5],
    ['color', GREEN],
    ['map', solidTexture(4, 4, GREEN)],
  ])("%s on a sprite with a material of the user's says why it has no effect", (name, value) => {
    const game = new Game();
    const { mesh } = game.person('person', 40, 40);
    mesh.material = new THREE.MeshBasicMaterial();
    game.update();
    expect(warnings).toEqual([]);
    mesh[name] = value;
    game.update();
    expect(warnings).toEqual([expect.stringMatching(`ignored-option.*${name}, since it has a material of yours`)]);
  });

  test("the built-in material's alphaTest takes effect", () => {
    const game = new Game();
    const { mesh } = game.person('person', 40, 40, {}, game.sprite({ map: solidTexture(16, 32, RED, 0.4) }));
    expect(game.pickAt(40, 30)?.object).toBe(mesh);
    mesh.material.alphaTest = 0.5;
    expect(game.pickAt(40, 30)).toBeNull();
  });

  test('so does a change of the built-in geometry', () => {
    const game = new Game();
    const { mesh } = game.person('person', 40, 40);
    game.update();
    mesh.geometry.translate(50, 0, 0);
    expect([game.pickAt(40, 30), game.pickAt(90, 30)?.object]).toEqual([null, mesh]);
  });
});

test('a house that hides the player is not taken for the ground', () => {
  const game = new Game();
  game.add(game.userMesh('masked', solidTexture(64, 48, BLUE)), 64, 80);
  game.add(game.block(8, 12, RED), 64, 60);
  expect(game.sorter.validate()).toEqual([]);
  game.update();
  expect(warnings).toEqual([]);
});
