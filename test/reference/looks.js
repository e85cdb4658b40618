// What changes a sprite's pixels, and never its place in the order: effects, flashes and the visual roots above it.
import { optionsOf } from './options.js';
import { quadOf } from './quads.js';

const rootsAbove = ({ parent }) =>
  !parent ? [] : [...(parent.type === 'VisualRoot' ? [parent] : []), ...rootsAbove(parent)];

/** A part's quad with all its looks. `fader` is the visual root that fades it, if any. */
export function styledQuadOf(part, view) {
  const { object, spriteId } = part;
  const quad = quadOf(part, view);
  if (spriteId === undefined && object.type !== 'SpriteMesh') return quad;
  const owner = optionsOf(object);
  const sprite = spriteId === undefined ? owner : object.getSpriteAt(spriteId);
  const roots = spriteId === undefined ? rootsAbove(object) : [];
  const [lean, shade] = [...sprite.effectData];
  const [, , width, height] = quad.frame;
  const { corner } = quad;
  if (owner.effect?.name === 'lean') quad.corner = (u, v) => corner(u + (lean * v) / width, v);
  for (const root of roots) quad.color.multiply(optionsOf(root).color);

  const flashes = [{ flash: sprite.flash, flashColor: owner.flashColor }, ...roots.map(optionsOf)];
  quad.finish = (rgb, y) => {
    const shaded = rgb.map((value) => (owner.effect?.name === 'shade' && y < height / 2 ? value * shade : value));
    const flashed = (color, { flash, flashColor }) =>
      color.map((value, channel) => value + flash * (flashColor.toArray()[channel] - value));
    return flashes.reduce(flashed, shaded);
  };
  return { ...quad, blending: owner.blending, fader: roots.find(({ opacity }) => opacity < 1) };
}
