import { defineConfig } from '@playwright/test';
import { launchOptions } from './scripts/browser.mjs';

// These open pages of their own, so they run once and not for each renderer.
const APPS = ['demo.spec.js', 'package/**/*.spec.js', 'react/**/*.spec.js', 'examples/**/*.spec.js'];

const CORE = /\/(crossing|random|batches|footprints|height|silhouettes|lights)\.spec/;

/** A test tagged @webgl or @webgpu runs only on that renderer class, and one tagged @once only in the first project. */
const rendererProject = (backend, grepInvert) => ({ name: backend, use: { backend }, testIgnore: APPS, grepInvert });

export default defineConfig({
  testDir: 'e2e',
  testMatch: '**/*.spec.js',
  // Playwright empties this folder first, so runs side by side each need their own.
  outputDir: process.env.E2E_OUTPUT ?? 'test-results',
  snapshotPathTemplate: '{testDir}/{testFileDir}/baselines/{arg}{ext}',
  workers: 1,
  timeout: 180_000,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: { launchOptions: launchOptions() },
  projects: [
    rendererProject('webgl', /@webgpu/),
    rendererProject('webgpu', /@webgl|@once/),
    rendererProject('webgpu-on-webgl2', /@webgl|@once/),
    { ...rendererProject('webgl', /@webgpu/), name: 'llvmpipe', use: { engine: 'llvmpipe' } },
    ...['firefox', 'webkit'].map((engine) => ({
      name: engine,
      use: { engine },
      testMatch: CORE,
      grepInvert: /@webgpu/,
    })),
    { name: 'apps', testMatch: APPS },
  ],
});
