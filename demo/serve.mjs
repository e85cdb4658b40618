import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, preview } from 'vite';

const configFile = fileURLToPath(new URL('vite.config.ts', import.meta.url));

/** Builds the site and serves it on a free port, from a subfolder as a static host might. */
export async function serveDemo() {
  const outDir = mkdtempSync(join(tmpdir(), 'three-sprite-sort-demo-'));
  const config = { configFile, logLevel: 'warn', build: { outDir, emptyOutDir: true } };
  await build(config);
  const server = await preview({ ...config, base: '/site/', appType: 'mpa', preview: { host: '127.0.0.1', port: 0 } });
  return {
    url: server.resolvedUrls.local[0],
    async close() {
      await server.close();
      rmSync(outDir, { recursive: true });
    },
  };
}
