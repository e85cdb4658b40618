// One page holds one contender in one scene. The runner calls these exports.
import { HEIGHT, SCENES, WIDTH } from '../scenes/catalogue.js';
import { Simulation, seededRandom } from '../scenes/simulation.js';
import { drain, rendererName, tap } from './graphics-tap.js';
import { compare, paint } from './painter.js';
import { capture, encodePng } from './pictures.js';

/** The timer ticks every 5 µs, so a sample averages as many frames as fill this time. */
const SAMPLE_MS = 0.5;

let simulation;
let contenderModule;
/** `{ canvas, graphics, draw(), order?(), pick?(x, y) }`: `draw` shows the simulation's current state. */
let contender;
let lastCheck;

export async function prepare(sceneId, moduleUrl) {
  if (!crossOriginIsolated) throw new Error('The page is not cross-origin isolated, so its timer is too coarse.');
  simulation = new Simulation(SCENES[sceneId]);
  contenderModule = await import(/* @vite-ignore */ moduleUrl);
}

/** Builds the contender's scene and returns the name of its renderer. */
export async function mount(options) {
  tap.muted = true;
  contender = await contenderModule.mount(simulation, options);
  return rendererName(contender.graphics);
}

function frame() {
  simulation.step();
  contender.draw();
}

async function sample(action, { frames, ms, maxMs = Infinity }) {
  const samples = [];
  const start = performance.now();
  let [done, grouped, groupedMs, elapsed] = [0, 0, 0, 0];
  while (samples.length === 0 || ((done < frames || elapsed < ms) && elapsed < maxMs)) {
    groupedMs += await action();
    done++;
    grouped++;
    if (groupedMs >= SAMPLE_MS) {
      samples.push(groupedMs / grouped);
      grouped = groupedMs = 0;
    }
    elapsed = performance.now() - start;
  }
  return { samples, frames: done };
}

async function timeMuted(work) {
  tap.muted = true;
  const start = performance.now();
  work();
  const ms = performance.now() - start;
  await drain(contender.graphics);
  return ms;
}

/** Runs for at least `budget.frames` and `budget.ms`, but no longer than `budget.maxMs`. */
export const timeMainThread = (budget) => sample(() => timeMuted(frame), budget);

export function timeWholeFrames(budget) {
  tap.muted = false;
  return sample(async () => {
    const start = performance.now();
    frame();
    await drain(contender.graphics);
    return performance.now() - start;
  }, budget);
}

const expectedPicture = () => paint(simulation, contender.order?.() ?? {});

/** Draws one real frame, from wherever the timed ones have led, and compares it with the painter's. */
export function checkPicture() {
  tap.muted = false;
  tap.drawCalls = 0;
  simulation.step();
  simulation.settle();
  contender.draw();
  const actual = capture(contender.canvas);
  const expected = expectedPicture().colours;
  lastCheck = { actual, expected };
  return { drawCalls: tap.drawCalls, wrongPixels: compare(actual, expected).wrongPixels };
}

/** The two pictures of the last check, as PNGs in base 64. */
export const checkedPictures = () => ({
  actual: encodePng(lastCheck.actual),
  expected: encodePng(lastCheck.expected),
});

/** Times one pick after each frame, as a hovering pointer would cause, then checks picks against the painter. */
export async function timePicks({ budget, checks }) {
  const random = seededRandom(2);
  const anyPixel = () => [Math.floor(random() * WIDTH), Math.floor(random() * HEIGHT)];
  const { samples } = await sample(async () => {
    await timeMuted(frame);
    const [x, y] = anyPixel();
    return timeMuted(() => contender.pick(x, y));
  }, budget);
  simulation.settle();
  contender.draw();
  const { owners } = expectedPicture();
  const wrong = Array.from({ length: checks }, anyPixel).filter(
    ([x, y]) => contender.pick(x, y) !== owners[y * WIDTH + x],
  );
  return { samples, wrongPicks: wrong.length };
}
