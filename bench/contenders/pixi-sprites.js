import { Container, Sprite } from 'pixi.js';
import { createPixiStage } from './pixi-stage.js';
import { playFlatEngine } from './play-flat-engine.js';

/** PixiJS sprites from shared sheets, sorted by `zIndex`. All are in view, so culling stays off. */
export async function mount(simulation, options) {
  const stage = await createPixiStage(simulation);
  const { root, textures, render } = stage;
  const textureOf = (id, piece) => textures[simulation.sheetOf(id)][simulation.frameOf(id, piece)];
  root.sortableChildren = true;

  const engine = {
    createSprite(id, piece) {
      const sprite = new Sprite(textureOf(id, piece));
      sprite.anchor.set(0.5, 1);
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
    render,
  };
  return { ...stage, draw: playFlatEngine(simulation, engine, options) };
}
