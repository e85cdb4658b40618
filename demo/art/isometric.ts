import { hash, noise } from './chance';
import { Pixels } from './Pixels';
import { AMBER, BRICK, GRASS, INK, LEAF, PLASTER, STONE, tone, WOOD } from './palette';
import { blocks } from './surfaces';

/** The colour of an upright face, at `along` pixels from its left end and `up` pixels above the ground. */
export type Face = (along: number, up: number) => number | undefined;

/** Stands a face on a diagonal that climbs to the right (`slope` 1) or falls (-1). Its anchor is the diagonal's middle. */
export function drawDiagonal(width: number, height: number, slope: number, face: Face): Pixels {
  const rise = width / 2;
  const picture = new Pixels(width + 2, height + rise + 2, rise / 2 + 1);
  for (let along = 0; along < width; along++) {
    const ground = Math.floor((slope > 0 ? along : width - 1 - along) / 2);
    for (let up = 0; up < height; up++) picture.dot(along + 1, height + rise - ground - up, () => face(along, up));
  }
  return picture;
}

/** Stone under a coping, with ivy. `level` is its shade. */
export function masonry(height: number, level: number): Face {
  const stone = blocks(STONE, level, 10, 6);
  return (along, up) => {
    const down = height - 1 - up;
    if (down < 7) return [STONE[5], STONE[4], STONE[4], STONE[4], STONE[5], STONE[level], STONE[level - 2]][down];
    const ivy = noise(along / 13, up / 22, level) + hash(along >> 1, up >> 1) * 0.22;
    return ivy > 0.86 ? tone(LEAF, 1.6 + hash(along >> 1, up) * 2.6) : stone(along, down);
  };
}

const BAY = 48;

/** How far inside the arched window of its bay a point is; negative outside. */
const insideWindow = (along: number, up: number) =>
  Math.min(up - 15, 7 - Math.hypot((along % BAY) - 23.5, Math.max(0, up - 28)));

/** Adds a window frame to each bay. */
export function withWindows(wall: Face): Face {
  return (along, up) => {
    const inside = insideWindow(along, up);
    return inside > 0 ? INK : inside > -2 ? PLASTER[3] : wall(along, up);
  };
}

/** The lit glass that goes in those frames. */
export const windowPanes: Face = (along, up) => {
  const bar = along % BAY === 23 || up === 22 || up === 28;
  return insideWindow(along, up) > 1 && !bar ? AMBER[up < 22 ? 5 : up < 28 ? 4 : 3] : undefined;
};

export function pickets(height: number, painted: boolean): Face {
  const ramp = painted ? PLASTER : BRICK;
  return (along, up) => {
    const across = along % 8;
    if (across > 1 && across < 6)
      return up < height - Math.abs(across - 3.5) * 1.5 + 0.5 ? ramp[[4, 4, 3, 2][across - 2]] : undefined;
    return up % 10 >= 4 && up % 10 < 7 ? WOOD[2] : undefined;
  };
}

/** A diamond of `tiles` by `tiles` flagstones, each 32 by 16, with lawns. Its top corner is `top` rows down. */
export function drawPaving(width: number, height: number, top: number, tiles: number): Pixels {
  return new Pixels(width, height).fill((x, y) => {
    const across = (x + 0.5 - width / 2) / 32;
    const down = (y + 0.5 - top) / 16;
    const [u, v] = [down + across, down - across];
    const inset = Math.min(u, v, tiles - u, tiles - v);
    const grass = tone(GRASS, noise(x / 12, y / 6) * 1.6 + (hash(x, y >> 1) > 0.9 ? 1.2 : 0));
    if (inset < 0) return inset + noise(x / 9, y / 5) * 0.8 > -0.9 + hash(x, y) * 0.5 ? LEAF[1] : undefined;
    if (inset < 1) return grass;
    if (u % 1 < 0.07 || v % 1 < 0.07) return noise(x / 14, y / 8, 3) > 0.62 ? grass : STONE[2];
    const worn = u % 1 < 0.14 || hash(x >> 1, y) > 0.97;
    return hash(Math.floor(u), Math.floor(v)) > 0.75 ? PLASTER[worn ? 2 : 1] : STONE[worn ? 4 : 3];
  });
}
