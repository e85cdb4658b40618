// Real levels against the pictures that Tiled's own renderer makes of them. They are read in place from ../shared.
import { existsSync, readFileSync } from 'node:fs';
import { test } from './harness/index.js';

const FOLDER = new URL('../../shared/levels/', import.meta.url);
const LEVELS = ['godot-dungeon', 'ninja-overworld', 'tales-forest', 'tiled-perspective-walls'];

function readLevel(name) {
  const read = (file) => readFileSync(new URL(`${name}/${file}`, FOLDER));
  const dataUrlOf = (file) => `data:image/png;base64,${read(file).toString('base64')}`;
  const level = JSON.parse(read('scene.json'));
  const images = Object.entries(level.images).map(([id, file]) => [id, dataUrlOf(file)]);
  return { ...level, images, picture: dataUrlOf('reference.png') };
}

for (const name of LEVELS) {
  test(`${name}, shuffled, has no wrong pixel as actors or as batches`, async ({ stage }) => {
    test.skip(!existsSync(FOLDER), 'The levels are not in ../shared/levels.');
    await stage.run(async (kit, level) => {
      const { checkLevel } = await import('/e2e/harness/level.js');
      await checkLevel(kit, level);
    }, readLevel(name));
  });
}
