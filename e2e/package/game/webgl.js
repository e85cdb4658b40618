import * as THREE from 'three';
import * as library from 'three-sprite-sort';
import { play } from './crossing.js';

play(THREE, library, new THREE.WebGLRenderer());
