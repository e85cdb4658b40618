import { AmbientLight, MeshStandardMaterial, Object3D, PointLight } from 'three';
import { SpriteSort, SpriteSorter, VisualRoot } from 'three-sprite-sort';
import { createMeshFactory, createStage } from '../contenders/three-stage.js';
import { HEIGHT, SCENES, WIDTH } from '../scenes/catalogue.js';
import { Simulation } from '../scenes/simulation.js';
import { rendererName } from './graphics-tap.js';
import { compare } from './painter.js';
import { capture } from './pictures.js';

const PIXELS_PER_TILE = 16;
const LAMP_SPACING = 16;
const LAMP_HEIGHT = 2;

function addLamps(scene) {
  scene.add(new AmbientLight(0xffffff, 0.3));
  for (let x = LAMP_SPACING / 2; x < WIDTH / PIXELS_PER_TILE; x += LAMP_SPACING) {
    for (let y = LAMP_SPACING / 2; y < HEIGHT / PIXELS_PER_TILE; y += LAMP_SPACING) {
      const lamp = new PointLight(0xffffff, 10);
      lamp.position.set(x, y, LAMP_HEIGHT);
      scene.add(lamp);
    }
  }
}

/**
 * How far sorting lifts 500 actors with a lit material of the user's own, in tiles, and how much that changes their
 * shading, in 8-bit levels. The reference is the same scene left flat and ordered by `renderOrder`.
 */
export function measureLitShift() {
  const simulation = new Simulation(SCENES['actors-500']);
  const { scene, camera, render, canvas, graphics } = createStage(simulation);
  camera.right /= PIXELS_PER_TILE;
  camera.top /= PIXELS_PER_TILE;
  camera.updateProjectionMatrix();
  const sorter = new SpriteSorter();
  addLamps(scene.add(sorter));

  const { createMesh } = createMeshFactory(simulation, (map) => new MeshStandardMaterial({ map, alphaTest: 0.5 }));
  const meshes = Array.from({ length: simulation.count }, (_, id) => {
    const mesh = createMesh(id, 0);
    mesh.scale.setScalar(1 / PIXELS_PER_TILE);
    const actor = new Object3D().add(new VisualRoot().add(mesh), new SpriteSort());
    actor.position.set(simulation.positions[2 * id], simulation.positions[2 * id + 1], 0).divideScalar(PIXELS_PER_TILE);
    sorter.add(actor);
    return mesh;
  });

  render();
  const largestOffset = sorter.stats.depthUsed;
  const sorted = capture(canvas);

  sorter.enabled = false;
  for (const mesh of meshes) mesh.renderOrder = -mesh.parent.parent.position.y;
  render();
  const largestChange = compare(sorted, capture(canvas)).largestDifference;
  return { largestOffset, largestChange, renderer: rendererName(graphics) };
}
