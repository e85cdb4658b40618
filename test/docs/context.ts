// What the quick start sets up, and the examples on the other pages go on using.
/// <reference path="./troika.d.ts" />
import * as THREE from 'three';
import { SpriteMesh, SpriteSort, SpriteSorter, VisualRoot } from 'three-sprite-sort';

const renderer = new THREE.WebGLRenderer();

export function createContext() {
  const camera = new THREE.OrthographicCamera(-160, 160, 120, -120, 0.1, 1000).translateZ(10);
  const sheet = Object.assign(document.createElement('canvas'), { width: 256, height: 256 });
  sheet.getContext('2d')?.fillRect(0, 0, 256, 256);
  const map: THREE.Texture = new THREE.CanvasTexture(sheet);
  const tree = new SpriteMesh({ frame: [0, 0, 64, 96] });
  const body = new SpriteMesh({ frame: [0, 0, 16, 32] });
  const sort = new SpriteSort();
  const player = new THREE.Object3D().add(new VisualRoot().add(body), sort);
  const world = new SpriteSorter().add(tree, player);
  return { renderer, scene: new THREE.Scene().add(world), camera, map, world, player, body, tree, sort };
}
