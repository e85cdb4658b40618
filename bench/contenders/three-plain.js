import { MeshBasicMaterial } from 'three';
import { playUnits } from './play-units.js';
import { createMeshFactory, createStage, placeObject } from './three-stage.js';

/** Plays a scene with a plain alpha-tested mesh for each unit, as children of `parent`. */
export function playMeshes(simulation, stage, parent) {
  const { createMesh } = createMeshFactory(simulation, (map) => new MeshBasicMaterial({ map, alphaTest: 0.5 }));
  return playUnits(simulation, {
    spawn(id) {
      const mesh = createMesh(id, 0);
      parent.add(mesh);
      return mesh;
    },
    place: placeObject,
    render: stage.render,
  });
}

/** The user's own meshes in three.js, with no sorting by y. */
export function mount(simulation) {
  const stage = createStage(simulation);
  return { ...stage, draw: playMeshes(simulation, stage, stage.scene), order: () => ({ unsorted: true }) };
}
