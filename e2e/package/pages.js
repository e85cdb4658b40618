// Looks at a page from outside, as its user would.
import { PNG } from 'pngjs';

/** The colour of one pixel of the page, as `#rrggbb`. */
export async function colorAt(page, x, y) {
  const { data } = PNG.sync.read(await page.screenshot({ clip: { x, y, width: 1, height: 1 } }));
  return `#${data.subarray(0, 3).toString('hex')}`;
}

/** Returns a list that fills with the page's errors and the library's warnings. */
export function watchConsole(page) {
  const complaints = [];
  page.on('pageerror', (error) => complaints.push(error.stack));
  page.on('console', (message) => {
    const isWarning = message.type() === 'warning' && /three-sprite-sort|Multiple instances/.test(message.text());
    if (message.type() === 'error' || isWarning) complaints.push(message.text());
  });
  return complaints;
}
