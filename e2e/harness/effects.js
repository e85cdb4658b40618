// Post-processing chains by name: EffectComposer for WebGLRenderer, RenderPipeline for WebGPURenderer.
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import { OutlinePass } from 'three/addons/postprocessing/OutlinePass.js';
import { OutputPass } from 'three/addons/postprocessing/OutputPass.js';
import { RenderPass } from 'three/addons/postprocessing/RenderPass.js';
import { RenderPixelatedPass } from 'three/addons/postprocessing/RenderPixelatedPass.js';
import { UnrealBloomPass } from 'three/addons/postprocessing/UnrealBloomPass.js';

function composerFor({ THREE, renderer }, { scene, camera, width, height }, effect, selected) {
  const size = new THREE.Vector2(width, height);
  const plain = new RenderPass(scene, camera);
  const passes = {
    plain: () => [plain],
    bloom: () => [plain, new UnrealBloomPass(size, 0.5, 0.2, 0.1)],
    pixelated: () => [new RenderPixelatedPass(2, scene, camera)],
    outline: () => [plain, new OutlinePass(size, scene, camera, selected)],
  };
  const composer = new EffectComposer(renderer);
  for (const each of [...passes[effect](), new OutputPass()]) composer.addPass(each);
  return composer;
}

/** Draws a world through 'plain', 'bloom', 'pixelated' or 'outline', which outlines the `selected` objects. */
export async function drawWithEffect(kit, world, effect, selected = []) {
  kit.renderer.setSize(world.width, world.height);
  const create = kit.backend === 'webgl' ? composerFor : (await import('./pipelines.js')).pipelineFor;
  const chain = create(kit, world, effect, selected);
  await kit.nextFrame();
  const picture = kit.draw(world, () => chain.render());
  chain.dispose();
  return picture;
}
