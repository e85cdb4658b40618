import { TICKS_PER_POSE } from '../scenes/simulation.js';

/**
 * The game loop of every contender that has an object for each unit. It returns the function that brings the engine
 * up to date with the simulation and renders, and it touches only what has changed.
 *
 * `engine` has `spawn(id)`, which returns a handle, `remove(handle)`, `place(handle, x, y)`, `pose(handle, id)` and
 * `render()`.
 */
export function playUnits(simulation, engine) {
  const { count, movers, positions, respawned, spec } = simulation;

  function spawn(id) {
    const handle = engine.spawn(id);
    engine.place(handle, positions[2 * id], positions[2 * id + 1]);
    if (spec.animated) engine.pose(handle, id);
    return handle;
  }

  const handles = Array.from({ length: count }, (_, id) => spawn(id));

  function respawn() {
    for (const id of respawned) {
      engine.remove(handles[id]);
      handles[id] = spawn(id);
    }
  }

  function move() {
    for (let i = 0; i < movers.length; i++) {
      const id = movers[i];
      engine.place(handles[id], positions[2 * id], positions[2 * id + 1]);
    }
  }

  function animate() {
    const firstDue = (TICKS_PER_POSE - (simulation.tick % TICKS_PER_POSE)) % TICKS_PER_POSE;
    for (let id = firstDue; id < count; id += TICKS_PER_POSE) engine.pose(handles[id], id);
  }

  return () => {
    if (respawned.length > 0) respawn();
    move();
    if (spec.animated) animate();
    engine.render();
  };
}
