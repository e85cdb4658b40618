import { parseArgs } from 'node:util';
import { CONTENDERS } from './contenders/catalogue.js';
import { Lab, orError } from './lab.mjs';
import { formatReport, hasFailed } from './report.mjs';
import { ROWS } from './rows.mjs';
import { timeEntries } from './timing.mjs';

const ROW_IDS = ROWS.map((row) => row.id);
const USAGE = `Usage: npm run bench -- [options]

  --only <ids>          Rows to run, with commas between; * matches anything.
  --contenders <names>  Contenders to run, likewise.
  --quick               A short warm-up and few samples.
  --no-pictures         No picture check, and no count of draw calls.
  --profile             Print where our contenders spend their time.
  GPU=1                 Use a hardware GPU, and refuse a software renderer.
  RASTERISER=llvmpipe   Use Mesa's software renderer in place of SwiftShader.

The report goes to stdout, in Markdown. A wrong picture or an error gives exit code 1; a missed target does not.

Rows: ${ROW_IDS.join(', ')}

Contenders: ${Object.keys(CONTENDERS).join(', ')}`;

const FLAG = { type: 'boolean', default: false };
const PATTERNS = { type: 'string', default: '*' };
const OPTIONS = { only: PATTERNS, contenders: PATTERNS, quick: FLAG, profile: FLAG, 'no-pictures': FLAG, help: FLAG };

function select(patterns, names, noun) {
  const selected = patterns.split(',').flatMap((pattern) => {
    const matcher = new RegExp(`^${pattern.replace(/[^\w*-]/g, '\\$&').replaceAll('*', '.*')}$`);
    const matches = names.filter((name) => matcher.test(name));
    if (matches.length === 0) throw new Error(`No ${noun} is called "${pattern}". Choose from: ${names.join(', ')}.`);
    return matches;
  });
  return new Set(selected);
}

function plan(values) {
  const ids = select(values.only, ROW_IDS, 'row');
  const contenders = select(values.contenders, Object.keys(CONTENDERS), 'contender');
  const rows = ROWS.filter((row) => ids.has(row.id));
  const entriesOf = (row) => [row.subject, ...row.rivals, ...row.extras].filter((e) => contenders.has(e.contender));
  const races = rows.filter((row) => !row.probe && entriesOf(row).length > 0);
  const probeRows = rows.filter((row) => row.probe && contenders.has('ours'));
  if (races.length + probeRows.length === 0) throw new Error('None of those contenders takes part in those rows.');
  const entries = races.flatMap(entriesOf);
  const modules = new Set(['page/main', ...entries.map((entry) => `contenders/${CONTENDERS[entry.contender].module}`)]);
  if (probeRows.length > 0) modules.add('contenders/ours').add('page/lit-shift').add('page/sweep');
  return { races, probeRows, entries, modules: [...modules] };
}

async function run(values) {
  const { races, probeRows, entries, modules } = plan(values);
  const lab = await Lab.open(modules, {
    quick: values.quick,
    profile: values.profile,
    pictures: !values['no-pictures'],
  });
  try {
    const timings = await timeEntries(lab, entries);
    const probes = new Map();
    for (const row of probeRows) {
      console.error(`[${Math.round(process.uptime())} s] ${row.id}`);
      probes.set(row, await orError(() => row.probe(lab)));
    }
    console.log(formatReport({ lab, races, timings, probes }));
    if ([...timings.values(), ...probes.values()].some(hasFailed)) process.exitCode = 1;
  } finally {
    await lab.close();
  }
}

try {
  const { values } = parseArgs({ options: OPTIONS });
  if (values.help) console.log(USAGE);
  else await run(values);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
