// Each limit is reached and passed in a process with little memory, where a refusal that came late would crash.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { FileLoader } from 'three';
import { LIMITS } from 'three-sprite-sort';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { bundle } from '../scripts/bundle.mjs';

const HEAP_MEGABYTES = 256;
/** The heap's cap leaves typed arrays out, so the whole process is measured as well. */
const PROCESS_MEGABYTES = 768;

const three = import.meta.resolve(process.env.THREE_VERSION === 'oldest' ? 'three-oldest' : 'three');
let folder;

beforeAll(async () => {
  folder = mkdtempSync(join(tmpdir(), 'three-sprite-sort-'));
  const { code } = await bundle(fileURLToPath(new URL('../src/index.ts', import.meta.url)));
  writeFileSync(join(folder, 'lib.mjs'), code.replace(/from\s*"three"/g, `from "${three}"`));
});

afterAll(() => rmSync(folder, { recursive: true }));

/** Runs `script({ THREE, lib, camera, refusal }, argument)` under the cap. `refusal(action)` gives the message of its error. */
function runCapped(script, argument) {
  const program = `
    import * as THREE from '${three}';
    import * as lib from './lib.mjs';
    const warnings = [];
    console.warn = (warning) => warnings.push(warning);
    const camera = new THREE.OrthographicCamera(-64, 64, 64, -64, 0.1, 1000).translateZ(5);
    const refusal = (action) => Promise.resolve().then(action).then(() => 'not refused', String);
    const result = await (${script})({ THREE, lib, camera, refusal }, ${argument});
    console.log(JSON.stringify({ result, warnings, megabytes: process.resourceUsage().maxRSS / 1024 }));`;
  const flags = [`--max-old-space-size=${HEAP_MEGABYTES}`, '--input-type=module', '--eval', program];
  const { megabytes, ...output } = JSON.parse(execFileSync(process.execPath, flags, { cwd: folder, timeout: 100_000 }));
  expect(megabytes).toBeLessThan(PROCESS_MEGABYTES);
  return output;
}

const refused = (pattern) => expect.stringMatching(new RegExp(`^RangeError: .*${pattern}`));

test('the largest batch sorts, and one more sprite is refused', () => {
  const { result, warnings } = runCapped(async ({ lib, camera, refusal }) => {
    const batch = new lib.SpriteBatch({ capacity: lib.LIMITS.batchSprites });
    const sprite = { x: 0, y: 0 };
    for (let id = 0; id < lib.LIMITS.batchSprites; id++) {
      sprite.x = (id & 2047) - 2047;
      sprite.y = (id >> 11) - 2047;
      batch.addSprite(sprite);
    }
    return {
      picked: new lib.SpriteSorter().add(batch).pick([0, 0.5 / 64], camera).spriteId,
      more: await refusal(() => batch.addSprite()),
      capacity: await refusal(() => new lib.SpriteBatch({ capacity: 2 ** 31 })),
      count: batch.count,
    };
  });
  const most = LIMITS.batchSprites;
  expect(result).toEqual({
    picked: most - 1,
    more: refused(`at most ${most} \\(use several batches\\)`),
    capacity: refused(`0 to ${most}`),
    count: most,
  });
  expect(warnings).toEqual([]);
});

test('the deepest nesting sorts, clones and loads, and 50,000 levels get one warning', () => {
  const { result, warnings } = runCapped(({ THREE, lib, camera }) => {
    const nest = (levels) => {
      let top = new lib.SpriteMesh();
      for (let level = 1; level < levels; level++) top = new lib.SortGroup().add(top);
      return new lib.SpriteSorter().add(top);
    };
    const deepest = nest(lib.LIMITS.nesting);
    const twins = [deepest, deepest.clone(), new lib.SpriteSortLoader().parse(JSON.parse(JSON.stringify(deepest)))];
    const tooDeep = nest(50_000).add(new lib.SpriteMesh());
    new THREE.Scene().add(tooDeep).updateMatrixWorld();
    return {
      picked: [...twins, tooDeep].map((sorter) => sorter.pick([0, 0.5 / 64], camera)?.object.type),
      problems: tooDeep.validate().map(({ code }) => code),
    };
  });
  expect(result).toEqual({ picked: Array(4).fill('SpriteMesh'), problems: ['too-deep'] });
  expect(warnings).toEqual([expect.stringContaining('[too-deep]')]);
});

