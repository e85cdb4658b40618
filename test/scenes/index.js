export * from './art.js';
export * from './crowd.js';
export * from './furniture.js';
export * from './garden.js';
export * from './models.js';
export { createRandom } from './random.js';
export { FEATURES, randomFeatures, randomScene } from './random-scene.js';
export { addWall } from './walls.js';
export { World } from './world.js';
