import { defineConfig } from 'vitest/config';
import { aliases } from './scripts/aliases.mjs';

export default defineConfig({
  resolve: { alias: aliases },
  build: {
    lib: { entry: { index: 'src/index.ts', webgpu: 'src/webgpu.ts' }, formats: ['es'] },
    rolldownOptions: { external: /^(three|react|@react-three\/fiber)($|\/)/ },
  },
  test: { include: ['test/**/*.test.{js,ts}'], testTimeout: 120_000 },
});
