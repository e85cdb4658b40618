// Measurements of ours alone. Each returns `{ text }` for the table, with a `value` if its row has a limit, and
// `wrong` if it saw a wrong answer.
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

/** The time to spawn ten times the actors, each asked for its sort value at once, over the time for the fewer. */
export function measureSpawning(lab) {
  return using(lab.openPage('page/sweep'), async ({ call }) => {
    const [few, many] = await call('timeSpawning', [500, 5000]);
    return { value: many / few, text: `${formatMs(few)} ms, then ${formatMs(many)} ms` };
  });
}

/** How many times as long a frame takes for each public property, when it has been `'read'` or is `'changed'`. */
export function measureProperties(lab, habit) {
  return using(lab.openPage('page/sweep'), async ({ call }) => {
    const costs = (await call('sweep', habit)).sort((a, b) => b.cost - a.cost);
    const describe = ({ name, cost }) => `${name} ${cost.toFixed(2)}x`;
    if (lab.settings.profile) console.error(costs.map(describe).join('\n'));
    const middle = median(costs.map(({ cost }) => cost)).toFixed(2);
    const worst = costs.slice(0, 3).map(describe).join(', ');
    return { value: costs[0].cost, text: `median of ${costs.length}: ${middle}x; worst: ${worst}` };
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
