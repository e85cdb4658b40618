import { Container, Culler, Rectangle, Sprite } from 'pixi.js';
import { HEIGHT, WIDTH } from '../scenes/catalogue.js';
import { createPixiStage } from './pixi-stage.js';
import { playFlatEngine } from './play-flat-engine.js';

/** PixiJS sprites from shared sheets, sorted by `zIndex`. With `culled`, its `Culler` runs before each frame. */
export async function mount(simulation, options) {
  const stage = await createPixiStage(simulation);
  const { root, textures } = stage;
  const screen = new Rectangle(0, 0, WIDTH, HEIGHT);
  const textureOf = (id, piece) => textures[simulation.sheetOf(id)][simulation.frameOf(id, piece)];
  root.sortableChildren = true;

  const engine = {
    createSprite(id, piece) {
      const sprite = new Sprite(textureOf(id, piece));
      sprite.anchor.set(0.5, 1);
      sprite.cullable = options.culled === true;
      if (simulation.isAdditive(id)) sprite.blendMode = 'add';
      return sprite;
    },
    createContainer(sprites) {
      const container = new Container();
      container.addChild(...sprites);
      return container;
    },
    spritesIn: (container) => container.children,
    add: (node) => root.addChild(node),
    destroy: (node) => node.destroy({ children: true }),
    place(node, x, y, depth) {
      node.position.set(x, y);
      node.zIndex = depth;
    },
    setFrame(sprite, id, piece) {
      sprite.texture = textureOf(id, piece);
    },
    setFlipped(node, flipped) {
      node.scale.x = flipped ? -1 : 1;
    },
    turn(node, angle, scale) {
      node.rotation = angle;
      node.scale.set(scale);
    },
    render() {
      root.position.set(-simulation.pan.x, simulation.pan.y);
      if (options.culled) Culler.shared.cull(root, screen, false);
      stage.render();
    },
  };
  return { ...stage, draw: playFlatEngine(simulation, engine, options) };
}
