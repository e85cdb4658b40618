// Other people's code that games use with three.js. A page's script cannot import a package by name.
import { EffectComposer, EffectPass, RenderPass, SelectiveBloomEffect } from 'postprocessing';
import { configureTextBuilder, Text } from 'troika-three-text';

export { DragControls } from 'three/addons/controls/DragControls.js';
export { GLTFExporter } from 'three/addons/exporters/GLTFExporter.js';

configureTextBuilder({ useWorker: false });

/** A troika text that is ready to draw, in a font of this project's own packages. */
export async function createText(text, fields) {
  const font = '/node_modules/@fontsource/press-start-2p/files/press-start-2p-latin-400-normal.woff';
  const mesh = Object.assign(new Text(), { text, font, gpuAccelerateSDF: false, ...fields });
  await new Promise((resolve) => mesh.sync(resolve));
  return mesh;
}

/** A composer whose bloom has next to no spread, so that a pixel glows only if it is selected itself. */
export function createSelectiveBloom(renderer, { scene, camera }, selected) {
  const settings = { luminanceThreshold: 0, intensity: 4, mipmapBlur: true, levels: 1 };
  const bloom = new SelectiveBloomEffect(scene, camera, settings);
  bloom.selection.set(selected);
  const composer = new EffectComposer(renderer);
  composer.addPass(new RenderPass(scene, camera));
  composer.addPass(new EffectPass(camera, bloom));
  return composer;
}
