import { chromium } from '@playwright/test';
import { isSoftwareRenderer, launchOptions, wantsGpu, wantsLlvmpipe } from '../scripts/browser.mjs';
import { CONTENDERS } from './contenders/catalogue.js';
import { serveSite } from './site.mjs';

export class WrongRendererError extends Error {}

/** One browser and the site it loads. Each page has a process of its own, so contenders share no heap or JIT state. */
export class Lab {
  rendererNames = new Set();

  static async open(modules, settings) {
    // A large frame can keep a software renderer busy for longer than the watchdog allows.
    const options = launchOptions();
    options.args.push('--disable-gpu-watchdog');
    const site = await serveSite(modules);
    try {
      return Object.assign(new Lab(), { site, settings, browser: await chromium.launch(options) });
    } catch (error) {
      site.close();
      throw error;
    }
  }

  /** A page with `call(name, argument...)` for the exports of one of the site's modules, and a DevTools session. */
  async openPage(module) {
    const page = await this.browser.newPage();
    page.on('console', (message) => {
      const matters = message.type() === 'error' || /sprite-?sort/i.test(message.text());
      if (matters) console.error(`  page: ${message.text()}`);
    });
    await page.goto(this.site.url);
    const run = async ([url, name, args]) => (await import(url))[name](...args);
    return {
      call: (name, ...args) => page.evaluate(run, [`/${module}.js`, name, args]),
      devtools: await page.context().newCDPSession(page),
      close: () => page.close(),
    };
  }

  /** A page that shows a scene with a contender. `beforeMount(page)` runs when only the scene's data exists. */
  async openEntry({ scene, contender }, beforeMount) {
    const { module, options = {} } = CONTENDERS[contender];
    const page = await this.openPage('page/main');
    try {
      await page.call('prepare', scene, `/contenders/${module}.js`);
      await beforeMount?.(page);
      this.noteRenderer(await page.call('mount', options));
      return page;
    } catch (error) {
      await page.close();
      throw error;
    }
  }

  get isSoftware() {
    return [...this.rendererNames].some(isSoftwareRenderer);
  }

  noteRenderer(name) {
    if (wantsGpu && isSoftwareRenderer(name)) {
      throw new WrongRendererError(`GPU=1 needs a hardware renderer, but the browser has "${name}".`);
    }
    if (wantsLlvmpipe && !name.includes('llvmpipe')) {
      throw new WrongRendererError(`RASTERISER=llvmpipe needs Mesa's llvmpipe, but the browser has "${name}".`);
    }
    this.rendererNames.add(name);
  }

  async close() {
    await this.browser.close();
    this.site.close();
  }
}

/** Gives `{ error }` in place of a failed measurement, so that the others are still taken. */
export async function orError(measure) {
  try {
    return await measure();
  } catch (error) {
    if (error instanceof WrongRendererError) throw error;
    console.error(error.message);
    return { error: error.message.split('\n')[0] };
  }
}
