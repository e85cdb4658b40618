import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isOurs } from './contenders/catalogue.js';
import { orError } from './lab.mjs';
import { printCpuProfile } from './profiles.mjs';
import { HEIGHT, SCENES, WIDTH } from './scenes/catalogue.js';
import { PROJECT_ROOT } from './site.mjs';

const FULL = { warmUpTurns: { least: 5, most: 16 }, rounds: 7 };
const QUICK = { warmUpTurns: { least: 4, most: 8 }, rounds: 3 };
const WARM_UP_TURN = { frames: 1, ms: 250 };
const TURN = { frames: 2, ms: 100 };
const WHOLE_FRAMES = { frames: 2, ms: 200 };

/** Peers settle equal sort values in their own ways, which changes a few pixels. Ours may only in rings. */
const PEER_WRONG_PIXELS = 0.002 * WIDTH * HEIGHT;

export const entryKey = ({ scene, contender }) => `${scene} ${contender}`;

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

async function savePictures({ scene, contender }, page) {
  const folder = join(PROJECT_ROOT, '.cache', 'bench');
  mkdirSync(folder, { recursive: true });
  for (const [name, png] of Object.entries(await page.call('checkedPictures'))) {
    writeFileSync(join(folder, `${scene}-${contender}-${name}.png`), png, 'base64');
  }
  console.error(`  ${contender} drew a wrong picture: see ${folder}`);
}

async function checkPicture({ entry, page }) {
  const { drawCalls, wrongPixels } = await page.call('checkPicture');
  const inRings = (SCENES[entry.scene].ringShare ?? 0) * WIDTH * HEIGHT;
  const pictureRight = wrongPixels <= (isOurs(entry.contender) ? inRings : PEER_WRONG_PIXELS);
  if (!pictureRight) await savePictures(entry, page);
  return { drawCalls, wrongPixels, pictureRight };
}

/** Runs frames until the JIT has done its work: until two turns together have not gained a tenth on the best before. */
async function warmUp(page, { least, most }) {
  const times = [];
  const stillGaining = () => Math.min(...times.slice(-2)) < 0.9 * Math.min(...times.slice(0, -2));
  while (times.length < least || (times.length < most && stillGaining())) {
    times.push(median((await page.call('timeMainThread', WARM_UP_TURN)).samples));
  }
}

async function threadMs({ devtools }) {
  const { metrics } = await devtools.send('Performance.getMetrics');
  return 1000 * metrics.find(({ name }) => name === 'ThreadTime').value;
}

/** A turn's samples, and its mean CPU time a frame, which other programs on the machine disturb far less. */
async function takeTurn(page) {
  const before = await threadMs(page);
  const { samples, frames } = await page.call('timeMainThread', TURN);
  return { samples, cpuMs: ((await threadMs(page)) - before) / frames };
}

/** Times entries in turns, so that a change in the machine's load falls on all of them alike. */
async function runHeat(lab, entries) {
  const { warmUpTurns, rounds } = lab.settings.quick ? QUICK : FULL;
  const runners = entries.map((entry) => ({ entry, turns: [], wholeFrames: [], result: {} }));
  async function eachRunner(stage) {
    for (const runner of runners) {
      if (!runner.result.error) Object.assign(runner.result, await orError(() => stage(runner)));
    }
  }

  await eachRunner(async (runner) => {
    runner.page = await lab.openEntry(runner.entry);
    await runner.page.devtools.send('Performance.enable');
    await warmUp(runner.page, warmUpTurns);
  });
  for (let round = 0; round < rounds; round++) {
    await eachRunner(async ({ page, turns }) => {
      turns.push(await takeTurn(page));
    });
  }
  for (let round = 0; round < rounds; round++) {
    await eachRunner(async ({ entry, page, wholeFrames }) => {
      if (entry.isWhole) wholeFrames.push(...(await page.call('timeWholeFrames', WHOLE_FRAMES)).samples);
    });
  }
  await eachRunner(async (runner) => {
    const { entry, page, turns, wholeFrames } = runner;
    const turnMedians = turns.map(({ samples }) => median(samples));
    const times = {
      mainMs: median(turns.flatMap(({ samples }) => samples)),
      cpuMs: median(turns.map(({ cpuMs }) => cpuMs)),
      frameMs: entry.isWhole && median(wholeFrames),
      turnRange: [Math.min(...turnMedians), Math.max(...turnMedians)],
    };
    if (lab.settings.profile && isOurs(entry.contender)) await printCpuProfile(lab, page, entryKey(entry));
    return lab.settings.pictures ? { ...times, ...(await checkPicture(runner)) } : times;
  });
  for (const { page } of runners) await page?.close();
  return runners;
}

/** Measures each entry once. Returns a map from its key to the entry with its results. */
export async function timeEntries(lab, entries) {
  const heats = new Map();
  for (const entry of entries) {
    const name = SCENES[entry.scene].heat ?? entry.scene;
    const heat = heats.get(name) ?? new Map();
    heats.set(name, heat.set(entryKey(entry), { ...heat.get(entryKey(entry)), ...entry }));
  }
  const results = new Map();
  for (const [name, heat] of heats) {
    console.error(`[${Math.round(process.uptime())} s] ${name}`);
    for (const { entry, result } of await runHeat(lab, [...heat.values()])) {
      results.set(entryKey(entry), { ...entry, ...result });
    }
  }
  return results;
}
