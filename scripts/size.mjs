// Prints what the built package adds to a page, bundled without its peers and minified.
import { dirname, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { minifySync } from 'vite';
import manifest from '../package.json' with { type: 'json' };
import { bundle } from './bundle.mjs';

const ACTORS = ['SpriteSorter', 'SpriteSort', 'SpriteMesh', 'VisualRoot'];

const pathOf = (file) => fileURLToPath(new URL(`../${file}`, import.meta.url));
const kilobytes = (bytes) => `${(bytes / 1000).toFixed(1)} KB`;
const gzipped = (code) => gzipSync(code, { level: 9 }).length;
const print = (label, { code }) =>
  console.log(`${label}: ${kilobytes(Buffer.byteLength(code))} minified, ${kilobytes(gzipped(code))} gzipped`);

for (const [subpath, { default: file }] of Object.entries(manifest.exports)) {
  if (file) print(`${manifest.name + subpath.slice(1)}, every export`, await bundle(pathOf(file)));
}
print(`${manifest.name}, only ${ACTORS.join(', ')}`, await bundle(pathOf('dist/index.js'), ACTORS));

const folders = new Map();
for (const [id, { code }] of Object.entries((await bundle(pathOf('src/index.ts'))).modules)) {
  const folder = relative(pathOf('.'), dirname(id));
  if (code) folders.set(folder, `${folders.get(folder) ?? ''}${code}\n`);
}
const sizes = [...folders].map(([folder, code]) => [
  folder,
  gzipped(minifySync('part.js', code, { module: false }).code),
]);
const total = sizes.reduce((sum, [, size]) => sum + size, 0);
console.log('\nShares of the main entry, with each folder minified and gzipped alone:');
for (const [folder, size] of sizes.sort((a, b) => b[1] - a[1])) {
  console.log(`  ${folder}: ${Math.round((100 * size) / total)}%`);
}
