// The page half of the pixel tests: the kit that each script receives.
import * as reference from '../../test/reference/index.js';
import * as scenes from '../../test/scenes/index.js';
import { figureCanvas, Gallery } from './gallery.js';
import { readPicture, toPng } from './pictures.js';
import { createRenderer, describeRenderer, loadEntries, watchForErrors } from './renderers.js';

const MOST_FAILURES_KEPT = 4;

function createKit(shared, report) {
  const { backend, lib } = shared;

  const kit = {
    ...shared,
    reference,
    scenes,
    readPicture,
    figureCanvas,
    /** How this renderer blends when it draws straight to the canvas. */
    blending: backend === 'webgl' ? 'srgb' : 'linear',

    createWorld: (options) => new scenes.World(lib, options),
    createGallery: (map) => new Gallery(kit, map),

    /** Replaces `kit.renderer` with a new one, which lasts until the script ends. */
    async useRenderer(parameters) {
      kit.renderer = await createRenderer(backend, parameters);
      report.renderers.add(kit.renderer);
      report.watches.push(watchForErrors(kit.renderer));
      return kit.renderer;
    },

    /** Ends one of those sooner. A second `dispose()` would be an error. */
    async discardRenderer(renderer) {
      report.renderers.delete(renderer);
      await renderer.dispose();
    },

    /** Sizes the canvas for a world, calls `render` and returns the picture. */
    draw(world, render = () => kit.renderer.render(world.scene, world.camera)) {
      const canvas = kit.renderer.domElement;
      if (canvas.width !== world.width || canvas.height !== world.height) {
        kit.renderer.setSize(world.width, world.height);
      }
      if (kit.renderer.highPrecision === !world.highPrecision) kit.renderer.highPrecision = !!world.highPrecision;
      render();
      report.lastFrame = readPicture(canvas);
      return report.lastFrame;
    },

    /** Saves a picture among the test's results. */
    keep(name, picture) {
      report.pictures[name] = toPng(picture);
    },

    /** Fails the test, when the script has ended, unless the two pictures are the same. */
    compare(name, expected, actual, tolerance) {
      const { wrong, unsure, first, difference } = reference.comparePictures(expected, actual, tolerance);
      const unsureShare = unsure / (actual.width * actual.height);
      const index = report.comparisons.push({ name, wrong, first: JSON.stringify(first), unsureShare });
      if (wrong > 0 && report.comparisons.filter((each) => each.wrong > 0).length <= MOST_FAILURES_KEPT) {
        for (const [kind, picture] of Object.entries({ expected, actual, difference })) {
          kit.keep(`${index} ${name.slice(0, 40)} ${kind}`, picture);
        }
      }
      return wrong;
    },

    /** The reference's picture of a world. */
    paint: (world, options) => reference.paint({ ...world, blending: kit.blending, ...options }),

    /** Draws a world, compares it with the reference and returns what was drawn. */
    check(world, { name = world.name ?? 'scene', render, tolerance, ...options } = {}) {
      // Drawn first, so that the library cannot learn of a change from the reference's walk over the tree.
      const actual = kit.draw(world, render);
      kit.compare(name, kit.paint(world, options), actual, tolerance);
      return actual;
    },

    /** A pixel as a hex number. */
    colorAt: (picture, x, y) => reference.pixelAt(picture, x, y).reduce((hex, channel) => (hex << 8) | channel),

    /** Three.js advances its node and skinning caches once an animation frame. */
    nextFrame: () => new Promise(requestAnimationFrame),
  };
  return kit;
}

export async function start(backend) {
  const shared = { backend, ...(await loadEntries(backend)), renderer: await createRenderer(backend) };
  let report;

  window.lastFrameAsPng = () => toPng(report.lastFrame);
  window.runScript = async (script, argument) => {
    report = { comparisons: [], pictures: {}, renderers: new Set(), watches: [watchForErrors(shared.renderer)] };
    try {
      const result = await script(createKit(shared, report), argument);
      return { result, comparisons: report.comparisons, pictures: report.pictures };
    } finally {
      for (const logError of report.watches) await logError();
      for (const renderer of report.renderers) await renderer.dispose();
    }
  };
  return { ...describeRenderer(shared.renderer), revision: shared.THREE.REVISION };
}
