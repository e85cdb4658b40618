import { SpriteEffect, SpriteMesh } from 'three-sprite-sort';
import { pack } from '../art/atlas';
import { drawGlow } from '../art/light';
import { WHITE } from '../art/palette';
import { LAYERS, type Prop } from '../game/Prop';

export type Animation = (time: number) => void;

const PUFF = pack(drawGlow(6, WHITE, 0.9));
const PUFFS = 4;

/** Sends gusts across the tufts, from the left. They all share one effect, and so one draw. */
export function swayGrass(tufts: Prop[]): Animation {
  const time = { value: 0 };
  const effect = new SpriteEffect({
    name: 'sway',
    uniforms: { time },
    vertex: `uniform float time;
      vec2 spriteOffset(vec2 corner, vec4 data) { return vec2(3.0 * sin(2.5 * time - data.x) * corner.y, 0.0); }`,
    padding: 3,
  });
  for (const { sprite, position } of tufts) Object.assign(sprite, { effect, effectData: [position.x / 20] });
  return (now) => {
    time.value = now;
  };
}

/** Soft puffs above a house's chimney, on a layer over all that stands. */
export function addSmoke(house: Prop): Animation {
  const puffs = Array.from({ length: PUFFS }, () => new SpriteMesh({ ...PUFF, sortLayer: LAYERS.air }));
  const chimneyX = house.kind.art.frame[2] / 2 - 22;
  house.visual.add(...puffs);
  return (time) => {
    for (const [index, puff] of puffs.entries()) {
      const age = (time / 4 + index / PUFFS) % 1;
      puff.position.set(Math.round(chimneyX + age * age * 16), Math.round(89 + age * 26), 0);
      puff.opacity = Math.min(age * 8, 1 - age);
    }
  };
}
