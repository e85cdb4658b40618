import { SpriteSorter } from 'three-sprite-sort';
import { playMeshes } from './three-plain.js';
import { createStage } from './three-stage.js';

/** The user's own meshes, unchanged, under a sorter. */
export function mount(simulation) {
  const stage = createStage(simulation);
  const sorter = new SpriteSorter();
  stage.scene.add(sorter);
  return { ...stage, draw: playMeshes(simulation, stage, sorter) };
}
