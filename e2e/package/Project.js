// A user's project, outside the checkout, with the package installed in it as a user would.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdtempSync, readdirSync, readFile, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

export const CHECKOUT = fileURLToPath(new URL('../..', import.meta.url));

// Versions are those that the checkout has installed, so npm finds them in its cache.
const env = {
  ...process.env,
  NODE_ENV: undefined,
  FORCE_COLOR: undefined,
  NO_COLOR: '1',
  npm_config_loglevel: 'error',
  npm_config_prefer_offline: 'true',
  npm_config_audit: 'false',
  npm_config_fund: 'false',
};

/** Returns what a command printed, or throws with it. */
export function run(command, cwd) {
  const { status, stdout, stderr } = spawnSync(command, { cwd, env, shell: true, encoding: 'utf8', timeout: 540_000 });
  if (status !== 0) throw new Error(`\`${command}\` failed:\n${stdout}${stderr}`);
  return stdout + stderr;
}

function installed(folder) {
  const { name, version } = JSON.parse(readFileSync(join(CHECKOUT, 'node_modules', folder, 'package.json'), 'utf8'));
  return `${name}@${version}`;
}

export class Project {
  #parent = mkdtempSync(join(tmpdir(), 'three-sprite-sort-user-'));
  #stoppers = [];
  folder = join(this.#parent, 'game');

  constructor() {
    cpSync(new URL('game', import.meta.url), this.folder, { recursive: true });
    writeFileSync(join(this.folder, 'package.json'), '{ "private": true, "type": "module" }');
  }

  /** Packs the checkout, and returns the tarball's path. */
  tarball() {
    const find = () => readdirSync(this.#parent).find((file) => file.endsWith('.tgz'));
    if (!find()) run(`npm pack --pack-destination "${this.#parent}"`, CHECKOUT);
    return join(this.#parent, find());
  }

  /** Commits the working tree to a new repository, since the checkout's own may be shallow, behind or missing. */
  gitUrl() {
    const repository = join(this.#parent, 'repository.git');
    const git = `git --git-dir="${repository}" --work-tree=. -c user.name=Test -c user.email=test@example.com`;
    run(`git init --bare "${repository}"`);
    run(`${git} add --all && ${git} commit --no-gpg-sign --no-verify --message=Snapshot`, CHECKOUT);
    return `git+${pathToFileURL(repository)}`;
  }

  /** Installs packages by their folders in the checkout's node_modules, and one more from anywhere. */
  install(folders, source) {
    this.run(`npm install ${folders.map(installed).join(' ')} ${source ? `"${source}"` : ''}`);
  }

  run(command) {
    return run(command, this.folder);
  }

  /** Starts the project's own Vite, and returns its address. */
  serveVite(mode) {
    const command = ['node_modules/vite/bin/vite.js', mode, '--host', '127.0.0.1', '--port', '0'];
    const server = spawn(process.execPath, command, { cwd: this.folder, env });
    const closed = once(server, 'close');
    this.#stoppers.push(() => server.kill() && closed);
    return new Promise((resolve, reject) => {
      let printed = '';
      const read = (text) => {
        printed += text;
        const address = printed.match(/http:\/\/127\.0\.0\.1:\d+\//);
        if (address) resolve(address[0]);
      };
      server.stdout.on('data', read);
      server.stderr.on('data', read);
      server.on('close', () => reject(new Error(`Vite stopped:\n${printed}`)));
    });
  }

  /** Serves the project's files as they are, and returns the address. */
  async serveFiles() {
    const server = createServer((request, response) => {
      const { pathname } = new URL(request.url, 'http://127.0.0.1');
      response.setHeader('Content-Type', pathname.endsWith('.js') ? 'text/javascript' : 'text/html');
      readFile(join(this.folder, pathname), (error, content) => response.writeHead(error ? 404 : 200).end(content));
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    this.#stoppers.push(() => server.close());
    return `http://127.0.0.1:${server.address().port}/`;
  }

  async remove() {
    for (const stop of this.#stoppers) await stop();
    rmSync(this.#parent, { recursive: true });
  }
}
