import { WebGLRenderTarget } from 'three';
import { HEIGHT, WIDTH } from '../scenes/catalogue.js';
import { createTextures, redrawn } from './three-stage.js';

/** A second view of the scene, drawn off the canvas at some size. */
function secondView({ renderer, scene, camera }, scale) {
  const target = new WebGLRenderTarget(WIDTH * scale, HEIGHT * scale);
  const other = camera.clone();
  other.position.z = 5;
  return () => {
    renderer.setRenderTarget(target);
    renderer.render(scene, other);
    renderer.setRenderTarget(null);
  };
}

/** Things that games do, and that leave the picture as it is. Each may return what it does before every frame. */
export const HABITS = {
  compile({ renderer, scene, camera }) {
    renderer.compile(scene, camera);
  },

  materials({ sorter }) {
    sorter.traverse((object) => object.material);
  },

  vectors({ sorter }) {
    sorter.traverse((object) => [object.color, object.anchor, object.sortOffset]);
  },

  zoom({ camera, simulation }) {
    return () => {
      camera.zoom = simulation.isSettled ? 1 : 1 - (simulation.tick % 100) / 1000;
      camera.updateProjectionMatrix();
    };
  },

  canvas({ sorter, simulation }) {
    const [texture] = createTextures(simulation);
    sorter.getObjectByProperty('isSpriteMesh', true).map = texture;
    redrawn.push(texture);
  },

  'second-view': (game) => secondView(game, 1),

  minimap: (game) => secondView(game, 0.2),

  // A clear one is worked out and drawn as any other.
  silhouettes({ sorter }) {
    sorter.defaults.silhouette = { opacity: 0 };
  },
};
