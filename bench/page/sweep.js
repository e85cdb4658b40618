// Looks for cost cliffs: what each public property does to a frame of moving actors.
import { Object3D, Vector3 } from 'three';
import * as library from 'three-sprite-sort';
import { mountActors } from '../contenders/ours-actors.js';
import { createStage, createTextures } from '../contenders/three-stage.js';
import { SCENES } from '../scenes/catalogue.js';
import { Simulation } from '../scenes/simulation.js';
import { drain, tap } from './graphics-tap.js';

const SCENE = { ...SCENES['actors-8k'], count: 4000 };
/** Each change is made to one object in this many, in every frame. */
const CHANGED_STRIDE = 100;

const OF_ANY_OBJECT = {
  visible: [false, true],
  renderOrder: [1, 0],
  castShadow: [true, false],
  matrixAutoUpdate: [false, true],
  frustumCulled: [false, true],
  pivot: [new Vector3(0, 1, 0), null],
};

/** By type of object: two values for each property, to be swapped in every frame. */
const changesWith = (maps) => ({
  Object3D: OF_ANY_OBJECT,
  VisualRoot: OF_ANY_OBJECT,
  SpriteMesh: {
    ...OF_ANY_OBJECT,
    map: maps,
    frame: [
      [0, 0, 8, 8],
      [8, 8, 16, 16],
    ],
    anchor: [
      [0.4, 0],
      [0.5, 0],
    ],
    pixelsPerUnit: [2, 1],
    flipX: [true, false],
    color: [0xff0000, 0xffffff],
    opacity: [0.5, 1],
    alphaMode: ['blended', 'masked'],
    alphaTest: [0.2, 0.5],
    lit: [true, false],
    sortLayer: [1, null],
    zIndex: [1, 0],
  },
  SpriteSort: {
    originMode: ['visual-bounds', 'auto'],
    sortOffset: [
      [0, 1],
      [0, 0],
    ],
    sortingMode: ['render-order', 'depth-offset'],
    updateMode: ['every-frame', 'once'],
    movementThreshold: [1, 0],
    whenMovedTickInterval: [0.1, 0],
    sortAxis: [[1, -1], null],
    invertSort: [true, null],
    sortLayer: [1, null],
    zIndex: [1, 0],
    footprint: [
      [
        [-8, 0],
        [8, 4],
      ],
      null,
    ],
    silhouette: [{ opacity: 0.5 }, null],
    enabled: [false, true],
  },
  SpriteSorter: { invertSort: [true, false], maxDepth: [1, 2], depthScale: [0.001, 0.002], sortAxis: [[1, -1], null] },
});

function createGame(renderer) {
  const simulation = new Simulation(SCENE);
  const stage = createStage(simulation, renderer);
  const { draw } = mountActors(library, stage, simulation, {});
  const objectsOf = (type) => stage.scene.getObjectsByProperty('type', type);
  function timeFrame(before) {
    const start = performance.now();
    before?.();
    simulation.step();
    draw();
    const ms = performance.now() - start;
    drain(stage.graphics);
    return ms;
  }
  return { ...stage, simulation, objectsOf, timeFrame };
}

/** The accessors of an object and its classes. */
function accessorsOf(object) {
  const own = Object.entries(Object.getOwnPropertyDescriptors(object)).flatMap(([name, { get }]) => (get ? name : []));
  const base = Object.getPrototypeOf(object);
  return base === Object.prototype ? own : [...new Set([...own, ...accessorsOf(base)])];
}

const middleOf = (values) => values.sort((a, b) => a - b)[values.length >> 1];

/** A game's frames over those of an untouched one. They take turns, and odd and even frames count alike. */
function costOf(game, untouched, change) {
  const ratios = Array.from({ length: 40 }, () => {
    const time = game.timeFrame(() => change?.(0)) + game.timeFrame(() => change?.(1));
    return time / (untouched.timeFrame() + untouched.timeFrame());
  });
  return middleOf(ratios.slice(15));
}

/** `habit` is `'read'`, once and on every object, or `'changed'`. Returns `{ name, cost }` for each property. */
export function sweep(habit) {
  tap.muted = true;
  const untouched = createGame();
  for (let frame = 0; frame < 300; frame++) untouched.timeFrame();
  const maps = [0, 1].flatMap(() => createTextures(untouched.simulation));
  return Object.entries(changesWith(maps)).flatMap(([type, changes]) => {
    const names = habit === 'read' ? accessorsOf(untouched.objectsOf(type)[0]) : Object.keys(changes);
    return names.map((name) => {
      const game = createGame(untouched.renderer);
      const objects = game.objectsOf(type);
      const some = objects.filter((_, index) => index % CHANGED_STRIDE === 0);
      const change = (turn) => {
        for (const object of some) object[name] = changes[name][turn];
      };
      game.timeFrame();
      if (habit === 'read') game.kept = objects.map((object) => object[name]);
      const cost = costOf(game, untouched, habit === 'read' ? null : change);
      game.objectsOf('SpriteSorter')[0].dispose();
      return { name: `${type}.${name}`, cost };
    });
  });
}

/** For each count, the time to add that many actors to a running game and ask each for its sort value. */
export function timeSpawning(counts) {
  const { SpriteMesh, SpriteSort, SpriteSorter, VisualRoot } = library;
  const simulation = new Simulation(SCENE);
  const { camera } = createStage(simulation);
  const [map] = createTextures(simulation);
  function spawn(count) {
    const sorter = new SpriteSorter();
    sorter.update(camera);
    const start = performance.now();
    for (let i = 0; i < count; i++) {
      const sort = new SpriteSort();
      sorter.add(new Object3D().add(new VisualRoot().add(new SpriteMesh({ map })), sort).translateY(i));
      if (sort.getCurrentSortValue() !== 0 - i) throw new Error(`Actor ${i} has the wrong sort value.`);
    }
    return performance.now() - start;
  }
  const rounds = Array.from({ length: 9 }, () => counts.map(spawn));
  return counts.map((_, index) => middleOf(rounds.map((times) => times[index])));
}
