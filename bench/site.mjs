import { createServer } from 'node:http';
import { SourceMap } from 'node:module';
import { relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';
import { aliases } from '../scripts/aliases.mjs';

export const PROJECT_ROOT = fileURLToPath(new URL('..', import.meta.url));

/** These make the page cross-origin isolated, which sharpens its timer from 100 µs to 5 µs. */
const ISOLATION = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' };

/** A production build in memory, left unminified so that profiles have names. */
async function bundle(modules) {
  const { output } = await build({
    root: PROJECT_ROOT,
    configFile: false,
    logLevel: 'error',
    resolve: { alias: aliases },
    build: {
      write: false,
      outDir: '.cache',
      minify: false,
      target: 'esnext',
      sourcemap: 'hidden',
      modulePreload: false,
      reportCompressedSize: false,
      rolldownOptions: {
        input: Object.fromEntries(modules.map((name) => [name, resolve(PROJECT_ROOT, 'bench', `${name}.js`)])),
        preserveEntrySignatures: 'allow-extension',
        output: { entryFileNames: '[name].js' },
      },
    },
  });
  return new Map(output.filter((file) => file.type === 'chunk').map((chunk) => [`/${chunk.fileName}`, chunk]));
}

/** Builds and serves `modules`: paths from this folder, with no extension. Each is served as `/<path>.js`. */
export async function serveSite(modules) {
  const chunks = await bundle(modules);
  const server = createServer((request, response) => {
    const chunk = chunks.get(request.url);
    response.writeHead(200, { ...ISOLATION, 'Content-Type': chunk ? 'text/javascript' : 'text/html' });
    response.end(chunk?.code ?? '<!doctype html><title>Benchmark</title>');
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  const url = `http://127.0.0.1:${server.address().port}`;

  /** The project file and line of a profiler's call frame, or null for the browser's own code. */
  function locate(callFrame) {
    const chunk = chunks.get(callFrame.url.slice(url.length));
    if (!chunk?.map) return null;
    chunk.sourceMap ??= new SourceMap(JSON.parse(chunk.map.toString()));
    const { originalSource, originalLine } = chunk.sourceMap.findEntry(callFrame.lineNumber, callFrame.columnNumber);
    if (!originalSource) return null;
    const file = resolve(PROJECT_ROOT, '.cache', chunk.fileName, '..', originalSource);
    return { file: relative(PROJECT_ROOT, file).replaceAll('\\', '/'), line: originalLine + 1 };
  }

  return { url, locate, close: () => server.close() };
}
