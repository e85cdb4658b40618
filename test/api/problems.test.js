// Each bad scene is reported by validate(), warned once, and leaves the other actors right.
import * as THREE from 'three';
import { LIMITS, SortOrigin, SpriteBatch, SpriteSort, SpriteSorter, VisualRoot } from 'three-sprite-sort';
import { expect, test } from 'vitest';
import { GREEN, RED, solidTexture } from '../scenes/index.js';
import { Game, warnings } from './common.js';

const set = Object.assign;
const named = (object) => Object.assign(object, { name: 'culprit' });

/** The code, and a way to spoil a good scene that names the object to blame "culprit". */
const FAULTS = [
  ['missing-visual-root', ({ game }) => named(game.add(new THREE.Group().add(new SpriteSort()), 0, 0))],
  ['missing-visual-root', ({ actor, root }) => [named(actor), root.clear()]],
  ['zero-axis', ({ game }) => set(named(game.sorter), { sortAxis: [0, 0, 0] })],
  ['zero-axis', ({ game }) => set(named(game.sorter), { cameraDepthAxis: [0, 0, 0] })],
  ['zero-axis', ({ actor, sort }) => [named(actor), set(sort, { sortAxis: [0, 0, 0] })]],
  [
    'zero-axis',
    ({ actor, sort }) => [named(actor), set(sort, { boundsBaseAxis: [0, 0], originMode: 'visual-bounds' })],
  ],
  ['axis-mismatch', ({ game }) => set(named(game.sorter), { cameraDepthAxis: [0, 1, 0] })],
  ['axis-mismatch', ({ actor, sort }) => [named(actor), set(sort, { sortAxis: [0, 0, 1] })]],
  ['origin-under-visual-root', ({ root }) => root.add(named(new SortOrigin()))],
  [
    'collider-under-visual-root',
    ({ root }) => root.add(set(named(new THREE.Group()), { userData: { collider: true } })),
  ],
  ['collider-under-visual-root', ({ root }) => root.add(set(new THREE.Group(), { name: 'culprit HitBox' }))],
  ['missing-origin', ({ actor, sort }) => [named(actor), set(sort, { originMode: 'explicit' })]],
  ['non-finite', ({ actor }) => named(actor).position.setY(NaN)],
  ['non-finite', ({ actor }) => named(actor).position.setX(Infinity)],
  ['non-finite', ({ actor }) => named(actor).position.setZ(-Infinity)],
  ['non-finite', ({ actor, mesh }) => [named(actor), mesh.scale.setX(NaN)]],
  ['non-finite', ({ actor, mesh }) => [named(actor), mesh.anchor.setX(NaN)]],
  ['non-finite', ({ actor, sort }) => [named(actor), sort.sortOffset.setY(NaN)]],
  ['non-finite', ({ game }) => named(game.batch()).translateX(NaN).addSprite()],
  ['host-cycle', ({ actor, sort }) => set(sort, { host: named(actor) })],
  [
    'host-cycle',
    ({ game, actor, sort }) => set(sort, { host: game.person('culprit', 100, 90, { host: named(actor) }).actor }),
  ],
  ['outside-sorter', ({ game, actor }) => game.scene.add(named(actor))],
  ['outside-sorter', ({ game }) => game.scene.add(named(new SpriteBatch()))],
  ['ground-in-sorter', ({ game }) => named(game.add(game.userMesh('opaque', solidTexture(128, 90, GREEN)), 64, 135))],
  ['out-of-depth-range', ({ actor }) => named(actor).position.setZ(50)],
  ['out-of-depth-range', ({ actor }) => named(actor).position.setZ(-2000)],
  ['out-of-depth-range', ({ actor, sort }) => [named(actor), set(sort, { depthScale: 1 })]],
  ['ignored-option', ({ mesh }) => set(named(mesh), { material: new THREE.MeshBasicMaterial(), opacity: 0.5 })],
  ['depth-exhausted', ({ game }) => set(named(game.sorter), { maxDepth: 0 })],
  ['frame-outside-image', ({ mesh }) => set(named(mesh), { frame: [0, 0, 16, 32], map: solidTexture(4, 4, RED) })],
  [
    'too-deep',
    ({ game }) => {
      let parent = game.sorter;
      for (let i = 0; i < 4 * LIMITS.nesting; i++) parent = parent.add(named(new VisualRoot())).children.at(-1);
    },
  ],
];

function createScene() {
  const game = new Game();
  const others = [game.person('front', 20, 40), game.person('back', 24, 35)];
  return { game, others, ...game.person('actor', 100, 100) };
}

test.each(FAULTS)('%s (%#)', (code, spoil) => {
  const scene = createScene();
  const { game, others } = scene;
  expect(game.sorter.validate()).toEqual([]);
  game.update();
  spoil(scene);
  for (let frame = 0; frame < 3; frame++) {
    game.scene.updateMatrixWorld();
    expect(game.pickAt(22, 20).actor).toBe(others[0].actor);
  }
  expect(warnings).toEqual([expect.stringMatching(new RegExp(`\\[${code}\\]: "culprit.+\\. .+\\.$`))]);

  const problems = game.sorter.validate();
  expect(problems.map((problem) => problem.code)).toEqual([code]);
  expect(problems[0].object.name).toContain('culprit');
  expect(warnings).toEqual([expect.stringContaining(problems[0].message)]);
});

test('perspective-camera, which moves nothing', () => {
  const { game, sort } = createScene();
  const camera = game.place(named(new THREE.PerspectiveCamera()), 64, 64, 200);
  for (let frame = 0; frame < 3; frame++) game.sorter.update(camera);
  expect(game.sorter.validate()).toMatchObject([{ code: 'perspective-camera', object: camera }]);
  expect([warnings.length, sort.depthOffset]).toEqual([1, 0]);
});

test('a problem that has been fixed is no longer listed, and the actor sorts again', () => {
  const { game, actor, sort, others } = createScene();
  sort.originMode = 'explicit';
  actor.position.y = NaN;
  expect(game.sorter.validate().map(({ code }) => code)).toEqual(['missing-origin', 'non-finite']);
  game.place(actor.add(new SortOrigin()), 22, 41);
  expect(game.sorter.validate()).toEqual([]);
  expect([game.pickAt(22, 20).actor, game.pickAt(13, 20).actor]).toEqual([actor, others[0].actor]);
});

test('good scenes give no warning: zero scale, an empty sorter, a template that is in no scene, two sorters', () => {
  const { game, actor } = createScene();
  actor.scale.setScalar(0);
  actor.clone().updateMatrixWorld();
  const second = new SpriteSorter();
  game.scene.add(second);
  expect(second.validate()).toEqual([]);
  game.person('guest', 50, 50, { parent: second });
  game.scene.updateMatrixWorld();
  expect([game.sorter.validate(), second.validate(), warnings]).toEqual([[], [], []]);
});
