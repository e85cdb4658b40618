import { defineConfig } from 'vitest/config';
import { aliases } from './scripts/aliases.mjs';
import { compactGlslPlugin } from './scripts/compact-glsl.mjs';

// Bundlers keep a class with a static block even if it is unused, but drop a whole file that is. So each class that
// the sorter does not import gets a file of its own.
const OPTIONAL = ['SortGroup', 'SpriteBatch', 'SpriteSortHelper', 'SpriteSortLoader', 'UsePoint'];

export default defineConfig({
  resolve: { alias: aliases },
  plugins: [compactGlslPlugin],
  build: {
    lib: { entry: { index: 'src/index.ts', webgpu: 'src/webgpu.ts', react: 'src/react.ts' }, formats: ['es'] },
    target: 'es2022',
    // Users' bundlers minify, and until then a stack trace has real names.
    minify: false,
    sourcemap: true,
    rolldownOptions: {
      external: /^(three|react|@react-three\/fiber)($|\/)/,
      preserveEntrySignatures: 'allow-extension',
      output: {
        chunkFileNames: ({ name }) => `shared/${OPTIONAL.includes(name) ? name : 'core'}.js`,
        codeSplitting: {
          includeDependenciesRecursively: false,
          groups: OPTIONAL.map((name) => ({ name, test: new RegExp(`\\b${name}\\.ts$`) })),
        },
      },
    },
  },
  test: { include: ['test/**/*.test.{js,ts}'], setupFiles: 'test/setup.js', testTimeout: 120_000, maxWorkers: '100%' },
});