test.each([false, true])('a chain of 10,000 hosts is cut, and all are drawn, with the guests first: %s', (reversed) => {
  const script = ({ lib, camera }, reversed) => {
    const actors = [];
    for (let i = 0; i < 10_000; i++) actors.push(new lib.SpriteMesh().add(new lib.SpriteSort({ host: actors.at(-1) })));
    const sorter = new lib.SpriteSorter().add(...(reversed ? actors.reverse() : actors));
    sorter.update(camera);
    return sorter.stats.partsInView;
  };
  const { result, warnings } = runCapped(script, reversed);
  expect(result).toBe(10_000);
  expect(warnings.length).toBeGreaterThan(0);
  expect(warnings.filter((warning) => !warning.includes('[host-cycle]'))).toEqual([]);
});

test('a file with too many objects, sprites or levels is refused before anything is built', () => {
  const { result } = runCapped(async ({ THREE, lib, refusal }) => {
    const { savedObjects, savedSprites, batchSprites } = lib.LIMITS;
    const group = (children) => ({ type: 'Group', children });
    const batch = (count) => ({ type: 'SpriteBatch', spriteSort: { version: 1, sprites: Array(count).fill({}) } });
    let deep = group([]);
    for (let level = 0; level < 200_000; level++) deep = group([deep]);
    const loop = group([]);
    loop.children.push(loop);
    const files = {
      objects: group(Array(savedObjects).fill(group([]))),
      batch: batch(batchSprites + 1),
      sprites: group([...Array(savedSprites / batchSprites).fill(batch(batchSprites)), batch(1)]),
      deep,
      loop,
    };
    const loader = new lib.SpriteSortLoader();
    const { id } = new THREE.Object3D();
    for (const [name, object] of Object.entries(files)) files[name] = await refusal(() => loader.parse({ object }));
    return { ...files, built: new THREE.Object3D().id - id - 1 };
  });
  expect(result).toEqual({
    objects: refused(`more than ${LIMITS.savedObjects} objects; split it`),
    batch: refused(`more than ${LIMITS.batchSprites} sprites; split it`),
    sprites: refused(`more than ${LIMITS.savedSprites} sprites; split it`),
    deep: refused(`deeper than ${LIMITS.nesting} levels; flatten it`),
    loop: refused(`deeper than ${LIMITS.nesting} levels; flatten it`),
    built: 0,
  });
});

test.runIf('abort' in FileLoader.prototype).each([true, false])(
  'a download past the limit is stopped, with its length announced: %s',
  (announced) => {
    const script = async ({ lib, refusal }, announced) => {
      const megabyte = new Uint8Array(2 ** 20);
      let megabytes = 0;
      globalThis.ProgressEvent = function ProgressEvent(_, fields) {
        Object.assign(this, fields);
      };
      // An endless file, which stops as a real download does.
      globalThis.fetch = async ({ signal }) => {
        async function pull(stream) {
          await new Promise(setImmediate);
          if (signal.aborted) stream.error(signal.reason);
          else stream.enqueue(megabyte);
          megabytes++;
        }
        return new Response(new ReadableStream({ pull }), { headers: announced ? { 'Content-Length': 1e10 } : {} });
      };
      return [await refusal(() => new lib.SpriteSortLoader().loadAsync('https://game.test/level.json')), megabytes];
    };
    const [message, megabytes] = runCapped(script, announced).result;
    expect(message).toEqual(refused(`level.json has more than ${LIMITS.savedBytes} bytes; split it`));
    expect(megabytes).toBeLessThan((announced ? 0 : LIMITS.savedBytes / 2 ** 20) + 5);
  },
);

test('a batch of a million sprites is saved and loaded', () => {
  const { result } = runCapped(({ lib }) => {
    const batch = new lib.SpriteBatch({ capacity: 1e6 });
    for (let id = 0; id < 1e6; id++) batch.addSprite({ x: id % 1000, y: id / 1000, flipX: id % 2 === 1, color: id });
    const loaded = new lib.SpriteSortLoader().parse(JSON.parse(JSON.stringify(batch)));
    const { x, flipX, color } = loaded.getSpriteAt(999_999);
    return [loaded.count, x, flipX, color.getHex()];
  });
  expect(result).toEqual([1e6, 999, true, 999_999]);
});
