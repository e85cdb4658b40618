// Seeded random play of every public operation. PLAY_STEPS=100000 plays for longer, from PLAY_SEED.
import * as lib from 'three-sprite-sort';
import { beforeAll, expect, test, vi } from 'vitest';
import { checkOrder } from './play/checks.js';
import { Game } from './play/Game.js';
import { playStep } from './play/operations.js';

const STEPS_A_GAME = 200;
const games = Math.ceil(Number(process.env.PLAY_STEPS ?? 2000) / STEPS_A_GAME);
const seeds = Array.from({ length: games }, (_, index) => Number(process.env.PLAY_SEED ?? 1) + index);

beforeAll(() => vi.spyOn(console, 'warn').mockImplementation(() => {}).mockRestore);

test.each(seeds)(`the order is right after each of ${STEPS_A_GAME} random steps, seed %i`, (seed) => {
  const game = new Game(lib, seed);
  let mostParts = 0;
  for (let step = 0; step < STEPS_A_GAME; step++) {
    playStep(game);
    game.sorter.update(game.camera);
    checkOrder(game);
    mostParts = Math.max(mostParts, game.sorter.stats.partsInView);
  }
  expect(mostParts).toBeGreaterThan(3);
});
