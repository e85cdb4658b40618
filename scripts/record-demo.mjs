// Plays the gorge with a stopped clock, a frame at a time, and writes the README's animated picture.
import { mkdirSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { chromium } from '@playwright/test';
import gifenc from 'gifenc';
import { PNG } from 'pngjs';
import { serveDemo } from '../demo/serve.mjs';
import { launchOptions } from './browser.mjs';

const FOLDER = new URL('../docs/media/', import.meta.url);
const MOST_BYTES = 1_500_000;
const SIZE = { width: 840, height: 620 };
/** Milliseconds. A GIF counts time in tens. */
const FRAME = 80;
/** The last entry of the palette marks a pixel that did not change. */
const UNCHANGED = 255;

/** The keys held, and for how many frames. The walk never makes the camera move, which keeps the file small. */
// biome-ignore format: a row for each stretch
const WALK = [
  ['', 3],
  ['ArrowUp', 20], // up the stairs
  ['ArrowRight', 21], ['', 6], ['ArrowRight', 21], // over the bridge
  ['ArrowDown', 20], // down the blocks
  ['ArrowLeft', 16], ['ArrowUp', 30], ['', 4], // and under the bridge
];

async function play(page) {
  const frames = [];
  for (const [held, count] of WALK) {
    const keys = held.split(' ').filter(Boolean);
    for (const key of keys) await page.keyboard.down(key);
    for (let frame = 0; frame < count; frame++) {
      await page.clock.fastForward(FRAME);
      frames.push(PNG.sync.read(await page.screenshot()).data);
    }
    for (const key of keys) await page.keyboard.up(key);
  }
  return frames;
}

/** The commonest colours, exactly: pixel art has few, and a general quantizer would shift them. */
function choosePalette(frames) {
  const uses = new Map();
  for (const frame of frames.filter((_, index) => index % 8 === 0)) {
    for (let at = 0; at < frame.length; at += 8) {
      const color = frame.readUIntBE(at, 3);
      uses.set(color, (uses.get(color) ?? 0) + 1);
    }
  }
  const commonest = [...uses].sort((a, b) => b[1] - a[1]).slice(0, UNCHANGED);
  return commonest.map(([color]) => [color >> 16, (color >> 8) & 255, color & 255]);
}

function encode(frames) {
  const palette = choosePalette(frames);
  const indices = new Map();
  const indexOf = (frame, at) => {
    const color = frame.readUIntBE(at, 3);
    if (!indices.has(color)) indices.set(color, gifenc.nearestColorIndex(palette, frame.subarray(at, at + 3)));
    return indices.get(color);
  };
  const gif = gifenc.GIFEncoder();
  const fullPalette = Array.from({ length: 256 }, (_, index) => palette[index] ?? [0, 0, 0]);
  let previous;
  for (const frame of frames) {
    const indexed = Uint8Array.from({ length: frame.length / 4 }, (_, pixel) => indexOf(frame, pixel * 4));
    const changes = indexed.map((index, pixel) => (index === previous?.[pixel] ? UNCHANGED : index));
    // Disposal method 1 leaves each frame under the next.
    const options = { delay: FRAME, dispose: 1, transparent: Boolean(previous), transparentIndex: UNCHANGED };
    gif.writeFrame(changes, SIZE.width, SIZE.height, previous ? options : { ...options, palette: fullPalette });
    previous = indexed;
  }
  gif.finish();
  return gif.bytes();
}

const site = await serveDemo();
const browser = await chromium.launch(launchOptions());
try {
  const page = await browser.newPage({ viewport: SIZE });
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  await page.goto(new URL('gorge.html', site.url).href);
  await page.addStyleTag({ content: 'header, .panel { display: none } .stage { position: fixed; inset: 0 }' });
  await page.waitForFunction((width) => document.querySelector('canvas').clientWidth === width, SIZE.width);

  const frames = await play(page);
  const bytes = encode(frames);
  if (bytes.length > MOST_BYTES)
    throw new Error(`The picture takes ${bytes.length} bytes; shorten WALK to fit ${MOST_BYTES}.`);
  mkdirSync(FOLDER, { recursive: true });
  const file = fileURLToPath(new URL('demo.gif', FOLDER));
  writeFileSync(file, bytes);
  console.log(`Wrote ${file}: ${frames.length} frames, ${bytes.length} bytes.`);
} finally {
  await browser.close();
  await site.close();
}
