import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from '@playwright/test';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const QUIET = ['--disable-quic', '--disable-background-networking', '--disable-component-update', '--disable-sync'];
const SOFTWARE = ['--use-angle=swiftshader', '--use-vulkan=swiftshader', '--use-webgpu-adapter=swiftshader'];
const LLVMPIPE = ['--enable-gpu', '--ignore-gpu-blocklist', '--use-angle=gles-egl'];
const HARDWARE = ['--enable-gpu', '--ignore-gpu-blocklist'];
const LINUX_HARDWARE = ['--use-angle=vulkan', '--disable-vulkan-surface'];

/** GPU=1 asks for a hardware renderer; whoever launches the browser must then refuse a software one. */
export const wantsGpu = process.env.GPU === '1';

/** RASTERISER=llvmpipe asks for Mesa's software renderer in place of SwiftShader. It has WebGL only. */
export const wantsLlvmpipe = process.env.RASTERISER === 'llvmpipe';

export const isSoftwareRenderer = (name) => /swiftshader|llvmpipe|lavapipe|software|basic render/i.test(name);

function findBrowser() {
  const setting = process.env.CHROMIUM_PATH;
  if (setting && !existsSync(setting)) throw new Error(`CHROMIUM_PATH is ${setting}, which does not exist.`);
  const onPath = (process.env.PATH ?? '').split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));
  return [setting, ...onPath, chromium.executablePath()].find((path) => path && existsSync(path));
}

const succeeds = (command) => spawnSync(command, { shell: true, stdio: 'inherit', timeout: 900_000 }).status === 0;

/** The path of a Chromium, installed now if the machine has none. */
export function ensureBrowser() {
  if (!findBrowser()) succeeds('npx playwright install chromium');
  if (!findBrowser() && process.getuid?.() === 0) succeeds('apt-get update -qq && apt-get install -y -qq chromium');
  const path = findBrowser();
  if (path) return path;
  throw new Error(
    'No browser was found, and none could be installed. Install Chromium or Chrome (on Debian: ' +
      '`sudo apt-get install chromium`), then put it on PATH or set CHROMIUM_PATH to it.',
  );
}

/** Playwright launch options, with WebGL 2 and WebGPU on. */
export function launchOptions(onLlvmpipe = wantsLlvmpipe) {
  if (onLlvmpipe) {
    const env = { ...process.env, LIBGL_ALWAYS_SOFTWARE: '1' };
    return { executablePath: ensureBrowser(), args: [...QUIET, ...LLVMPIPE], env };
  }
  const hardware = process.platform === 'linux' ? [...HARDWARE, ...LINUX_HARDWARE] : HARDWARE;
  return {
    executablePath: ensureBrowser(),
    args: [...QUIET, '--enable-unsafe-webgpu', '--enable-features=Vulkan', ...(wantsGpu ? hardware : SOFTWARE)],
  };
}
