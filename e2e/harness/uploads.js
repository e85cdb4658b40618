// Counts the bytes that a page sends to the GPU, at the browser's own interface.
import { spyDuring } from './spy.js';

const elementsOf = (data, offset = 0, length) =>
  (length || (data.length ?? data.byteLength) - offset) * (data.BYTES_PER_ELEMENT ?? 1);

// No format takes more than 16 bytes a texel, and no upload more than its source holds.
const texelsOf = (width, height, data) => Math.min(16 * width * height, data?.byteLength ?? 0);

const SIZES = [
  [WebGL2RenderingContext, 'bufferData', (_, data) => data.byteLength ?? 0],
  [WebGL2RenderingContext, 'bufferSubData', (_, _at, ...source) => elementsOf(...source)],
  [WebGL2RenderingContext, 'texImage2D', (...args) => texelsOf(args[3], args[4], args[8])],
  [WebGL2RenderingContext, 'texSubImage2D', (...args) => texelsOf(args[4], args[5], args[8])],
  [globalThis.GPUQueue, 'writeBuffer', (_, _at, ...source) => elementsOf(...source)],
  [
    globalThis.GPUQueue,
    'writeTexture',
    (_, data, _layout, size) => texelsOf(size.width ?? size[0], size.height ?? size[1], data),
  ],
  [globalThis.GPUDevice, 'createBuffer', ({ mappedAtCreation, size }) => (mappedAtCreation ? size : 0)],
];

export function bytesUploadedBy(action) {
  let bytes = 0;
  const spies = SIZES.map(([type, method, sizeOf]) => [type, method, (...args) => (bytes += sizeOf(...args))]);
  spyDuring(spies, action);
  return bytes;
}
