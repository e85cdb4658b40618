// The painter's reference: what the library must draw, worked out slowly and plainly.
// It reads only public options, knows the library's classes only by `type`, and shares no code with src/.
export { comparePictures, pixelAt } from './compare.js';
export { paintersOrder } from './order.js';
export { paint } from './paint.js';
export { worldMatrixOf } from './space.js';
