import { MeshBasicMaterial, Object3D } from 'three';
import { PIECES } from '../scenes/simulation.js';
import { playUnits } from './play-units.js';
import { createMeshFactory, createStage, placeObject } from './three-stage.js';

/** What users do today: a transparent mesh for each sprite, and a `renderOrder` from its y. */
export function mount(simulation) {
  const stage = createStage(simulation);
  const createMaterial = (map) => new MeshBasicMaterial({ map, transparent: true, depthTest: false });
  const { createMesh, quadOf } = createMeshFactory(simulation, createMaterial);

  const draw = playUnits(simulation, {
    spawn(id) {
      const meshes = PIECES[simulation.kindOf(id)].map(([x, y], piece) => {
        const mesh = createMesh(id, piece);
        placeObject(mesh, x, y);
        mesh.frustumCulled = false;
        return mesh;
      });
      const node = meshes.length === 1 ? meshes[0] : new Object3D().add(...meshes);
      stage.scene.add(node);
      return node;
    },
    remove: (node) => node.removeFromParent(),
    place(node, x, y) {
      placeObject(node, x, y);
      node.renderOrder = -y;
      for (const mesh of node.children) mesh.renderOrder = -y;
    },
    pose(actor, id) {
      for (let piece = 0; piece < actor.children.length; piece++) actor.children[piece].geometry = quadOf(id, piece);
      actor.scale.x = simulation.isFlipped(id) ? -1 : 1;
    },
    render: stage.render,
  });
  return { ...stage, draw };
}
