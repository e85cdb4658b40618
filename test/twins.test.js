// PROGRAMS=5000 searches for longer.
import * as lib from 'three-sprite-sort';
import { expect, test, vi } from 'vitest';
import { Twins } from './twins/Twins.js';

test("random programs give the same positions, boxes and hits on our objects as on three.js's own", () => {
  vi.spyOn(console, 'warn').mockImplementation(() => {});
  const failures = [];
  for (let seed = 1; seed <= Number(process.env.PROGRAMS ?? 100); seed++) {
    const twins = new Twins(lib, seed);
    try {
      for (let step = 0; step < 80; step++) {
        twins.step(({ scene, camera, root }) => {
          camera.updateMatrixWorld();
          scene.updateMatrixWorld();
          root.update?.(camera);
        });
        twins.compare();
      }
    } catch (error) {
      failures.push(error.message);
    }
  }
  expect(failures.slice(0, 5)).toEqual([]);
}, 600_000);
