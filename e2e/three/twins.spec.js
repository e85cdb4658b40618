import { expect, test } from '../harness/index.js';

test('random programs draw the same pixels as plain three.js does, wherever nothing overlaps', async ({ stage }) => {
  const { wrong, shown } = await stage.run(async ({ lib, draw, colorAt }) => {
    const { Twins } = await import('/test/twins/Twins.js');
    const result = { wrong: [], shown: 0 };
    for (let seed = 1; seed <= 4; seed++) {
      const twins = new Twins(lib, 100 + seed);
      for (let step = 0; step < 30; step++) {
        const [expected, actual] = twins.step((world) => draw(world));
        twins.compare();
        for (let i = 0; i < 31 * 31; i++) {
          const [x, y] = [2 + 3 * (i % 31), 2 + 3 * Math.floor(i / 31)];
          const color = colorAt(expected, x, y);
          const isEdge = [-1, 1].some(
            (d) => colorAt(expected, x + d, y) !== color || colorAt(expected, x, y + d) !== color,
          );
          result.shown += +(color !== twins.plain.background);
          const differs = [0, 8, 16].some(
            (bits) => Math.abs(((color >> bits) & 255) - ((colorAt(actual, x, y) >> bits) & 255)) > 2,
          );
          if (differs && !isEdge && twins.hitsAt(twins.plain, x, y).length < 2) result.wrong.push({ seed, step, x, y });
        }
      }
    }
    return result;
  });
  expect(wrong.slice(0, 5)).toEqual([]);
  expect(shown).toBeGreaterThan(2000);
});
