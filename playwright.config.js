import { defineConfig } from '@playwright/test';
import { launchOptions } from './scripts/browser.mjs';

// These open pages of their own, so they run once and not for each renderer.
const APPS = ['demo/**/*.spec.js', 'package/**/*.spec.js', 'react/**/*.spec.js', 'examples/**/*.spec.js'];
/** What the other browsers run; and what `npm test` runs on WebGPU. */
const CORE = /\/(crossing|random|batches|footprints|height|silhouettes|lights)\.spec/;
const BASICS = /\/(crossing|random|silhouettes)\.spec/;

/** A test tagged @webgl or @webgpu runs only on that renderer class, and one tagged @once only on WebGLRenderer. */
const project = (name, backend, engine, more) => ({
  name,
  use: { backend, engine },
  testIgnore: APPS,
  grepInvert: backend === 'webgl' ? /@webgpu/ : /@webgl|@once/,
  ...more,
});

export default defineConfig({
  testDir: 'e2e',
  testMatch: '**/*.spec.js',
  // Playwright empties this folder first, so runs side by side each need their own.
  outputDir: process.env.E2E_OUTPUT ?? 'test-results',
  snapshotPathTemplate: '{testDir}/{testFileDir}/baselines/{arg}{ext}',
  workers: 2,
  timeout: 180_000,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: { launchOptions: launchOptions() },
  projects: [
    { name: 'apps', testMatch: APPS },
    project('webgl', 'webgl', 'chromium'),
    project('webgpu', 'webgpu', 'chromium'),
    project('webgpu-basics', 'webgpu', 'chromium', { testMatch: BASICS }),
    project('webgpu-on-webgl2', 'webgpu-on-webgl2', 'chromium'),
    project('llvmpipe', 'webgl', 'llvmpipe'),
    project('firefox', 'webgl', 'firefox', { testMatch: CORE }),
    project('webkit', 'webgl', 'webkit', { testMatch: CORE }),
  ],
});
