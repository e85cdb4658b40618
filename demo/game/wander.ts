import { Vector2 } from 'three';
import type { Chance } from '../art/chance';
import type { Walker } from './Walker';

/** Returns the update of a walker who strolls and rests within `range` of where it starts. */
export function wander(walker: Walker, range: number, chance: Chance): (seconds: number) => void {
  const home = walker.at.clone();
  let rest = chance.between(0, 1);
  return (seconds) => {
    if (walker.route.length === 0) rest -= seconds;
    if (rest < 0) {
      const target = new Vector2(chance.between(-range, range), chance.between(-range, range) * 0.7).add(home);
      if (walker.floor.isFree(target.x, target.y)) {
        walker.walkTo(target);
        rest = chance.between(0.5, 2.5);
      }
    }
    walker.update(seconds);
  };
}
