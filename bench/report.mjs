import { readFileSync } from 'node:fs';
import { availableParallelism, cpus, loadavg } from 'node:os';
import { join } from 'node:path';
import { HEIGHT, WIDTH } from './scenes/catalogue.js';
import { PROJECT_ROOT } from './site.mjs';
import { entryKey } from './timing.mjs';

const PACKAGES = ['three', 'pixi.js', 'phaser', '@three.ez/instanced-mesh'];
const NONE = '–';

const METHOD = `Main-thread time is the median time to move the scene and issue its frame, uploads included. While it is \
taken, every contender's draw calls are sent with no vertices and the graphics queue is drained between frames, so none \
of it is a wait for rasterisation. Whole-frame time is a real frame, up to its last pixel. \
Thread CPU is a cross-check: the main thread's mean CPU time, with garbage collection and the harness included. \
Contenders take turns, each in its own page, and each one's picture is compared with a plain painter's.`;

export const formatMs = (ms) => (!ms ? NONE : ms >= 100 ? ms.toFixed(0) : ms.toPrecision(3));

function table(headings, lines) {
  if (lines.length === 0) return '';
  return [headings, headings.map(() => '---'), ...lines].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

function describeMachine(lab) {
  const versionOf = (name) =>
    JSON.parse(readFileSync(join(PROJECT_ROOT, 'node_modules', name, 'package.json'))).version;
  return [
    `- Renderer: ${[...lab.rendererNames].join('; ')} (${lab.isSoftware ? 'software' : 'hardware'}), ${WIDTH}x${HEIGHT}`,
    `- CPU: ${cpus()[0].model.trim()}, ${availableParallelism()} cores, load average ${loadavg()[1].toFixed(1)}`,
    `- Chromium ${lab.browser.version()}, ${PACKAGES.map((name) => `${name} ${versionOf(name)}`).join(', ')}`,
  ].join('\n');
}

function describeTarget({ speedUp, cost }) {
  if (speedUp) return speedUp === 1 ? 'no slower' : `${speedUp}x the speed`;
  return cost ? `at most ${cost}x the time` : NONE;
}

export const hasFailed = (result) => Boolean(result.error || result.wrong || result.pictureRight === false);

function judgeRace(row, compared, slowdown) {
  if (compared.some(hasFailed)) return '**failed**';
  if (!row.speedUp && !row.cost) return 'reported';
  if (Number.isNaN(slowdown) || compared.length <= row.rivals.length) return 'incomplete';
  return slowdown <= (row.cost ?? 1 / row.speedUp) ? 'met' : '**missed**';
}

function raceLine(row, timings) {
  const [subject, ...rivals] = [row.subject, ...row.rivals].map((entry) => timings.get(entryKey(entry)));
  const [best] = rivals.filter((rival) => rival?.[row.metric]).sort((a, b) => a[row.metric] - b[row.metric]);
  const slowdown = subject?.[row.metric] / best?.[row.metric];
  const ratio = row.cost ? `${slowdown.toFixed(2)}x the time` : `${(1 / slowdown).toFixed(2)}x the speed`;
  const against = best && (best.scene === row.subject.scene ? best.contender : best.scene);
  return [
    row.id,
    row.title,
    formatMs(subject?.[row.metric]),
    best ? `${formatMs(best[row.metric])} (${against})` : NONE,
    Number.isNaN(slowdown) ? NONE : ratio,
    describeTarget(row),
    judgeRace(row, [subject, ...rivals].filter(Boolean), slowdown),
  ];
}

function judgeProbe({ limit }, result) {
  if (hasFailed(result)) return '**failed**';
  if (!limit) return 'reported';
  return result.value <= limit.value ? 'met' : '**missed**';
}

function probeLine([row, result]) {
  return [row.id, row.title, result.error ?? result.text, row.limit?.text ?? NONE, judgeProbe(row, result)];
}

function describePicture({ error, pictureRight, wrongPixels }) {
  if (error) return `**${error}**`;
  if (pictureRight === undefined) return 'not checked';
  if (wrongPixels === 0) return 'exact';
  return pictureRight ? `${wrongPixels} px differ` : `**${wrongPixels} px wrong**`;
}

function entryLine(result) {
  const { scene, contender, mainMs, cpuMs, turnRange, frameMs, drawCalls = NONE } = result;
  const range = turnRange?.map(formatMs).join(' to ') ?? NONE;
  return [
    scene,
    contender,
    formatMs(mainMs),
    range,
    formatMs(cpuMs),
    formatMs(frameMs),
    drawCalls,
    describePicture(result),
  ];
}

/** The whole report, in Markdown. `probes` maps each probe's row to its result. */
export function formatReport({ lab, races, timings, probes }) {
  const sections = [
    describeMachine(lab),
    METHOD,
    lab.settings.quick && 'This was a quick run, with a short warm-up and few samples.',
    table(
      ['Row', 'Scene', 'Ours (ms)', 'Against (ms)', 'Ratio', 'Target', 'Result'],
      races.map((row) => raceLine(lab.isSoftware ? row : { ...row, ...row.onGpu }, timings)),
    ),
    table(['Row', 'Measure', 'Ours', 'Target', 'Result'], [...probes].map(probeLine)),
    table(
      [
        'Scene',
        'Contender',
        'Main thread (ms)',
        'Range of turns',
        'Thread CPU (ms)',
        'Whole frame (ms)',
        'Draw calls',
        'Picture',
      ],
      [...timings.values()].map(entryLine),
    ),
  ];
  return sections.filter(Boolean).join('\n\n');
}
