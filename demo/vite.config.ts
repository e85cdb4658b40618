import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';
import { aliases } from '../scripts/aliases.mjs';

const root = fileURLToPath(new URL('.', import.meta.url));
const pages = readdirSync(root).filter((file) => file.endsWith('.html'));
const failure = readFileSync(new URL('site/failure.html', import.meta.url), 'utf8');

export default defineConfig({
  root,
  // Relative addresses let the built site live in any folder of any static host.
  base: './',
  resolve: { alias: [...aliases, { find: '@project', replacement: fileURLToPath(new URL('..', import.meta.url)) }] },
  plugins: [{ name: 'failure-notice', transformIndexHtml: (html) => html.replace('<body>', () => `<body>${failure}`) }],
  build: {
    // three.js alone is over Vite's default.
    chunkSizeWarningLimit: 900,
    rolldownOptions: { input: pages.map((page) => root + page) },
  },
});
