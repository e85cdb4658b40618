import { defineConfig } from '@playwright/test';

const port = Number(process.env.PORT ?? 5173);

export default defineConfig({
  webServer: { command: `npx vite --port ${port} --strictPort`, port },
  snapshotPathTemplate: 'baselines/{arg}{ext}',
  // The default threshold of 0.2 lets similar colours pass for each other.
  expect: { toHaveScreenshot: { threshold: 0.02 } },
  // Software rendering keeps the machine's GPU out of the picture.
  use: { launchOptions: { args: ['--use-angle=swiftshader'] } },
});
