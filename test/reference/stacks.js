// What becomes of one pixel's fragments, which are `{ part, quad, color, isNear }` from back to front.
import { AdditiveBlending, Color, MultiplyBlending, NormalBlending } from 'three';
import { toSrgb } from './texels.js';
import { sortOptionsOf } from './tree.js';

const SHAPE_ALPHA = 0.5;
const HIDING_ALPHA = 0.7;

const alphaOf = ({ color, quad }) => (color?.[3] ?? 0) * (quad.fader?.opacity ?? 1);
const isLight = ({ quad }) => quad.blending === AdditiveBlending || quad.blending === MultiplyBlending;
const painted = ({ color, opacity }) => ({ color: [...new Color(color), opacity], quad: {} });

/** The tints of the actors that are hidden there, in the order of `figures`. */
export function silhouettesIn(stack, figures) {
  if (!stack.some(({ part }) => part.figure)) return [];
  const tints = new Map(figures.map((figure) => [figure, null]));
  stack.forEach((fragment, index) => {
    const { figure, unit } = fragment.part;
    if (!figure || alphaOf(fragment) < SHAPE_ALPHA) return;
    const hides = (later) =>
      later.part.unit && later.part.unit !== unit && alphaOf(later) >= HIDING_ALPHA && !isLight(later);
    // The figure's topmost part decides.
    tints.set(figure, stack.slice(index + 1).some(hides) && painted(sortOptionsOf(figure).silhouette));
  });
  return [...tints.values()].filter(Boolean);
}

/** An outline shows outside its actor's shape, right over the foremost part that is near. */
export function withOutlines(stack) {
  if (!stack.some(({ part }) => part.liner)) return stack;
  return stack.flatMap((fragment) => {
    const { liner } = fragment.part;
    const own = stack.filter(({ part }) => part.liner === liner);
    const hasLine =
      fragment === own.findLast(({ isNear }) => isNear) && !own.some(({ color }) => color?.[3] >= SHAPE_ALPHA);
    return [...(fragment.color ? [fragment] : []), ...(hasLine ? [painted(sortOptionsOf(liner).outline)] : [])];
  });
}

/** One channel of the pixel. What fades as one gives a mix of the picture with it and the picture without it. */
export function blend(stack, channel, blending) {
  const { fader } = stack.find(({ quad }) => quad.fader)?.quad ?? {};
  if (fader) {
    const isFaded = ({ quad }) => quad.fader === fader;
    const whole = stack.map((each) => (isFaded(each) ? { ...each, quad: { blending: each.quad.blending } } : each));
    const without = stack.filter((each) => !isFaded(each));
    return fader.opacity * blend(whole, channel, blending) + (1 - fader.opacity) * blend(without, channel, blending);
  }
  return stack.reduce((below, { color, quad }) => {
    const [value, alpha] = [blending === 'linear' ? color[channel] : toSrgb(color[channel]), color[3]];
    if (quad.blending === MultiplyBlending) return below * (1 - alpha + value * alpha);
    if (quad.blending !== AdditiveBlending) return below * (1 - alpha) + value * alpha;
    // Only a target of floats holds more than white.
    return Math.min(below + value * alpha, blending === 'linear' ? Infinity : 1);
  }, 0);
}

/** Whether a fragment on a texel's edge may show. Nothing covers a doubt about a silhouette or an outline. */
export function isInDoubt(fragments) {
  let [isUnsure, isFigured] = [false, false];
  for (const { part, quad, color, unsure } of fragments) {
    isFigured ||= Boolean(part.figure || part.liner);
    const covers = color?.[3] === 1 && !quad.fader && (quad.blending ?? NormalBlending) === NormalBlending;
    if (unsure || (covers && !isFigured)) isUnsure = unsure;
  }
  return isUnsure;
}

/**
 * Where the outcome is not specified: light or shade that meets something which fades, since clamping and multiplying
 * do not mix evenly; and a see-through line over the faint rim of a part.
 */
export function isOpen(stack) {
  const hasFaintRim = ({ part, color, isNear }) =>
    isNear && color && color[3] < SHAPE_ALPHA && sortOptionsOf(part.liner).outline.opacity < 1;
  const lights = stack.filter(isLight);
  const isMixed = lights.length > 0 && stack.length > 1 && stack.some(({ quad }) => quad.fader);
  return isMixed || stack.some(hasFaintRim) || lights.some(({ isNear }) => isNear);
}
