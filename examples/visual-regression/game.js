import * as THREE from 'three';
import { SpriteMesh, SpriteSorter } from 'three-sprite-sort';

const renderer = new THREE.WebGLRenderer();
renderer.setSize(160, 160);
document.body.append(renderer.domElement);
const camera = new THREE.OrthographicCamera(-80, 80, 120, -40, 0.1, 1000).translateZ(10);

const tree = new SpriteMesh({ frame: [0, 0, 64, 96], color: 'green' });
const player = new SpriteMesh({ frame: [0, 0, 16, 32], color: 'red' });
const world = new SpriteSorter().add(tree, player);
const scene = new THREE.Scene().add(world);
renderer.setAnimationLoop(() => renderer.render(scene, camera));

// For tests: stops the game, draws one frame with the player at (x, y), and returns any set-up problems.
window.pose = (x, y) => {
  renderer.setAnimationLoop(null);
  player.position.set(x, y, 0);
  renderer.render(scene, camera);
  return world.validate().map(({ message }) => message);
};
