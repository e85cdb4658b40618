import { CanvasSource, Container, Rectangle, Texture, Ticker, WebGLRenderer } from 'pixi.js';
import { HEIGHT, WIDTH } from '../scenes/catalogue.js';

/** A renderer, a root with pointer events off, and a texture for each frame of each sheet. */
export async function createPixiStage(simulation) {
  const renderer = new WebGLRenderer();
  await renderer.init({ width: WIDTH, height: HEIGHT, antialias: false, background: 0x000000 });
  // An idle page must not take time from the contender whose turn it is.
  Ticker.system.stop();
  const root = new Container({ eventMode: 'none', interactiveChildren: false });
  const textures = simulation.sheets.map(({ canvas, frames }) => {
    const source = new CanvasSource({ resource: canvas, scaleMode: 'nearest' });
    return frames.map((frame) => new Texture({ source, frame: new Rectangle(...frame) }));
  });
  return { canvas: renderer.canvas, graphics: renderer.gl, root, textures, render: () => renderer.render(root) };
}
