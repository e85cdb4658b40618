import { DynamicDrawUsage, InstancedBufferAttribute, InstancedBufferGeometry, Mesh, ShaderMaterial } from 'three';
import { LOOKS } from '../scenes/art.js';
import { createQuad, createStage, createTextures } from './three-stage.js';

const vertexShader = `
  attribute vec2 feet;
  attribute float look;
  varying vec2 sheetUv;
  void main() {
    sheetUv = uv - vec2(0.0, look / ${LOOKS}.0);
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position.xy + feet, 0.0, 1.0);
  }`;

const fragmentShader = `
  uniform sampler2D map;
  varying vec2 sheetUv;
  void main() {
    gl_FragColor = texture2D(map, sheetUv);
    if (gl_FragColor.a < 0.5) discard;
    #include <colorspace_fragment>
  }`;

/** The limit for anything built on three.js: one instanced draw that uploads two floats a sprite and sorts nothing. */
export function mount(simulation) {
  const stage = createStage(simulation);
  const feet = new InstancedBufferAttribute(simulation.positions, 2).setUsage(DynamicDrawUsage);
  const geometry = new InstancedBufferGeometry().copy(createQuad(simulation.sheets[0], 0));
  geometry.setAttribute('feet', feet).setAttribute('look', new InstancedBufferAttribute(simulation.looks, 1));
  geometry.instanceCount = simulation.count;
  const uniforms = { map: { value: createTextures(simulation)[0] } };
  const mesh = new Mesh(geometry, new ShaderMaterial({ vertexShader, fragmentShader, uniforms }));
  mesh.frustumCulled = false;
  stage.scene.add(mesh);

  function draw() {
    feet.needsUpdate = simulation.movers.length > 0;
    stage.render();
  }
  return { ...stage, draw, order: () => ({ unsorted: true }) };
}
