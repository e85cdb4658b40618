import { HEIGHT } from '../scenes/catalogue.js';
import { PIECES } from '../scenes/simulation.js';
import { playUnits } from './play-units.js';

/**
 * Plays a scene in a list-sorting 2D engine, whose y points down. A unit of several sprites is a container, or with
 * `loose` just its sprites at one depth: either can be the faster, so both are measured.
 *
 * `engine` has `createSprite(id, piece)`, `createContainer(sprites)`, `spritesIn(container)`, `add(node)`,
 * `destroy(node)`, `place(node, x, y, depth)`, `setFrame(sprite, id, piece)`, `setFlipped(node, on)`,
 * `turn(node, angle, scale)` and `render()`. Its nodes have a `y`, an `alpha`, a `tint` and a `rotation`.
 */
export function playFlatEngine(simulation, engine, { loose = false }) {
  const offsetsOf = (id) => PIECES[simulation.kindOf(id)];
  const createSprites = (id) => offsetsOf(id).map((_, piece) => engine.createSprite(id, piece));
  const { render } = engine;

  const inContainers = {
    spawn(id) {
      const sprites = createSprites(id);
      if (sprites.length === 1) return engine.add(sprites[0]);
      for (const [piece, [x, y]] of offsetsOf(id).entries()) engine.place(sprites[piece], x, -y, 0);
      return engine.add(engine.createContainer(sprites));
    },
    remove: engine.destroy,
    place: (node, x, y) => engine.place(node, x, HEIGHT - y, HEIGHT - y),
    pose(node, id) {
      const count = offsetsOf(id).length;
      if (count === 1) engine.setFrame(node, id, 0);
      else for (let piece = 0; piece < count; piece++) engine.setFrame(engine.spritesIn(node)[piece], id, piece);
      engine.setFlipped(node, simulation.isFlipped(id));
    },
    turn: (node, angle, scale) => engine.turn(node, -angle, scale),
    bob(container, y) {
      engine.spritesIn(container)[1].y = -y;
    },
    lift(node, elevation) {
      node.y -= elevation;
    },
    fade(node, opacity) {
      node.alpha = opacity;
    },
    flash(node, amount) {
      node.tint = Math.round(255 * (1 - amount)) * 0x010101;
    },
    lean(node, angle) {
      node.rotation = angle;
    },
    render,
  };

  const asLooseSprites = {
    spawn: (id) => ({ sprites: createSprites(id).map(engine.add), offsets: offsetsOf(id) }),
    remove: ({ sprites }) => sprites.forEach(engine.destroy),
    place({ sprites, offsets }, x, y) {
      for (let piece = 0; piece < sprites.length; piece++) {
        engine.place(sprites[piece], x + offsets[piece][0], HEIGHT - y - offsets[piece][1], HEIGHT - y);
      }
    },
    pose({ sprites }, id) {
      for (let piece = 0; piece < sprites.length; piece++) {
        engine.setFrame(sprites[piece], id, piece);
        engine.setFlipped(sprites[piece], simulation.isFlipped(id));
      }
    },
    bob({ sprites }, y) {
      sprites[1].y = sprites[0].y - y;
    },
    render,
  };

  return playUnits(simulation, loose ? asLooseSprites : inContainers);
}
