import { PIECES, TICKS_PER_POSE } from '../scenes/simulation.js';

const HAT_Y = PIECES.hatted[1][1];

/**
 * The game loop of every contender that has an object for each unit. It returns the function that brings the engine
 * up to date with the simulation and renders, and it touches only what has changed.
 *
 * `engine` has `spawn(id)`, which returns a handle, `remove(handle)`, `place(handle, x, y)`, `pose(handle, id)`,
 * `turn(handle, angle, scale)`, `bob(handle, y)`, `fade(handle, opacity)`, `flash(handle, amount)`,
 * `lift(handle, elevation)` and `render()`. One that has no shader for swaying has `lean(handle, angle)`.
 */
export function playUnits(simulation, engine) {
  const { count, movers, positions, respawned, spec } = simulation;

  function spawn(id) {
    const handle = engine.spawn(id);
    engine.place(handle, positions[2 * id], positions[2 * id + 1]);
    if (spec.cubes) engine.lift(handle, simulation.elevationOf(id));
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

  function lift() {
    for (let id = 0; id < movers.length; id++) engine.lift(handles[id], simulation.elevationOf(id));
  }

  function animate() {
    const firstDue = (TICKS_PER_POSE - (simulation.tick % TICKS_PER_POSE)) % TICKS_PER_POSE;
    for (let id = firstDue; id < movers.length; id += TICKS_PER_POSE) engine.pose(handles[id], id);
  }

  function turn() {
    for (let id = 0; id < count; id++) engine.turn(handles[id], simulation.angleOf(id), simulation.scaleOf(id));
  }

  function bob() {
    for (let id = 0; id < count; id++) engine.bob(handles[id], HAT_Y + simulation.bobOf(id));
  }

  function fade() {
    for (let id = 0; id < count; id++) engine.fade(handles[id], simulation.opacityOf(id));
  }

  function flash() {
    for (let id = 0; id < count; id++) engine.flash(handles[id], simulation.flashOf(id));
  }

  function sway() {
    for (let id = 0; id < count; id++) engine.lean(handles[id], simulation.swayOf(id));
  }

  return () => {
    if (respawned.length > 0) respawn();
    move();
    if (spec.cubes) lift();
    if (spec.animated) animate();
    if (spec.turning) turn();
    if (spec.bobbing) bob();
    if (spec.fading) fade();
    if (spec.flashing) flash();
    if (spec.swaying && engine.lean) sway();
    engine.render();
  };
}
