import { EventEmitter, once } from 'node:events';
import { json } from 'node:stream/consumers';
import { openIn } from '../../scripts/other-browsers.mjs';

/** What the stage uses of Playwright's page, for a browser with no driver. The page, remote.js, asks for each script. */
export class RemotePage extends EventEmitter {
  /** The page's request that the next script is the answer to. */
  waiting = null;

  /** For the Vite server that serves the page. */
  plugin = {
    name: 'remote-page',
    configureServer: ({ middlewares }) => void middlewares.use('/remote', (...call) => this.hear(...call)),
  };

  async open(browser, url) {
    const isReady = once(this, 'answer');
    this.close = openIn(browser, `${url}e2e/harness/remote.html`);
    await isReady;
    return this;
  }

  async evaluate(script) {
    const answered = once(this, 'answer');
    this.waiting.end(script);
    const [{ result, error }] = await answered;
    if (error) throw new Error(error);
    return result;
  }

  async hear(request, response) {
    const answer = await json(request);
    this.waiting = response;
    for (const { type, text } of answer.messages) this.emit('console', { type: () => type, text: () => text });
    this.emit('answer', answer);
  }
}
