import { defineConfig } from '@playwright/test';

const port = Number(process.env.PORT ?? 5173);

export default defineConfig({
  webServer: {
    // Vite allows one server for each mode, and frees it only when it is stopped gently.
    command: `npx vite --mode test --port ${port} --strictPort`,
    port,
    gracefulShutdown: { signal: 'SIGTERM', timeout: 5000 },
  },
  snapshotPathTemplate: 'baselines/{arg}{ext}',
  // The default threshold of 0.2 lets similar colours pass for each other.
  expect: { toHaveScreenshot: { threshold: 0.02 } },
  // Software rendering keeps the machine's GPU out of the picture.
  use: { launchOptions: { args: ['--use-angle=swiftshader'] } },
});
