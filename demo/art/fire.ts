import { Pixels } from './Pixels';
import { AMBER, STONE, WHITE, WOOD } from './palette';

/** A ring of stones with two logs in it. */
export function drawHearth(): Pixels {
  const hearth = new Pixels(24, 14, 4).oval(12, 8, 9, 4, WOOD[0]);
  for (let stone = 0; stone < 10; stone++) {
    const angle = (stone / 5) * Math.PI;
    const [x, y] = [12 + Math.cos(angle) * 9, 8 + Math.sin(angle) * 3.6];
    hearth.oval(x, y, 2, 1.6, STONE[2]).dot(x - 1, y - 1, STONE[4]);
  }
  for (const row of [0, 1])
    hearth.line(7, 8 - row, 16, 5 - row, WOOD[2 + row]).line(8, 5 - row, 16, 8 - row, WOOD[1 + row]);
  return hearth.outline();
}

/** A tongue of fire that leans by `lean` pixels at its tip. */
export function drawFlame(lean: number): Pixels {
  const flame = new Pixels(14, 16);
  for (const [color, width, height] of [
    [AMBER[2], 5, 16],
    [AMBER[4], 3.4, 11],
    [WHITE, 1.6, 6],
  ]) {
    for (let up = 0; up < height; up++) {
      const share = up / height;
      const half = Math.max(0.5, width * Math.min(0.6 + 2 * share, 1.3 * (1 - share)));
      flame.oval(7 + lean * share * share, 15.5 - up, half, 0.6, color);
    }
  }
  return flame;
}

export const drawSpark = (): Pixels => new Pixels(2, 2).fill(AMBER[4]);
