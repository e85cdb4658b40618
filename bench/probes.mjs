// Measurements of ours alone. Each returns `{ text }` for the table, with a `value` if its row has a limit, and
// `wrong` if it saw a wrong answer.
import { profileAllocations } from './profiles.mjs';
import { formatMs } from './report.mjs';
import { SCENES } from './scenes/catalogue.js';
import { median } from './timing.mjs';

const CHECKED_PICKS = 40;

async function using(opening, measure) {
  const page = await opening;
  try {
    return await measure(page);
  } finally {
    await page.close();
  }
}

const openOurs = (lab, scene, beforeMount) => lab.openEntry({ scene, contender: 'ours' }, beforeMount);

export function measurePicking(lab, scene) {
  return using(openOurs(lab, scene), async ({ call }) => {
    const budget = { frames: 200, ms: 0, maxMs: 1500 };
    const { samples, wrongPicks } = await call('timePicks', { budget, checks: CHECKED_PICKS });
    return { text: `${formatMs(median(samples))} ms; ${wrongPicks} of ${CHECKED_PICKS} wrong`, wrong: wrongPicks > 0 };
  });
}

export function measureAllocation(lab, scene) {
  return using(openOurs(lab, scene), async (page) => {
    // Until a function is optimised, each of its fractional numbers is an object on the heap.
    await page.call('timeMainThread', { frames: 10_000, ms: 0, maxMs: 6000 });
    const { bytesPerFrame, sources } = await profileAllocations(lab, page, { frames: 1000, ms: 0, maxMs: 2000 });
    if (lab.settings.profile) {
      for (const [name, bytes] of sources) console.error(`${bytes.toFixed(1).padStart(10)} B a frame  ${name}`);
    }
    const value = Math.round(bytesPerFrame);
    return { value, text: `${value} B` };
  });
}

async function usedBytes({ devtools }) {
  // Array buffers are freed after the collection that finds them dead.
  for (let pass = 0; pass < 2; pass++) await devtools.send('HeapProfiler.collectGarbage');
  const { usedSize, backingStorageSize } = await devtools.send('Runtime.getHeapUsage');
  return usedSize + backingStorageSize;
}

/** The growth of the heap and its array buffers from before the renderer exists to after some frames. */
export function measureBatchMemory(lab, scene) {
  let before;
  const opening = openOurs(lab, scene, async (page) => {
    before = await usedBytes(page);
  });
  return using(opening, async (page) => {
    await page.call('timeMainThread', { frames: 10, ms: 0 });
    const value = ((await usedBytes(page)) - before) / SCENES[scene].count;
    return { value, text: `${value.toFixed(1)} B` };
  });
}

export function measureLitShift(lab) {
  return using(lab.openPage('page/lit-shift'), async ({ call }) => {
    const { largestOffset, largestChange, renderer } = await call('measureLitShift');
    lab.noteRenderer(renderer);
    return {
      text: `offset up to ${largestOffset.toPrecision(2)} tiles; shading changes by up to ${largestChange}/255`,
    };
  });
}
