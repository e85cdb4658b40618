// Things with a top. Each picture is its top, `depth` rows deep, over its front face.
import { hash, noise } from './chance';
import { Pixels } from './Pixels';
import { EARTH, GRASS, INK, STONE, tone, WATER, WHITE, WOOD } from './palette';
import { blocks } from './surfaces';
import { drawMeadow } from './terrain';

export function drawPlateau(width: number, depth: number, height: number): Pixels {
  const picture = new Pixels(width, depth + height);
  picture.data.set(drawMeadow(width, depth).data);
  return picture.fill((x, y) => {
    const down = y - depth;
    const fromEdge = Math.min(x, width - 1 - x, y);
    if (down < 0)
      return fromEdge === 0 ? EARTH[0] : fromEdge < 2 + hash(x, y >> 1) * 2 || down > -3 ? GRASS[5] : undefined;
    if (down < 1 + hash(x >> 1, 0) * 4) return GRASS[down < 2 ? 1 : 0];
    const strata = noise(x / 5, down / 16) * 2 + noise(x / 18, down / 3, 1);
    return tone(EARTH, fromEdge === 0 ? 0 : 0.4 + strata - (1.2 * down) / height);
  });
}

/** Steps that climb away from the viewer. */
export function drawStairs(width: number, depth: number, height: number): Pixels {
  const pitch = (depth + height) / 12;
  return new Pixels(width, depth + height).fill((x, y) => {
    const fromEdge = Math.min(x, width - 1 - x);
    if (fromEdge < 3) return [INK, STONE[4], STONE[2]][fromEdge];
    return tone(STONE, [5, 4, 4, 4, 2, 2, 1][Math.floor(y % pitch)] - (hash(x >> 1, y) > 0.9 ? 1 : 0));
  });
}

export function drawBlock(width: number, depth: number, height: number): Pixels {
  return new Pixels(width, depth + height)
    .fill(INK)
    .slab(1, 1, width - 2, depth - 1, STONE, 4)
    .rect(1, depth, width - 2, height - 1, blocks(STONE, 2, 12, 6));
}

/** Planks, with a beam that hangs below their front edge. */
export function drawDeck(width: number, depth: number): Pixels {
  const plank = (x: number, y: number) => tone(WOOD, x % 6 === 5 ? 2 : 3 + hash(Math.floor(x / 6), y >> 4) * 1.4);
  return new Pixels(width, depth + 5, 5).rect(0, 0, width, depth, plank).slab(0, depth, width, 5, WOOD, 1);
}

export function drawRailing(width: number): Pixels {
  const picture = new Pixels(width, 14).slab(1, 3, width - 2, 3, WOOD, 3);
  for (let x = 1; x < width; x += 21) picture.slab(x, 1, 3, 12, WOOD, 2);
  return picture.outline();
}

/** Paints a river from the top of a picture to its bottom, with a sandy path on each bank. */
export function paintRiver(ground: Pixels, middle: number, halfWidth: number): Pixels {
  return ground.fill((x, y) => {
    const out = Math.abs(x - middle + (noise(0, y / 24) - 0.5) * 6) - halfWidth;
    if (out > 24 + hash(x, y >> 1) * 5) return undefined;
    if (out > 0) return EARTH[out < 2 ? 1 : noise(x / 8, y / 4, 2) > 0.55 ? 4 : 3];
    return out > -1.5 || hash(x, (y + x * 5) >> 2, 8) > 0.96 ? WATER[4] : tone(WATER, 3.2 + out / 9);
  });
}

export function drawGull(flap: boolean): Pixels {
  const rows = flap ? 'w.......w .ww...ww. ..wwwww.. ...wwwo..' : '......... ...www... .wwwwwwo. ww.....ww';
  return new Pixels(11, 6).stamp(1, 1, rows, { w: WHITE, o: WOOD[4] }).outline();
}
