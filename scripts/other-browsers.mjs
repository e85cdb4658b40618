// Firefox and WebKit as Debian builds them, which Playwright cannot drive. They show a page on a virtual display.
import { spawn, spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';

const onPath = (...names) =>
  (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find(existsSync);

const inside = (folder) => (existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : []);
const inLibraries = (test) =>
  inside('/usr/lib')
    .filter((path) => path.endsWith('-linux-gnu'))
    .flatMap(inside)
    .filter(test);

/** WebGL with no GPU, and no errands of its own on the network. */
const FIREFOX_SETTINGS = {
  'webgl.force-enabled': true,
  'webgl.sanitize-unmasked-renderer': false,
  'dom.max_script_run_time': 0,
  'browser.shell.checkDefaultBrowser': false,
  'browser.aboutwelcome.enabled': false,
  'browser.safebrowsing.malware.enabled': false,
  'browser.safebrowsing.phishing.enabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'network.dns.disabled': true,
};

const MESA = 'libgl1-mesa-dri libegl-mesa0 libgles2 libegl1 libgl1';

/** Each has its Debian packages, and finds its program. */
const PROGRAMS = {
  llvmpipe: { packages: MESA, find: () => inLibraries((path) => /libEGL_mesa\.so/.test(path))[0] },
  firefox: {
    packages: `firefox-esr libpci3 xvfb xauth ${MESA}`,
    find: () => onPath('xvfb-run') && onPath('firefox-esr', 'firefox'),
    argumentsFor(home) {
      const lines = Object.entries(FIREFOX_SETTINGS).map(([name, value]) => `user_pref("${name}", ${value});`);
      writeFileSync(join(home, 'user.js'), lines.join('\n'));
      return ['--no-remote', '--profile', home];
    },
  },
  webkit: {
    packages: `webkit2gtk-driver xvfb xauth ${MESA}`,
    find: () =>
      onPath('xvfb-run') &&
      inLibraries((path) => /webkit2?gtk-/.test(path))
        .map((path) => join(path, 'MiniBrowser'))
        .find(existsSync),
    argumentsFor: () => [],
  },
};

/** Whether the machine has `llvmpipe`, `firefox` or `webkit`. As root, it installs what is missing. */
export function ensureInstalled(name) {
  const { find, packages } = PROGRAMS[name];
  if (!find() && process.getuid?.() === 0 && onPath('apt-get')) {
    const command = `apt-get update -qq && apt-get install -y -qq --no-install-recommends ${packages}`;
    spawnSync(command, { shell: true, stdio: ['ignore', 'ignore', 'inherit'], timeout: 600_000 });
  }
  return Boolean(find());
}

export const packagesOf = (name) => PROGRAMS[name].packages;

/** Opens an address in `firefox` or `webkit`. Returns what closes it. */
export function openIn(name, url) {
  const { find, argumentsFor, packages } = PROGRAMS[name];
  if (!find()) throw new Error(`No ${name} was found. On Debian: sudo apt-get install ${packages}`);
  const home = mkdtempSync(join(tmpdir(), `three-sprite-sort-${name}-`));
  const env = { ...process.env, HOME: home, LIBGL_ALWAYS_SOFTWARE: '1' };
  const child = spawn('xvfb-run', ['-a', find(), ...argumentsFor(home), url], { env, detached: true, stdio: 'ignore' });
  const exited = new Promise((resolve) => child.on('exit', resolve));
  return async () => {
    // The display and the browser are in its group.
    process.kill(-child.pid);
    await exited;
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  };
}
