import { createRadixSort, InstancedMesh2 } from '@three.ez/instanced-mesh';
import { MeshBasicMaterial } from 'three';
import { LOOKS } from '../scenes/art.js';
import { HEIGHT } from '../scenes/catalogue.js';
import { createQuad, createStage, createTextures } from './three-stage.js';

function createMaterial(simulation) {
  const blending = simulation.spec.soft ? { transparent: true, depthWrite: false } : { alphaTest: 0.5 };
  const material = new MeshBasicMaterial({ map: createTextures(simulation)[0], ...blending });
  material.onBeforeCompile = (shader) => {
    const pickRow = `#include <uv_vertex>\nvMapUv.y -= look / ${LOOKS}.0;`;
    shader.vertexShader = shader.vertexShader.replace('#include <uv_vertex>', pickRow);
  };
  return material;
}

/** An InstancedMesh2 with its radix sort and its position-only update. All is in view, so culling is off. */
export function mount(simulation) {
  const stage = createStage(simulation);
  const { count, positions, looks } = simulation;
  const quad = createQuad(simulation.sheets[0], 0);
  const mesh = new InstancedMesh2(quad, createMaterial(simulation), { capacity: count, renderer: stage.renderer });
  mesh.initUniformsPerInstance({ vertex: { look: 'float' } });
  mesh.addInstances(count, (instance, id) => instance.setUniform('look', looks[id]));
  mesh.frustumCulled = false;
  mesh.perObjectFrustumCulled = false;
  mesh.matricesTexture.partialUpdate = false;
  mesh.sortObjects = true;
  mesh.customSort = createRadixSort(mesh);
  stage.scene.add(mesh);

  // It sorts by depth, so y is spread over most of the camera's range.
  const depthPerPixel = (-0.95 * stage.camera.far) / HEIGHT;
  const place = (instance, id) => {
    instance.position.set(positions[2 * id], positions[2 * id + 1], positions[2 * id + 1] * depthPerPixel);
  };
  function draw() {
    mesh.updateInstancesPosition(place);
    stage.render();
  }
  return { ...stage, draw };
}
