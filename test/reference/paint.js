import { Color } from 'three';
import { styledQuadOf } from './looks.js';
import { copyingOnce } from './options.js';
import { paintersOrder } from './order.js';
import { pairsOf } from './Pairs.js';
import { rasterize } from './raster.js';
import { viewOf } from './space.js';
import { blend, isInDoubt, isOpen, silhouettesIn, withOutlines } from './stacks.js';
import { toLinear, toSrgb } from './texels.js';
import { sortOptionsOf } from './tree.js';

/** `background` is a colour or a whole picture. */
function backgroundAt(background, pixel) {
  if (!background.data) return [...new Color(background), 1];
  return [...[0, 1, 2].map((channel) => toLinear(background.data[4 * pixel + channel] / 255)), 1];
}

/**
 * Draws a sorter back to front on the CPU, with nearest filtering and no lights.
 *
 * `blending` is 'srgb' (WebGLRenderer straight to the canvas) or 'linear' (targets, composers and WebGPURenderer).
 * `behind` and `inFront` list flat objects outside the sorter, back to front.
 * Returns RGBA `data` from the top left and, for each pixel, the `topmost` part and whether it is `unsure`.
 */
export const paint = copyingOnce((world) => {
  const { sorter, camera, width, height, background = 0, blending = 'srgb', behind = [], inFront = [] } = world;
  const view = viewOf(camera);
  const picture = {
    width,
    height,
    data: new Uint8ClampedArray(4 * width * height),
    unsure: new Uint8Array(width * height),
    topmost: new Array(width * height).fill(null),
  };

  const outside = (objects) => objects.map((object) => ({ object }));
  const order = [...outside(behind), ...paintersOrder(sorter, camera), ...outside(inFront)].map((part) => {
    const quad = styledQuadOf(part, view);
    const reach = part.liner && quad.fader?.opacity !== 0 ? sortOptionsOf(part.liner).outline.width : 0;
    return { part, quad, raster: rasterize(quad, view, width, height, reach) };
  });
  const pairs = pairsOf(
    order.map(({ part }) => part),
    view,
    width,
    height,
  );
  const figures = order.flatMap(({ part, raster }) => (part.figure && raster.isInView ? part.figure : []));

  for (let column = 0; column < width; column++) {
    const stacks = Array.from({ length: height }, () => []);
    for (const { part, quad, raster } of order) {
      if (column < raster.left || column >= raster.right) continue;
      for (const { row, ...fragment } of raster.fragmentsIn(column)) stacks[row].push({ part, quad, ...fragment });
    }
    stacks.forEach((fragments, row) => {
      const pixel = row * width + column;
      pairs?.sort(fragments, column);
      const stack = fragments.filter(({ color, isNear }) => color || isNear);
      picture.unsure[pixel] = isInDoubt(fragments) || isOpen(stack);
      const ground = { color: backgroundAt(background, pixel), quad: {} };
      const all = [ground, ...withOutlines(stack), ...silhouettesIn(stack, figures)];
      for (let channel = 0; channel < 3; channel++) {
        const value = blend(all, channel, blending);
        picture.data[4 * pixel + channel] = Math.round(255 * (blending === 'linear' ? toSrgb(value) : value));
      }
      picture.data[4 * pixel + 3] = 255;
      picture.topmost[pixel] =
        stack.findLast(({ part, quad, color }) => part.actor && color && quad.fader?.opacity !== 0)?.part ?? null;
    });
  }
  return picture;
});
