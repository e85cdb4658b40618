import { defineConfig } from 'vitest/config';
import { aliases } from './scripts/aliases.mjs';
import { compactGlslPlugin } from './scripts/compact-glsl.mjs';

export default defineConfig({
  resolve: { alias: aliases },
  plugins: [compactGlslPlugin],
  build: {
    lib: { entry: { index: 'src/index.ts', webgpu: 'src/webgpu.ts', react: 'src/react.ts' }, formats: ['es'] },
    target: 'es2022',
    // Users' bundlers minify, and until then a stack trace has real names.
    minify: false,
    rolldownOptions: {
      external: /^(three|react|@react-three\/fiber)($|\/)/,
      output: { chunkFileNames: 'shared/[hash].js' },
    },
  },
  test: { include: ['test/**/*.test.{js,ts}'], testTimeout: 120_000 },
});
