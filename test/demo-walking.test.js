// How the demo's player meets obstacles.
import { Object3D, Vector2 } from 'three';
import { expect, test } from 'vitest';
import { box, Collider } from '../demo/game/Collider.ts';
import { nearestFree, step } from '../demo/game/footwork.ts';
import { Obstacles } from '../demo/game/Obstacles.ts';
import { createRandom } from './scenes/index.js';

const floorWith = (collider) => new Obstacles(new Object3D().add(collider), 200, 200);
const bush = floorWith(new Collider(box(18, 6), true).translateX(100).translateY(100));

test('no walk that clips a bush ends a step inside it', () => {
  const random = createRandom(1);
  for (let walk = 0; walk < 300; walk++) {
    const direction = new Vector2(1, 0).rotateAround(new Vector2(), 2 * Math.PI * random.next());
    const at = new Vector2(random.int(86, 114), random.int(97, 105)).addScaledVector(direction, -40);
    const steps = Array.from({ length: 160 }, () => {
      step(bush, at, direction, false);
      return bush.isFree(at.x, at.y);
    });
    expect(steps, `walk ${walk}`).not.toContain(false);
  }
});

test('whoever lands on a bush is put down beside it', () => {
  const at = new Vector2(100, 101);
  const beside = nearestFree(bush, at);
  expect([bush.isFree(at.x, at.y), bush.isFree(beside.x, beside.y)]).toEqual([false, true]);
  expect(beside.distanceTo(at)).toBeLessThan(5);
});

test.each([1, -1])('a walk straight into a diagonal wall slides along it, from either side (%d)', (side) => {
  const wall = floorWith(
    new Collider([
      [0, 50],
      [200, 150],
      [200, 155],
      [0, 55],
    ]),
  );
  for (let start = 0; start < 20; start++) {
    const at = new Vector2(100 + start * 0.13, 102 - side * (12 + start * 0.07));
    for (let count = 0; count < 120; count++) step(wall, at, new Vector2(0, side), false);
    expect((at.x - 100) * side, `start ${start}`).toBeGreaterThan(25);
  }
});
