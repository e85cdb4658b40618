// Prints what each entry of the built package adds to a page: every export, bundled without its peers and minified.
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { build } from 'vite';
import manifest from '../package.json' with { type: 'json' };

const peers = Object.keys(manifest.peerDependencies);
const kilobytes = (bytes) => `${(bytes / 1000).toFixed(1)} KB`;

for (const [subpath, { default: file }] of Object.entries(manifest.exports)) {
  if (!file) continue;
  const { output } = await build({
    configFile: false,
    logLevel: 'error',
    build: {
      write: false,
      modulePreload: false,
      rolldownOptions: {
        input: fileURLToPath(new URL(`../${file}`, import.meta.url)),
        external: (id) => peers.some((peer) => id === peer || id.startsWith(`${peer}/`)),
        preserveEntrySignatures: 'strict',
      },
    },
  });
  const code = Buffer.from(output[0].code);
  const sizes = `${kilobytes(code.length)} minified, ${kilobytes(gzipSync(code, { level: 9 }).length)} gzipped`;
  console.log(`${manifest.name + subpath.slice(1)}: ${sizes}`);
}
