// Runs every test, on a new machine too, and ends with one line of totals.
// With --oldest it also runs the unit tests and the WebGL pixel tests on the oldest supported three.js.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
const reports = mkdtempSync(join(tmpdir(), 'three-sprite-sort-'));
const totals = { passed: 0, failed: 0, skipped: 0 };

function succeeds(command, settings) {
  console.log(`\n> ${command}`);
  return spawnSync(command, { shell: true, stdio: 'inherit', env: { ...process.env, ...settings } }).status === 0;
}

/** A runner that crashes, or fails outside any test, counts as one failure. */
function record(succeeded, report, countsOf) {
  const counts = existsSync(report) ? countsOf(JSON.parse(readFileSync(report, 'utf8'))) : null;
  totals.passed += counts?.passed ?? 0;
  totals.skipped += counts?.skipped ?? 0;
  totals.failed += Math.max(counts?.failed ?? 1, succeeded ? 0 : 1);
}

function runUnitTests(version) {
  const report = join(reports, `unit-${version}.json`);
  const command = `npx vitest run --reporter=default --reporter=json --outputFile.json="${report}"`;
  record(succeeds(command, { THREE_VERSION: version }), report, (result) => ({
    passed: result.numPassedTests,
    failed: result.numFailedTests,
    skipped: result.numPendingTests + result.numTodoTests,
  }));
}

function runBrowserTests(version, filter = '') {
  const report = join(reports, `browser-${version}.json`);
  const settings = {
    THREE_VERSION: version,
    E2E_OUTPUT: join(process.env.E2E_OUTPUT ?? 'test-results', version),
    PLAYWRIGHT_JSON_OUTPUT_FILE: report,
    PLAYWRIGHT_HTML_OUTPUT_DIR: join('playwright-report', version),
    PLAYWRIGHT_HTML_OPEN: 'never',
  };
  record(succeeds(`npx playwright test --reporter=list,json,html ${filter}`, settings), report, ({ stats }) => ({
    passed: stats.expected,
    failed: stats.unexpected + stats.flaky,
    skipped: stats.skipped,
  }));
}

try {
  if (!existsSync('node_modules/@playwright/test') && !succeeds('npm ci')) throw new Error('npm ci failed.');
  // Imported only now, because it needs the dependencies.
  (await import('./browser.mjs')).ensureBrowser();
  const version = process.env.THREE_VERSION ?? 'newest';
  runUnitTests(version);
  runBrowserTests(version);
  if (process.argv.includes('--oldest')) {
    runUnitTests('oldest');
    runBrowserTests('oldest', '--project=webgl');
  }
} catch (error) {
  console.error(error.message);
  totals.failed++;
}

rmSync(reports, { recursive: true });
console.log(`\n${totals.passed} passed, ${totals.failed} failed${totals.skipped ? `, ${totals.skipped} skipped` : ''}`);
process.exitCode = totals.failed > 0 ? 1 : 0;
