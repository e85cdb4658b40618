import { fileURLToPath } from 'node:url';

const source = (file) => fileURLToPath(new URL(`../src/${file}`, import.meta.url));

/** Vite aliases that let the demo, the tests and the benchmark import the package by its public names. */
export const aliases = [
  { find: /^three-sprite-sort$/, replacement: source('index.ts') },
  { find: /^three-sprite-sort\/(webgpu|react)$/, replacement: source('$1.ts') },
];

// THREE_VERSION swaps in the oldest release that is supported on WebGLRenderer, or on WebGPURenderer.
const version = process.env.THREE_VERSION;
if (version?.startsWith('oldest')) aliases.push({ find: /^three(?=$|\/)/, replacement: `three-${version}` });
