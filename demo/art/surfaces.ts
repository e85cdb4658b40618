import { hash } from './chance';
import { type Ramp, tone } from './palette';

type Surface = (x: number, y: number) => number;

/** Staggered blocks with dark joints and lit top edges: masonry, or long ones for floorboards. */
export function blocks(ramp: Ramp, level: number, width: number, height: number): Surface {
  return (x, y) => {
    const row = Math.floor(y / height);
    const along = x + Math.floor(width * (row * 0.5 + hash(row, 1) * 0.25));
    const column = Math.floor(along / width);
    if (y - row * height === height - 1 || along === column * width) return tone(ramp, level - 1);
    const lit = hash(column, row) > (y === row * height ? 0.4 : 0.85);
    return tone(ramp, level + (lit ? 1 : 0));
  };
}

/** Rounded roof tiles, lighter towards the ridge at `top`. */
export function shingles(ramp: Ramp, top: number, height: number): Surface {
  return (x, y) => {
    const row = Math.floor((y - top) / 5);
    const down = (y - top) % 5;
    const along = x + row * 3;
    const level = 3.7 - (row * 5 * 1.3) / height + (hash(Math.floor(along / 6), row) - 0.5) * 0.8;
    const gap = down === 4 || (along % 6 === 0 && down > 0) || (down === 3 && along % 6 === 5);
    return tone(ramp, gap ? level - 1.2 : level + (down === 2 && along % 6 < 3 ? 0.6 : 0));
  };
}
