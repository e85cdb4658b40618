import { WebGPURenderer } from 'three/webgpu';
import * as library from 'three-sprite-sort/webgpu';
import { mountActors } from './ours-actors.js';
import { mountBatch } from './ours-batch.js';
import { createStage } from './three-stage.js';

export async function mount(simulation, options) {
  const renderer = await new WebGPURenderer().init();
  if (!renderer.backend.isWebGPUBackend) throw new Error('This browser has no WebGPU: three.js fell back to WebGL 2.');
  const mountScene = simulation.spec.batch ? mountBatch : mountActors;
  return mountScene(library, createStage(simulation, renderer), simulation, options);
}
