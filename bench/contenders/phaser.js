import { BlendModes, Game, GameObjects, Textures, WEBGL } from 'phaser';
import { HEIGHT, WIDTH } from '../scenes/catalogue.js';
import { playFlatEngine } from './play-flat-engine.js';

const FRAME_MS = 1000 / 60;

function bootScene() {
  return new Promise((resolve) => {
    new Game({
      type: WEBGL,
      width: WIDTH,
      height: HEIGHT,
      // Out of the document, like the other contenders' canvases.
      parent: null,
      banner: false,
      audio: { noAudio: true },
      input: { keyboard: false, mouse: false, touch: false, gamepad: false },
      render: { antialias: false, antialiasGL: false, roundPixels: false },
      scene: {
        create() {
          resolve(this);
        },
      },
    });
  });
}

/** Phaser Images, which are lighter than its Sprites, from shared sheets and sorted by `depth`. */
export async function mount(simulation, options) {
  const scene = await bootScene();
  const { game } = scene;
  // The game starts its own loop after `create`, so stop it in a later task.
  await new Promise((resolve) => setTimeout(resolve));
  game.loop.stop();
  const sheets = simulation.sheets.map(({ canvas, frames }, index) => {
    const texture = game.textures.addCanvas(`sheet${index}`, canvas);
    texture.setFilter(Textures.FilterMode.NEAREST);
    return frames.map((frame, name) => texture.add(name, 0, ...frame));
  });
  const frameOf = (id, piece) => sheets[simulation.sheetOf(id)][simulation.frameOf(id, piece)];

  const engine = {
    createSprite(id, piece) {
      const frame = frameOf(id, piece);
      const image = new GameObjects.Image(scene, 0, 0, frame.texture, frame.name).setOrigin(0.5, 1);
      return simulation.isAdditive(id) ? image.setBlendMode(BlendModes.ADD) : image;
    },
    createContainer: (sprites) => new GameObjects.Container(scene, 0, 0, sprites),
    spritesIn: (container) => container.list,
    add: (node) => scene.add.existing(node),
    destroy: (node) => node.destroy(),
    place(node, x, y, depth) {
      node.x = x;
      node.y = y;
      node.depth = depth;
    },
    setFrame: (sprite, id, piece) => sprite.setFrame(frameOf(id, piece), false, false),
    setFlipped(node, flipped) {
      node.scaleX = flipped ? -1 : 1;
    },
    turn(node, angle, scale) {
      node.rotation = angle;
      node.scale = scale;
    },
    render() {
      scene.cameras.main.setScroll(simulation.pan.x, -simulation.pan.y);
      game.step(simulation.tick * FRAME_MS, FRAME_MS);
    },
  };
  return { canvas: game.canvas, graphics: game.renderer.gl, draw: playFlatEngine(simulation, engine, options) };
}
