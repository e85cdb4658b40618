const TOP_FUNCTIONS = 30;
/** What a profile holds besides the timed work: the wait between frames, and the browser's bookkeeping. */
const UNTIMED = new Set(['readPixels', '(idle)', '(program)', '(root)']);

function describe(site, callFrame) {
  const place = site.locate(callFrame);
  return `${callFrame.functionName || '(anonymous)'}${place ? `  ${place.file}:${place.line}` : ''}`;
}

const addTo = (totals, key, amount) => totals.set(key, (totals.get(key) ?? 0) + amount);
const largest = (totals, count) => [...totals].sort((a, b) => b[1] - a[1]).slice(0, count);
const sum = (totals) => [...totals.values()].reduce((total, amount) => total + amount, 0);

/** Prints the functions with the most self time over some more main-thread frames. */
export async function printCpuProfile(lab, { call, devtools }, title) {
  await devtools.send('Profiler.enable');
  await devtools.send('Profiler.setSamplingInterval', { interval: 200 });
  await devtools.send('Profiler.start');
  const { frames } = await call('timeMainThread', { frames: 10, ms: 2000 });
  const { profile } = await devtools.send('Profiler.stop');

  const msPerHit = (profile.endTime - profile.startTime) / 1000 / profile.samples.length / frames;
  const selfMs = new Map();
  for (const { callFrame, hitCount } of profile.nodes) {
    if (hitCount && !UNTIMED.has(callFrame.functionName))
      addTo(selfMs, describe(lab.site, callFrame), hitCount * msPerHit);
  }
  const total = sum(selfMs);
  console.error(`\nSelf time a frame, inlined callees mostly included: ${title}, ${frames} frames`);
  for (const [name, ms] of largest(selfMs, TOP_FUNCTIONS)) {
    console.error(`${ms.toFixed(4).padStart(10)} ms ${((100 * ms) / total).toFixed(1).padStart(5)}%  ${name}`);
  }
}
