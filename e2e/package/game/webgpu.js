import * as THREE from 'three/webgpu';
import * as main from 'three-sprite-sort';
import * as library from 'three-sprite-sort/webgpu';
import { play } from './crossing.js';

if (main.SpriteMesh !== library.SpriteMesh) throw new Error('The entries have a copy of the classes each.');
play(THREE, library, await new THREE.WebGPURenderer().init());
