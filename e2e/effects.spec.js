import { BLUE } from '../test/scenes/index.js';
import { expect, test } from './harness/index.js';

test('the order holds through a post-processing chain', async ({ stage }) => {
  await stage.run(async (kit) => {
    const { drawWithEffect } = await import('/e2e/harness/effects.js');
    for (const seed of [1, 2, 3]) {
      const world = kit.scenes.randomScene(kit.lib, 5000 + seed);
      kit.compare(world.name, kit.paint(world, { blending: 'linear' }), await drawWithEffect(kit, world, 'plain'));
    }
  });
});

for (const effect of ['plain', 'bloom', 'pixelated', 'outline']) {
  test(`case 16: through a ${effect} pass, discs look as plain alpha-tested meshes do`, async ({ stage }) => {
    const overlap = await stage.run(async (kit, effect) => {
      const { drawWithEffect } = await import('/e2e/harness/effects.js');
      const { scenes } = kit;
      const disc = (color) =>
        scenes.drawTexture(64, 64, (x, y) => (Math.hypot(x - 31.5, y - 31.5) < 30 ? color : null));
      const [front, back] = [disc(scenes.BLUE), disc(scenes.RED)];
      await kit.useRenderer();

      const plain = kit.createWorld();
      const mesh = plain.add(plain.userMesh('masked', front), 76, 104, plain.scene).translateZ(0.001);
      plain.add(plain.userMesh('masked', back), 48, 84, plain.scene);
      const expected = await drawWithEffect(kit, plain, effect, [mesh]);

      const world = kit.createWorld();
      const sprite = world.sprite({ map: front });
      world.actor(76, 104, sprite);
      world.actor(48, 84, world.sprite({ map: back }));
      const actual = await drawWithEffect(kit, world, effect, [sprite]);
      kit.compare(effect, expected, actual);
      return kit.colorAt(actual, 64, 64);
    }, effect);
    expect(overlap & BLUE).toBeGreaterThan(overlap >> 16);
  });
}
