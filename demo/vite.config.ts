import { readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';
import { aliases } from '../scripts/aliases.mjs';

const root = fileURLToPath(new URL('.', import.meta.url));
const pages = readdirSync(root).filter((file) => file.endsWith('.html'));

export default defineConfig({
  root,
  // Relative addresses let the built site live in any folder of any static host.
  base: './',
  resolve: { alias: [...aliases, { find: '@project', replacement: fileURLToPath(new URL('..', import.meta.url)) }] },
  build: {
    // three.js alone is over Vite's default.
    chunkSizeWarningLimit: 900,
    rolldownOptions: { input: pages.map((page) => root + page) },
  },
});
