import { Box3, type Object3D, Vector2, Vector3 } from 'three';
import { Collider } from './Collider';

/** What a walker needs to know of the ground. */
export interface Floor {
  isFree(x: number, y: number, airborne?: boolean): boolean;
  /** The turning points on the way to `to`, or to the nearest place that can be reached. */
  findRoute(from: Vector2, to: Vector2): Vector2[];
}

const LOW = 1;
const TALL = 2;
/** Obstacles are widened by half a pair of feet, so that a walker can be a point. */
const FOOT = 4;
/** World units between the places that a route search tries. */
const STRIDE = 3;
export const NEIGHBOURS = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
  [1, 1],
  [-1, 1],
  [1, -1],
  [-1, -1],
];

/** A map of the colliders in a scene, a cell for each world unit. */
export class Obstacles implements Floor {
  private readonly cells: Uint8Array;

  constructor(
    scene: Object3D,
    private readonly width: number,
    private readonly height: number,
  ) {
    this.cells = new Uint8Array(width * height);
    scene.traverse((object) => object instanceof Collider && this.mark(object));
  }

  isFree(x: number, y: number, airborne = false): boolean {
    if (x < FOOT || y < 0 || x > this.width - FOOT || y > this.height - 1) return false;
    return this.cells[Math.round(y) * this.width + Math.round(x)] < (airborne ? TALL : LOW);
  }

  findRoute(from: Vector2, to: Vector2): Vector2[] {
    if (this.isClear(from, to)) return [to.clone()];
    const trail = this.search(from, to);
    if (this.isClear(trail[trail.length - 1], to)) trail.push(to.clone());
    // Keep only the places that cannot be skipped by walking straight.
    const route: Vector2[] = [];
    for (const [index, place] of trail.entries()) {
      const next = trail[index + 1];
      if (!next || !this.isClear(route.at(-1) ?? from, next)) route.push(place);
    }
    return route;
  }

  /** Searches breadth first, and returns every step to the place that came nearest. */
  private search(from: Vector2, to: Vector2): Vector2[] {
    const start = from.clone().round();
    const cameFrom = new Map<Vector2, Vector2>();
    const seen = new Uint8Array(this.cells.length);
    const queue = [start];
    let nearest = start;
    for (const place of queue) {
      if (place.distanceToSquared(to) < nearest.distanceToSquared(to)) nearest = place;
      if (nearest.distanceTo(to) < STRIDE) break;
      for (const [across, up] of NEIGHBOURS) {
        const x = place.x + across * STRIDE;
        const y = place.y + up * STRIDE;
        if (!this.isFree(x, y) || seen[y * this.width + x]) continue;
        const next = new Vector2(x, y);
        if (!this.isClear(place, next)) continue;
        seen[y * this.width + x] = 1;
        cameFrom.set(next, place);
        queue.push(next);
      }
    }
    const trail: Vector2[] = [];
    for (let place: Vector2 | undefined = nearest; place; place = cameFrom.get(place)) trail.push(place);
    return trail.reverse();
  }

  private isClear(from: Vector2, to: Vector2): boolean {
    const steps = Math.ceil(from.distanceTo(to) * 2);
    for (let step = 1; step <= steps; step++) {
      const share = step / steps;
      if (!this.isFree(from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share)) return false;
    }
    return true;
  }

  private mark(collider: Collider): void {
    const origin = collider.getWorldPosition(new Vector3());
    const { min, max } = new Box3().setFromObject(collider);
    for (let y = Math.max(0, Math.floor(min.y)); y < Math.min(this.height, max.y); y++) {
      for (let x = Math.floor(min.x); x < max.x; x++) {
        if (!collider.contains(x + 0.5 - origin.x, y + 0.5 - origin.y)) continue;
        for (let cell = Math.max(0, x - FOOT); cell <= Math.min(this.width - 1, x + FOOT); cell++) {
          this.cells[y * this.width + cell] |= collider.low ? LOW : TALL;
        }
      }
    }
  }
}
