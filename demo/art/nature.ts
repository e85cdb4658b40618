import { Chance, hash, noise } from './chance';
import { Pixels } from './Pixels';
import { AMBER, BRICK, LEAF, PINE, type Ramp, STONE, tone, WHITE, WOOD } from './palette';

type Clump = readonly [x: number, y: number, radius: number];

/** Shades round clumps from the top left, a leaf at a time, so that the bands of light get leafy edges. */
function drawFoliage(picture: Pixels, clumps: readonly Clump[], ramp: Ramp, seed: number): void {
  const chance = new Chance(seed);
  for (const [centerX, centerY, radius] of clumps) {
    const exposure = 3.3 - (centerY / picture.height) * 1.7 - (centerX / picture.width - 0.5) * 0.9;
    picture.oval(centerX, centerY + 1.5, radius, radius * 0.85, ramp[1]);
    const leaves = Array.from({ length: radius * radius }, () => {
      const angle = chance.between(0, Math.PI * 2);
      const reach = Math.sqrt(chance.between(0, 1));
      const [x, y] = [Math.cos(angle) * reach, Math.sin(angle) * reach];
      return { x, y, level: exposure - x * 0.6 - y * 1.5 + (0.5 - reach) * 0.9 + chance.between(-0.3, 0.5) };
    });
    for (const { x, y, level } of leaves.sort((a, b) => a.level - b.level)) {
      const leaf = level > 4.2 ? 'xx. .xx' : '.xx. xxxx .xx.';
      picture.stamp(centerX + x * (radius - 1) - 1.5, centerY + y * radius * 0.8 - 1, leaf, {
        x: tone(ramp, Math.max(1, level)),
      });
    }
    for (const { x, y, level } of leaves.filter((_, index) => index % 7 === 0)) {
      const colors = { x: tone(ramp, level + 1), d: tone(ramp, Math.max(1, level - 0.8)) };
      picture.stamp(centerX + x * (radius - 2) - 1, centerY + y * radius * 0.7 - 1, 'xx. dxx .d.', colors);
    }
  }
}

function drawTrunk(picture: Pixels, halfWidth: number, height: number): void {
  const middle = picture.width / 2;
  for (let up = 0; up < height; up++) {
    const half = halfWidth + ([2, 3, 2, 1, 1][up] ?? 0);
    picture.rect(middle - half, picture.height - 2 - up, half * 2, 1, (x, y) => {
      const underLeaves = up > height * 0.55 ? 1 : 0;
      return tone(WOOD, Math.max(1, 2.7 - (x - middle) / half - underLeaves - noise(x, y / 4) * 1.1));
    });
  }
}

export function drawTree(ramp: Ramp, seed: number): Pixels {
  const tree = new Pixels(60, 68, 3);
  const chance = new Chance(seed);
  drawTrunk(tree, 4, 26);
  const crown: Clump[] = [
    [30, 30, 17],
    [44, 39, 10],
    [16, 39, 10],
    [30, 41, 10],
    [47, 28, 9],
    [13, 28, 9],
    [40, 17, 10],
    [21, 17, 10],
    [30, 12, 9],
    [37, 28, 10],
    [24, 27, 10],
  ];
  const jostled = crown.map(([x, y, radius]): Clump => [x + chance.whole(-1, 2), y + chance.whole(-2, 2), radius]);
  drawFoliage(tree, jostled, ramp, seed);
  return tree.outline(ramp[0]);
}

export function drawAppleTree(): Pixels {
  const tree = drawTree(LEAF, 9);
  for (const at of [
    [14, 30],
    [25, 18],
    [40, 22],
    [31, 34],
    [45, 37],
    [19, 41],
  ]) {
    tree.stamp(at[0], at[1], '.rr. rwrR rrrR .RR.', { r: BRICK[3], R: BRICK[1], w: BRICK[5] });
  }
  return tree;
}

export function drawPine(seed: number): Pixels {
  const pine = new Pixels(40, 66, 3);
  drawTrunk(pine, 2, 14);
  for (let tier = 4; tier >= 0; tier--) {
    const top = 1 + tier * 8;
    const reach = 6 + tier * 3;
    const height = 13 + tier * 2;
    pine.rect(20 - reach, top, reach * 2, height + 4, (x, y) => {
      const across = (x + 0.5 - 20) / reach;
      const hem = height - across * across * 4 + Math.abs(((x + tier * 2 + seed) % 5) - 2) * 1.2 - 1;
      const down = (y - top) / hem;
      if (Math.abs(across) > down * 1.02 + 0.08) return undefined;
      if (down > 1) return down < 1.16 && pine.has(x, y) ? PINE[1] : undefined;
      return tone(PINE, Math.max(1, 1.2 + down * 2 - across * 1.4 + (hash(x, y >> 1, seed) - 0.5) * 0.9));
    });
  }
  return pine.outline(PINE[0]);
}

