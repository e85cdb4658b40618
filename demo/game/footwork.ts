// How a walker that is steered by hand meets obstacles.
import { Vector2 } from 'three';
import type { Floor } from './Obstacles';

/** World units. Every step is this long, so that the frame rate changes no path. */
export const STEP = 0.5;
/** Radians by which a blocked step may turn aside, and how far the way has to be open there. */
const SWERVES = [0.5, -0.5, 0.8, -0.8, 1.3, -1.3];
const LOOK_AHEAD = 4;
const FURTHEST_HOP = 16;
const ZERO = new Vector2();

/** Moves `at` one step along `direction`, or along the wall that is in the way. It never ends inside an obstacle. */
export function step(floor: Floor, at: Vector2, direction: Vector2, airborne: boolean): void {
  const moves = (x: number, y: number): boolean => {
    const isOpen = Math.hypot(x, y) > STEP / 8 && floor.isFree(at.x + x, at.y + y, airborne);
    if (isOpen) at.set(at.x + x, at.y + y);
    return isOpen;
  };
  const ahead = direction.clone().setLength(STEP);
  if (moves(ahead.x, ahead.y)) return;
  for (const swerve of SWERVES) {
    const { x, y } = ahead.clone().rotateAround(ZERO, swerve);
    const far = new Vector2(x, y).setLength(LOOK_AHEAD).add(at.clone().round());
    // The floor is a grid, so a diagonal wall is a flight of steps.
    if (floor.isFree(far.x, far.y, airborne) && (moves(x, y) || moves(x, 0) || moves(0, y))) return;
  }
}

/** The place itself if it is free, and else the nearest that is. */
export function nearestFree(floor: Floor, at: Vector2): Vector2 {
  for (let reach = 0; reach <= FURTHEST_HOP; reach++) {
    for (let eighth = 0; eighth < 8; eighth++) {
      const place = new Vector2(0, -reach).rotateAround(ZERO, (eighth * Math.PI) / 4).add(at);
      if (floor.isFree(place.x, place.y)) return place;
    }
  }
  return at;
}
