// Seeded random play with a render after every step, and pixels at intervals. PLAY_STEPS=10000 plays for longer.
import { test } from './harness/index.js';

const STEPS_A_GAME = 200;
const games = Math.ceil(Number(process.env.PLAY_STEPS ?? 400) / STEPS_A_GAME);

for (let game = 0; game < games; game++) {
  const seed = Number(process.env.PLAY_SEED ?? 1001) + game;
  test(`the picture stays right through ${STEPS_A_GAME} random steps, seed ${seed}`, async ({ stage }) => {
    await stage.needsMeshesRefreshed();
    await stage.run(
      async ({ lib, draw, paint, compare }, { seed, steps }) => {
        const { Game } = await import('/test/play/Game.js');
        const { playStep } = await import('/test/play/operations.js');
        const game = new Game(lib, seed);
        for (let step = 1; step <= steps; step++) {
          playStep(game);
          const actual = draw(game);
          if (step % 4 > 0) continue;
          const name = `step ${step}, after ${game.log.slice(-6).join('; ')}`;
          if (compare(name, paint(game.twin()), actual) > 0) return;
        }
      },
      { seed, steps: STEPS_A_GAME },
    );
  });
}