export function drawCypress(): Pixels {
  const cypress = new Pixels(24, 60, 2);
  drawTrunk(cypress, 1, 10);
  const clumps = [7, 9, 9, 8, 7, 5, 3].map((radius, index): Clump => [12, 45 - index * 6.5, radius]);
  drawFoliage(cypress, clumps, PINE, 4);
  return cypress.outline(PINE[0]);
}

export function drawBush(flower?: number): Pixels {
  const bush = new Pixels(28, 22, 3);
  const clumps: Clump[] = [
    [19, 13, 6],
    [9, 13, 6],
    [14, 9, 7],
  ];
  drawFoliage(bush, clumps, LEAF, flower ?? 0);
  for (const at of flower
    ? [
        [6, 10],
        [12, 4],
        [18, 9],
        [12, 12],
        [20, 14],
      ]
    : []) {
    bush.stamp(at[0], at[1], '.f. fyf .f.', { f: flower ?? WHITE, y: AMBER[5] });
  }
  return bush.outline(LEAF[0]);
}

export function drawRock(radius: number): Pixels {
  const height = Math.round(radius * 1.6) + 2;
  const rock = new Pixels(radius * 2 + 2, height, 2);
  rock.rect(1, 1, radius * 2, height - 2, (x, y) => {
    const across = (x - radius - 0.5) / radius;
    const up = 1 - y / (height - 2);
    if (up > 1.55 + across * 1.15 || up > 1.45 - across * 1.2 || up < Math.abs(across) - 0.8) return undefined;
    const ridge = 0.52 + Math.abs(across - 0.15) * 0.22;
    if (up < 0.3 && noise(x / 3, y / 2, radius) > 0.66) return LEAF[3];
    const facet = up > ridge ? (up < ridge + 0.1 ? 5 : 4) : across > 0.15 + (ridge - up) * 0.5 ? 2 : 3;
    return STONE[facet - (up < 0.12 || hash(x >> 1, y, radius) > 0.93 ? 1 : 0)];
  });
  return rock.outline(STONE[0]);
}

/** A tuft tall enough to hide a person's legs. `lean` bends its tips, in pixels. */
export function drawTallGrass(ramp: Ramp, lean: number): Pixels {
  const tuft = new Pixels(22, 15, 1);
  // Root, height and bend, from the back blade to the front one.
  for (const [root, height, bend] of [
    [11, 13, 0],
    [7, 11, -3],
    [14, 11, 3],
    [10, 8, -1],
  ]) {
    for (let up = 0; up < height; up++) {
      const along = up / height;
      const width = Math.ceil(4.6 * (1 - along * along));
      const left = Math.round(root + (bend + lean) * along * along - width / 2);
      tuft.rect(left, 13 - up, width, 1, tone(ramp, 2.5 + along * 2.7));
      if (width > 1) tuft.dot(left + width - 1, 13 - up, tone(ramp, 1.8 + along * 1.6));
    }
  }
  return tuft.outline(ramp[1]);
}

export function drawSunflower(): Pixels {
  return new Pixels(12, 24, 1)
    .stamp(1, 10, '....gG.... ....gG.ll. .ll.gGlgg. .gglgGgg.. ..gggG....', { l: LEAF[4], g: LEAF[3], G: LEAF[2] })
    .rect(5, 14, 2, 9, LEAF[2])
    .oval(6, 6, 5, 5, (x, y) => AMBER[(x + y) % 3 ? 5 : 4])
    .oval(6, 6, 2.4, 2.4, (x, y) => WOOD[x + y < 11 ? 2 : 1])
    .outline(LEAF[0]);
}

export function drawPumpkin(): Pixels {
  return new Pixels(14, 12, 2)
    .oval(7, 7, 6, 4.2, (x, y) => tone(AMBER, 5.3 - y * 0.3 - (x % 3 === 2 ? 1 : 0)))
    .stamp(6, 1, '.gg gg. g..', { g: LEAF[2] })
    .outline(AMBER[0]);
}
