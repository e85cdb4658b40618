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

/** The visual root and the SpriteSort of each actor that has several parts. */
const dressedIn = (sorter) =>
  sorter.children.map(({ children }) => children).filter(([root]) => root.children.length > 1);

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

  fades({ sorter, simulation }) {
    const roots = dressedIn(sorter).map(([root]) => root);
    return () => {
      for (const root of roots) root.opacity = simulation.isSettled ? 1 : 0.3 + (simulation.tick % 50) / 100;
    };
  },
  // A clear outline or silhouette is worked out and drawn as any other.
  outlines({ sorter }) {
    for (const [, sort] of dressedIn(sorter)) sort.outline = { opacity: 0 };
  },
  silhouettes({ sorter }) {
    sorter.defaults.silhouette = { opacity: 0 };
  },
};
