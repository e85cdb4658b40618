/** A repeatable number in [0, 1) for each pair of integers, so that every visit draws the same art. */
export function hash(x: number, y: number, seed = 0): number {
  let bits = Math.imul(x, 0x27d4eb2d) ^ Math.imul(y, 0x165667b1) ^ Math.imul(seed + 1, 0x9e3779b1);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/** Rolling values in [0, 1), with hills about one unit wide. */
export function noise(x: number, y: number, seed = 0): number {
  const left = Math.floor(x);
  const top = Math.floor(y);
  const blend = (a: number, b: number, t: number) => a + (b - a) * t * t * (3 - 2 * t);
  const row = (at: number) => blend(hash(left, at, seed), hash(left + 1, at, seed), x - left);
  return blend(row(top), row(top + 1), y - top);
}

/** A seeded stream of choices. */
export class Chance {
  private draws = 0;

  constructor(private readonly seed: number) {}

  between(low: number, high: number): number {
    return low + hash(this.draws++, 0, this.seed) * (high - low);
  }

  /** An integer from `low` up to, but not including, `high`. */
  whole(low: number, high: number): number {
    return Math.floor(this.between(low, high));
  }

  oneOf<T>(choices: readonly T[]): T {
    return choices[this.whole(0, choices.length)];
  }
}
