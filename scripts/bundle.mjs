import { build } from 'vite';
import manifest from '../package.json' with { type: 'json' };
import { compactGlslPlugin } from './compact-glsl.mjs';

const peers = Object.keys(manifest.peerDependencies);

/** What a user's bundler makes of some exports of a file, or of all: one minified chunk, without the peers. */
export async function bundle(file, names) {
  const entry = `export ${names ? `{ ${names} }` : '*'} from ${JSON.stringify(file)};`;
  const { output } = await build({
    configFile: false,
    logLevel: 'error',
    plugins: [
      compactGlslPlugin,
      { name: 'entry', resolveId: (id) => (id === 'entry' ? id : null), load: (id) => (id === 'entry' ? entry : null) },
    ],
    build: {
      write: false,
      modulePreload: false,
      rolldownOptions: {
        input: 'entry',
        external: (id) => peers.some((peer) => id === peer || id.startsWith(`${peer}/`)),
        preserveEntrySignatures: 'strict',
      },
    },
  });
  return output[0];
}
