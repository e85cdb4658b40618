// Runs the tests, on a new machine too, and ends with one line of totals.
// `quick` has every kind of check, with little repetition. `all` has the whole matrix. Both may be named.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { ensureInstalled, packagesOf } from './other-browsers.mjs';

const FEW = { SCENES: '3', PLAY_STEPS: '200', ORDER_RUNS: '12', FUZZ_RUNS: '600', PROGRAMS: '30', QUICK: '1' };
const SOME = { SCENES: '8', PLAY_STEPS: '200' };
const NOT_SLOW = '--grep-invert @slow';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
const reports = mkdtempSync(join(tmpdir(), 'three-sprite-sort-'));
const totals = { passed: 0, failed: 0, skipped: 0 };
const notes = [];

function succeeds(command, settings) {
  console.log(`\n> ${command}`);
  return spawnSync(command, { shell: true, stdio: 'inherit', env: { ...settings, ...process.env } }).status === 0;
}

/** A runner that crashes, or fails outside any test, counts as one failure. */
function record(succeeded, report, countsOf) {
  const counts = existsSync(report) ? countsOf(JSON.parse(readFileSync(report, 'utf8'))) : null;
  totals.passed += counts?.passed ?? 0;
  totals.skipped += counts?.skipped ?? 0;
  totals.failed += Math.max(counts?.failed ?? 1, succeeded ? 0 : 1);
}

function runUnitTests(name, settings, filter = '') {
  const report = join(reports, `unit-${name}.json`);
  const command = `npx vitest run --reporter=default --reporter=json --outputFile.json="${report}" ${filter}`;
  record(succeeds(command, settings), report, (result) => ({
    passed: result.numPassedTests,
    failed: result.numFailedTests,
    skipped: result.numPendingTests + result.numTodoTests,
  }));
}

function runBrowserTests(name, settings, projects, filter = '') {
  const report = join(reports, `browser-${name}.json`);
  const outputs = {
    E2E_OUTPUT: join('test-results', name),
    PLAYWRIGHT_JSON_OUTPUT_FILE: report,
    PLAYWRIGHT_HTML_OUTPUT_DIR: join('playwright-report', name),
    PLAYWRIGHT_HTML_OPEN: 'never',
  };
  const command = `npx playwright test --reporter=list,json,html ${filter} --project ${projects.join(' ')}`;
  record(succeeds(command, { ...settings, ...outputs }), report, ({ stats }) => ({
    passed: stats.expected,
    failed: stats.unexpected + stats.flaky,
    skipped: stats.skipped,
  }));
}

const SUITES = {
  quick() {
    runUnitTests('quick', FEW);
    runBrowserTests('quick', FEW, ['webgl', 'webgpu-basics', 'apps'], NOT_SLOW);
  },
  all() {
    const others = ['llvmpipe', 'firefox', 'webkit'].filter((name) => {
      const isThere = ensureInstalled(name);
      if (!isThere) notes.push(`Skipped ${name}. On Debian: sudo apt-get install ${packagesOf(name)}`);
      return isThere;
    });
    runUnitTests('all', {});
    runBrowserTests('all', {}, ['webgl', 'apps']);
    runBrowserTests('webgpu', SOME, ['webgpu', 'webgpu-on-webgl2']);
    if (others.length > 0) runBrowserTests('others', SOME, others, NOT_SLOW);
    // The docs describe the newest three.js.
    runUnitTests('oldest', { ...FEW, THREE_VERSION: 'oldest' }, '--exclude "test/docs*"');
    runBrowserTests('oldest', { ...FEW, THREE_VERSION: 'oldest' }, ['webgl'], NOT_SLOW);
    runBrowserTests('oldest-webgpu', { ...FEW, THREE_VERSION: 'oldest-webgpu' }, ['webgpu'], NOT_SLOW);
  },
};

try {
  if (!existsSync('node_modules/@playwright/test') && !succeeds('npm ci')) throw new Error('npm ci failed.');
  // Imported only now, because it needs the dependencies.
  (await import('./browser.mjs')).ensureBrowser();
  for (const name of process.argv.slice(2)) {
    if (!Object.hasOwn(SUITES, name)) throw new Error(`There is no suite "${name}". Choose quick or all.`);
    SUITES[name]();
  }
} catch (error) {
  console.error(error.message);
  totals.failed++;
}

rmSync(reports, { recursive: true });
for (const note of notes) console.log(note);
console.log(`\n${totals.passed} passed, ${totals.failed} failed${totals.skipped ? `, ${totals.skipped} skipped` : ''}`);
process.exitCode = totals.failed > 0 ? 1 : 0;
