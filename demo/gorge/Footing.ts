import { Vector2 } from 'three';
import { type Floor, NEIGHBOURS } from '../game/Obstacles';
import { HEIGHT, PLATFORMS, type Platform, RIVER, WIDTH } from './land';

/** The most that a walker climbs or drops in one step, and the room that it needs above and beside itself. */
const STEP = 13;
const HEADROOM = 24;
const ELBOW = 4;
/** World units between the places that a route search tries. */
const STRIDE = 4;

const holds = (platform: Platform, x: number, y: number): boolean =>
  x >= platform.x && x < platform.x + platform.width && y >= platform.y && y < platform.y + platform.depth;

const topAt = ({ elevation, height, slopes, y: front, depth }: Platform, y: number): number =>
  elevation + (slopes ? Math.ceil((height * (y - front)) / depth) : height);

/** The level that a walker at `from` would stand on at a point, or `null` if it cannot go there. */
function levelAt(x: number, y: number, from: number): number | null {
  if (x < ELBOW || y < 0 || x > WIDTH - ELBOW || y > HEIGHT - HEADROOM) return null;
  let level = Math.abs(x - RIVER.middle) > RIVER.halfWidth + ELBOW ? 0 : -Infinity;
  for (const platform of PLATFORMS) {
    const top = topAt(platform, y);
    if (top <= from + STEP && holds(platform, x, y)) level = Math.max(level, top);
    const isInTheWay = top > from + STEP && platform.elevation < from + HEADROOM;
    if (isInTheWay && (holds(platform, x - ELBOW, y) || holds(platform, x + ELBOW, y))) return null;
  }
  return level >= from - STEP ? level : null;
}

/** The ground as one walker finds it. Under the bridge and on it are the same point, so it remembers its level. */
export class Footing implements Floor {
  constructor(public level = 0) {}

  /** Returns the level, once the walker has stepped to a point. */
  stepTo({ x, y }: Vector2): number {
    this.level = levelAt(x, y, this.level) ?? this.level;
    return this.level;
  }

  isFree(x: number, y: number): boolean {
    return levelAt(x, y, this.level) !== null;
  }

  /** Searches breadth first for the place that shows nearest to `to`. */
  findRoute(from: Vector2, to: Vector2): Vector2[] {
    const start = { at: from.clone().round(), level: this.level, route: [] as Vector2[] };
    const missOf = ({ at, level }: typeof start) => Math.hypot(at.x - to.x, at.y + level - to.y);
    const places = new Map([['start', start]]);
    let nearest = start;
    for (const place of places.values()) {
      if (missOf(place) < missOf(nearest)) nearest = place;
      if (missOf(nearest) < STRIDE) break;
      for (const [across, up] of NEIGHBOURS) {
        const at = new Vector2(across, up).multiplyScalar(STRIDE).add(place.at);
        const level = levelAt(at.x, at.y, place.level);
        const key = `${at.x} ${at.y} ${level}`;
        if (level !== null && !places.has(key)) places.set(key, { at, level, route: [...place.route, at] });
      }
    }
    return nearest.route;
  }
}
