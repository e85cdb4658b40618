import { Color } from 'three';
import { copyingOnce } from './options.js';
import { paintersOrder } from './order.js';
import { quadOf } from './quads.js';
import { rasterize } from './raster.js';
import { viewOf } from './space.js';
import { toLinear, toSrgb } from './texels.js';
import { actorsIn, sortOptionsOf } from './tree.js';

const SHAPE_ALPHA = 0.5;
const HIDING_ALPHA = 0.7;

/** The tints of the actors that are hidden in one pixel's back-to-front stack, in the order of `figures`. */
function silhouettesIn(stack, figures) {
  const tints = new Map(figures.map((figure) => [figure, null]));
  stack.forEach(({ part, color }, index) => {
    if (!part.figure || color[3] < SHAPE_ALPHA) return;
    const { silhouette } = sortOptionsOf(part.figure);
    const hides = (later) => later.part.unit && later.part.unit !== part.unit && later.color[3] >= HIDING_ALPHA;
    // The figure's topmost part decides.
    tints.set(part.figure, stack.slice(index + 1).some(hides) && [...new Color(silhouette.color), silhouette.opacity]);
  });
  return [...tints.values()].filter(Boolean);
}

function blend(colors, blending) {
  const encode = blending === 'linear' ? (value) => value : toSrgb;
  const finish = blending === 'linear' ? toSrgb : (value) => value;
  return [0, 1, 2].map((channel) => {
    const mixed = colors.reduce((below, color) => below * (1 - color[3]) + encode(color[channel]) * color[3], 0);
    return Math.round(255 * finish(mixed));
  });
}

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

  const rasters = new Map();
  function withRaster(part) {
    const key = `${part.object.id}/${part.spriteId}`;
    if (!rasters.has(key)) rasters.set(key, rasterize(quadOf(part, view), view, width, height));
    return { part, raster: rasters.get(key) };
  }
  const outside = (objects) => objects.map((object) => ({ object }));
  const orderAt = (ndcX) => [...outside(behind), ...paintersOrder(sorter, camera, ndcX), ...outside(inFront)];
  const hasFootprints = actorsIn(sorter).some((actor) => sortOptionsOf(actor)?.footprint);

  let order;
  for (let column = 0; column < width; column++) {
    if (!order || hasFootprints) order = orderAt(((column + 0.5) / width) * 2 - 1).map(withRaster);
    const figures = order.flatMap(({ part, raster }) => (part.figure && raster.isInView ? part.figure : []));
    const stacks = Array.from({ length: height }, () => []);
    const figured = new Set();
    for (const { part, raster } of order) {
      if (column < raster.left || column >= raster.right) continue;
      for (const { row, color, unsure } of raster.fragmentsIn(column)) {
        // Nothing covers a doubt about a silhouette.
        if (part.figure) figured.add(row);
        if (unsure || (color[3] === 1 && !figured.has(row))) picture.unsure[row * width + column] = unsure ? 1 : 0;
        if (color) stacks[row].push({ part, color });
      }
    }
    stacks.forEach((stack, row) => {
      const pixel = row * width + column;
      const colors = [
        backgroundAt(background, pixel),
        ...stack.map(({ color }) => color),
        ...silhouettesIn(stack, figures),
      ];
      picture.data.set([...blend(colors, blending), 255], 4 * pixel);
      picture.topmost[pixel] = stack.findLast(({ part }) => part.actor)?.part ?? null;
    });
  }
  return picture;
});
