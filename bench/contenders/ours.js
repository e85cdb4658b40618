import * as library from 'three-sprite-sort';
import { mountActors } from './ours-actors.js';
import { mountBatch } from './ours-batch.js';
import { createStage } from './three-stage.js';

export function mount(simulation, options) {
  const mountScene = simulation.spec.batch ? mountBatch : mountActors;
  return mountScene(library, createStage(simulation), simulation, options);
}
