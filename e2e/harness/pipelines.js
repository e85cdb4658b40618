// The post-processing chains of effects.js, for WebGPURenderer.
import { bloom } from 'three/addons/tsl/display/BloomNode.js';
import { outline } from 'three/addons/tsl/display/OutlineNode.js';
import { pixelationPass } from 'three/addons/tsl/display/PixelationPassNode.js';
import { pass } from 'three/tsl';

export function pipelineFor({ THREE, renderer }, { scene, camera }, effect, selectedObjects) {
  const plain = pass(scene, camera);
  const outputs = {
    plain: () => plain,
    bloom: () => plain.add(bloom(plain, 0.5, 0.2, 0.1)),
    pixelated: () => pixelationPass(scene, camera, 2, 0.3, 0.4),
    outline: () => plain.add(outline(scene, camera, { selectedObjects }).visibleEdge),
  };
  return new THREE.RenderPipeline(renderer, outputs[effect]());
}
