import { Chance, hash, noise } from './chance';
import { Pixels } from './Pixels';
import { AMBER, BLOSSOM, EARTH, GRASS, LEAF, PLASTER, SLATE, tone, WATER, WHITE } from './palette';
import { blocks } from './surfaces';

export type Point = readonly [x: number, y: number];
export type Oval = readonly [x: number, y: number, radiusX: number, radiusY: number];

/** Grass with patches, blades and flowers. The patches repeat, so the picture can be tiled. */
export function drawMeadow(width: number, height: number): Pixels {
  const patches = (x: number, y: number) => noise(x / 44, y / 28) * 0.75 + noise(x / 9, y / 6, 1) * 0.25;
  const meadow = new Pixels(width, height).fill((x, y) => {
    const mirrored = patches(Math.min(x, width - x), Math.min(y, height - y));
    return tone(GRASS, Math.max(2, 1.4 + mirrored * 3 + (hash(x, y >> 1) - 0.5) * 0.3));
  });
  const chance = new Chance(1);
  const scatter = (spacing: number, draw: (x: number, y: number) => void) => {
    for (let area = 0; area < width * height; area += spacing)
      draw(chance.whole(0, width - 5), chance.whole(0, height - 5));
  };
  scatter(230, (x, y) =>
    meadow.stamp(x, y, chance.oneOf(['d.d .d.', 'l... d.l. d.d.', '.l.l .d.d', 'd..d .dd.']), {
      d: GRASS[1],
      l: GRASS[5],
    }),
  );
  scatter(420, (x, y) => {
    if (noise(x / 36, y / 26, 5) < 0.55) return;
    const petal = [WHITE, AMBER[5], BLOSSOM[4], SLATE[5]][Math.floor(noise(x / 40, y / 40, 7) * 9) % 4];
    meadow.stamp(x, y, chance.oneOf(['.p. pyp .p. .d.', 'pp pp d.']), { p: petal, y: AMBER[4], d: GRASS[0] });
  });
  return meadow;
}

/** Paints on a ground picture in world coordinates, where y points up. */
export class Terrain {
  constructor(readonly picture: Pixels) {}

  /** Dirt tracks along lines of points. Each coat goes on all tracks before the next, so that junctions merge. */
  paths(tracks: readonly (readonly Point[])[]): void {
    const dirt = (x: number, y: number) => {
      const pebble = (row: number) => hash(x >> 1, row, 3) > 0.986;
      return EARTH[pebble(y) ? 5 : pebble(y - 1) ? 2 : noise(x / 8, y / 4, 2) > 0.55 ? 4 : 3];
    };
    const ragged = (color: number) => (x: number, y: number) => (hash(x, y >> 1) > 0.4 ? color : undefined);
    const coats = [
      { radius: 12, lift: 0, paint: ragged(GRASS[1]) },
      { radius: 10, lift: 0.5, paint: EARTH[2] },
      { radius: 9, lift: -0.5, paint: dirt },
    ];
    for (const { radius, lift, paint } of coats) {
      for (const [x, y] of tracks.flatMap(stepsAlong)) {
        const reach = radius + (noise(x / 7, y / 7, 4) - 0.5) * 5;
        this.oval([x, y + lift, reach, reach * 0.85], paint);
      }
    }
  }

  square([x, y, radiusX, radiusY]: Oval): void {
    const paving = blocks(PLASTER, 2, 8, 5);
    this.oval([x, y - 1, radiusX + 3, radiusY + 3], EARTH[1]);
    this.oval([x, y, radiusX + 3, radiusY + 3], (column, row) => PLASTER[(column + (row >> 2) * 3) % 7 ? 3 : 1]);
    this.oval([x, y, radiusX, radiusY], PLASTER[1]);
    this.oval([x, y, radiusX - 1, radiusY - 1], paving);
  }

  pond([x, y, radiusX, radiusY]: Oval): void {
    const { picture } = this;
    const middle = picture.height - y;
    const shore = (column: number, row: number) =>
      Math.hypot((column - x) / radiusX, (row - middle) / radiusY) + (noise(column / 16, row / 12, 6) - 0.5) * 0.22;
    this.oval([x, y, radiusX * 1.3, radiusY * 1.3], (column, row) => {
      const out = shore(column, row);
      if (out > 1) return out < 1.05 ? GRASS[5] : out < 1.09 ? GRASS[1] : undefined;
      if (shore(column, row - 4) > 1) return EARTH[shore(column, row - 2) > 1 && column % 3 ? 1 : 0];
      if (shore(column, row - 5) > 1 || out > 0.97) return WATER[4];
      return hash((column + row * 3) >> 2, row, 8) > 0.965
        ? WATER[4]
        : tone(WATER, 1.2 + out * 2.1 + ((column + row) % 2) * 0.12);
    });
    for (const [across, down] of [
      [-0.55, 0.1],
      [-0.35, 0.4],
      [0.45, -0.2],
      [0.2, 0.5],
    ]) {
      const pad = `..${across > 0.3 ? 'pw' : '..'}... .llppl. llllg.. .ggggg.`;
      picture.stamp(x + across * radiusX, middle + down * radiusY, pad, {
        l: LEAF[4],
        g: LEAF[3],
        p: across > 0 ? BLOSSOM[4] : LEAF[4],
        w: WHITE,
      });
    }
  }

  /** Ploughed soil, from its bottom left corner. */
  field(left: number, bottom: number, width: number, height: number): void {
    const furrows = (x: number, y: number) =>
      EARTH[[1, 2, 1, 1, 1, 0, 0][(y + (hash(x >> 2, y >> 3) > 0.8 ? 1 : 0)) % 7]];
    this.picture.rect(left, this.picture.height - bottom - height, width, height, furrows);
  }

  private oval([x, y, radiusX, radiusY]: Oval, paint: Parameters<Pixels['fill']>[0]): void {
    this.picture.oval(x, this.picture.height - y, radiusX, radiusY, paint);
  }
}

function stepsAlong(track: readonly Point[]): Point[] {
  return track.slice(1).flatMap(([toX, toY], index) => {
    const [fromX, fromY] = track[index];
    const steps = Math.ceil(Math.hypot(toX - fromX, toY - fromY) / 3);
    return Array.from(
      { length: steps },
      (_, step): Point => [fromX + ((toX - fromX) * step) / steps, fromY + ((toY - fromY) * step) / steps],
    );
  });
}
