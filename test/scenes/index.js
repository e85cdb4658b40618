export * from './art.js';
export { createRandom } from './random.js';
export { FEATURES, randomFeatures, randomScene } from './random-scene.js';
export { World } from './world.js';
