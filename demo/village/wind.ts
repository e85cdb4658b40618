import { SpriteMesh } from 'three-sprite-sort';
import { type Art, pack } from '../art/atlas';
import { drawGlow } from '../art/light';
import { WHITE } from '../art/palette';
import { LAYERS, type Prop } from '../game/Prop';

type Animation = (time: number) => void;

const PUFF = pack(drawGlow(6, WHITE, 0.9));
const PUFFS = 4;

/** Sends gusts across the tufts, from the left. */
export function swayGrass(tufts: Prop[], frames: Art[]): Animation {
  return (time) => {
    for (const { sprite, position } of tufts) {
      sprite.frame = frames[Math.floor(time * 2.5 + (1000 - position.x) / 30) % frames.length].frame;
    }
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
