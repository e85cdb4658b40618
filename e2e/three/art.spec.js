// Ordinary art, which must show as it was drawn.
import { expect, test } from '../harness/index.js';

test('art of an odd size at whole pixels shows each texel once', async ({ stage }) => {
  const wrong = await stage.run(({ scenes, createWorld, draw, colorAt }) => {
    const texel = (x, y) => ((16 * x + 8) << 16) | ((12 * y + 6) << 8) | 255;
    const map = scenes.drawTexture(15, 21, texel);
    const wrong = [];
    for (const kind of ['mesh', 'batch']) {
      for (const anchor of [0, 0.5]) {
        for (const x of [22, 33, 64, 77, 101]) {
          const world = createWorld();
          const look = { map, anchor: [0.5, anchor] };
          if (kind === 'mesh') world.actor(x, x, world.sprite(look));
          else world.batch().addSprite({ x, y: -x, ...look });
          const picture = draw(world);
          const seen = Array.from({ length: 128 * 128 }, (_, i) => colorAt(picture, i % 128, i >> 7));
          const texels = seen.filter((color) => color !== world.background);
          const isRight = texels.length === 15 * 21 && new Set(texels).size === texels.length;
          if (!isRight) wrong.push({ kind, anchor, x, pixels: texels.length, different: new Set(texels).size });
        }
      }
    }
    return wrong;
  });
  expect(wrong).toEqual([]);
});

test('a premultiplied white disc, scaled, has no edge on white', async ({ stage }) => {
  const darkest = await stage.run(({ THREE, createWorld, draw }) => {
    const canvas = Object.assign(document.createElement('canvas'), { width: 16, height: 16 });
    const pen = Object.assign(canvas.getContext('2d'), { fillStyle: '#fff' });
    pen.arc(8, 8, 6, 0, 7);
    pen.fill();
    return [THREE.SRGBColorSpace, THREE.NoColorSpace].map((colorSpace) => {
      const map = Object.assign(new THREE.CanvasTexture(canvas), { premultiplyAlpha: true, colorSpace });
      const world = createWorld({ background: 0xffffff });
      world.actor(32, 100, world.sprite({ map })).scale.setScalar(3.3);
      world.batch({ map }).addSprite({ x: 96, y: -100, scaleX: 3.3, scaleY: 3.3 });
      return draw(world).data.reduce((least, value) => Math.min(least, value));
    });
  });
  for (const value of darkest) expect(value).toBeGreaterThanOrEqual(252);
});

test('no neighbour bleeds into a filtered sprite that three.js draws', async ({ stage }) => {
  const counts = await stage.run(({ THREE, scenes, createWorld, draw }) => {
    const isFrame = (x, y) => x >= 8 && x < 16 && y >= 8 && y < 16;
    const map = scenes.drawTexture(24, 24, (x, y) => (isFrame(x, y) ? scenes.GREEN : scenes.RED));
    map.minFilter = map.magFilter = THREE.LinearFilter;
    return ['callback', 'outside', 'disabled'].map((kind) => {
      const world = createWorld({ background: 0, sorter: { enabled: kind !== 'disabled' } });
      const sprite = world.sprite({ map, frame: [8, 8, 8, 8] });
      if (kind === 'callback') sprite.onBeforeRender = () => {};
      world.add(sprite, 64, 100, kind === 'outside' ? world.scene : world.sorter).scale.setScalar(7.3);
      const { data } = draw(world);
      const count = (channel) => data.filter((value, i) => i % 4 === channel && value > 8).length;
      return { red: count(0), hasGreen: count(1) > 3000 };
    });
  });
  expect(counts).toEqual(Array(3).fill({ red: 0, hasGreen: true }));
});
