import { CYAN, GREEN, RED } from '../test/scenes/index.js';
import { expect, test } from './harness/index.js';

test('case 14: a player shows through a tree, and not under its own hat', async ({ stage }) => {
  const frames = await stage.run(({ createWorld, scenes, check, colorAt }) => {
    const world = createWorld({ width: 160 });
    world.actor(100, 100, world.block(64, 96, scenes.GREEN));
    const parts = [world.block(16, 32, scenes.RED), world.block(20, 8, scenes.YELLOW, { at: [0, -28] })];
    const player = world.actor(0, 0, parts, { silhouette: { color: scenes.CYAN, opacity: 1 } });
    return [90, 110].map((y) => {
      world.place(player, 132, y);
      const picture = check(world);
      return [colorAt(picture, 128, y - 10), colorAt(picture, 136, y - 10), colorAt(picture, 128, y - 30)];
    });
  });
  expect(frames).toEqual([
    [CYAN, RED, CYAN],
    [RED, RED, 0xffff00],
  ]);
});

for (const body of ['masked', 'soft', "user's mesh"]) {
  test(`a ${body} player is tinted once behind every kind of art`, async ({ stage }) => {
    await stage.run(({ createWorld, scenes, check }, body) => {
      const world = createWorld({ width: 160, height: 48 });
      const map = scenes.figureTexture(150, 24, scenes.RED, { soft: body === 'soft' });
      const part = () => (body === "user's mesh" ? world.userMesh('masked', map) : world.sprite({ map }));
      const player = world.actor(80, 32, [part(), part().translateY(4)]);
      const tree = (soft) => scenes.figureTexture(16, 28, scenes.GREEN, { soft });
      world.actor(16, 40, world.sprite({ map: tree(false) }));
      world.actor(24, 42, world.sprite({ map: tree(true) }));
      world.actor(48, 40, world.userMesh('masked', tree(false)));
      world.actor(68, 40, world.userMesh('transparent', tree(true)));
      world.batch({ map: tree(false) }).addSprite({ x: 88, y: -40 });
      world.batch({ map: tree(true) }).addSprite({ x: 108, y: -40 });
      scenes.addWall(
        world,
        [
          [120, 24],
          [152, 40],
        ],
        20,
        scenes.BLUE,
      );
      for (const silhouette of [{ color: scenes.CYAN, opacity: 0.5 }, null]) {
        world.sortOf(player).silhouette = silhouette;
        check(world, { name: silhouette ? 'on' : 'off' });
      }
    }, body);
  });
}

test('its host and see-through shadows never set a silhouette off, and its own shadow is no part of it', async ({
  stage,
}) => {
  const tinted = await stage.run(({ createWorld, scenes, check, colorAt }) => {
    const world = createWorld({ width: 64, height: 64 });
    const [sitter] = scenes.FURNITURE.bed(world).guests;
    world.sortOf(sitter).silhouette = { color: scenes.CYAN, opacity: 1 };
    world.visualRootOf(sitter).add(world.block(40, 4, 0x101010, { sortLayer: -1 }));
    world.actor(32, 52, world.sprite({ map: scenes.solidTexture(30, 30, 0, 0.4) }));
    world.actor(48, 56, world.block(8, 30, scenes.GREEN));
    const picture = check(world);
    return [colorAt(picture, 32, 35) === scenes.CYAN, colorAt(picture, 48, 38)];
  });
  expect(tinted).toEqual([false, GREEN]);
});
