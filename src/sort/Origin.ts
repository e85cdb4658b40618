import { Vector3 } from 'three';
import type { Actor } from './Actor.js';
import { Bounds } from './bounds.js';
import type { Context } from './Context.js';
import type { Node } from './Node.js';

const baseAxis = new Vector3();
/** Moves below this are float noise, as when a matrix is recomputed by another route. */
const NOISE = 1e-12;

/** Where an actor's feet were when its update mode last allowed a reading. */
export class Origin {
  /** The origin itself, or the centre of the bounds whose base it is. */
  x = 0.5;
  y = 0.5;
  z = 0.5;
  /** That point less the actor's position, while the actor is held. */
  dx = 0.5;
  dy = 0.5;
  dz = 0.5;
  /** How far the base lies below that point. */
  drop = 0.5;
  /** The next update reads, whatever the mode. */
  due = true;
  /** It may have moved, and waits for its interval to pass. */
  waiting = false;
  /** It uses bounds that are worth measuring again. */
  provisional = false;
  /** For an actor with no SpriteSort to keep them on. */
  ownBounds: Bounds | null = null;
  /** The actor's world matrix at the last reading; kept only for footprints. */
  matrix: Float64Array | null = null;
  private lastCheck = 0.5;

  /** `turned` says that the camera may have, which moves the base of bounds that are not read again. */
  update(actor: Actor, context: Context, turned: boolean): void {
    const { settings } = actor;
    const { updateMode, whenMovedTickInterval } = settings;
    const explicit = settings.originMode === 'auto' || settings.originMode === 'explicit' ? actor.originNode : null;
    const usesBounds = !explicit && settings.originMode !== 'actor';
    const bounds = usesBounds ? this.findBounds(actor) : null;
    this.provisional = usesBounds && !bounds?.final;
    let checks = updateMode === 'when-moved';
    if (checks && whenMovedTickInterval > 0) {
      if (Number.isNaN(context.time)) context.time = performance.now() / 1000;
      checks = context.time - this.lastCheck >= whenMovedTickInterval;
      this.waiting = !checks;
      if (checks || this.due) this.lastCheck = context.time;
    }

    explicit?.locate();
    const { world } = actor.node.mirror;
    const at = (explicit ?? actor.node).slot * 16;
    let x = world[at + 12];
    let y = world[at + 13];
    let z = world[at + 14];
    let drop = 0;
    if (bounds) {
      const { numbers } = bounds;
      for (let i = 0; i < 3; i++) {
        if (numbers[i] === 0) continue;
        x += world[at + i * 4] * numbers[i];
        y += world[at + i * 4 + 1] * numbers[i];
        z += world[at + i * 4 + 2] * numbers[i];
      }
      if (!bounds.isPoint) drop = bounds.drop(world, at, this.baseAxis(actor, context), context.view);
    }
    if (turned) this.drop = drop;

    const distance = (x - this.x) ** 2 + (y - this.y) ** 2 + (z - this.z) ** 2 + (drop - this.drop) ** 2;
    const threshold = settings.movementThreshold;
    const moved = !(distance < Math.max(threshold, NOISE) ** 2);
    // A reading that was not finite is no place to stay.
    const reads =
      this.due || updateMode === 'every-frame' || (checks && moved) || !Number.isFinite(this.x + this.y + this.z);
    if (settings.footprint && (reads || !this.matrix || (checks && threshold === 0))) {
      this.matrix ??= new Float64Array(16);
      for (let i = 0; i < 16; i++) this.matrix[i] = world[actor.node.slot * 16 + i];
    }
    if (!reads) return;
    this.x = x;
    this.y = y;
    this.z = z;
    this.drop = drop;
    this.due = false;
    context.originReads++;
  }

  /** The origin's dot product with an axis, `sortOffset` included. */
  along(axis: Vector3, actor: Actor, context: Context): number {
    const value = axis.x * this.x + axis.y * this.y + axis.z * this.z + axis.dot(actor.settings.sortOffset);
    return this.drop === 0 ? value : value - this.drop * axis.dot(this.baseAxis(actor, context));
  }

  /** Reads from the objects themselves, for a call between two sorts. */
  readNow(actor: Actor, context: Context): void {
    const { world } = actor.node.mirror;
    const nodes = [actor.node, actor.originNode].filter((node): node is Node => !!node && node.slot >= 0);
    const kept = nodes.map((node) => world.slice(node.slot * 16, node.slot * 16 + 16));
    for (const { object, slot } of nodes) {
      object.updateWorldMatrix(true, true);
      object.matrixWorld.toArray(world, slot * 16);
    }
    const known = actor.sort?._bounds;
    this.due = true;
    this.update(actor, context, false);
    // Parts that were added or moved since the last sort are not in this measurement yet.
    const measured = actor.sort?._bounds;
    if (measured && measured !== known) measured.final = false;
    // The mirror finds changes by comparing, so it gets its own matrices back.
    for (let i = nodes.length - 1; i >= 0; i--) world.set(kept[i], nodes[i].slot * 16);
  }

  private baseAxis(actor: Actor, context: Context): Vector3 {
    const given = actor.settings.boundsBaseAxis;
    if (!given) return context.view.screenUp;
    if (given.lengthSq() > 0) return baseAxis.copy(given).normalize();
    context.complain('zero-axis', actor.node);
    return context.view.screenUp;
  }

  private findBounds(actor: Actor): Bounds | null {
    const { sort, settings, node } = actor;
    const known = sort ? sort._bounds : this.ownBounds;
    if (known?.final && known.mode === settings.originMode) return known;

    // An explicit origin that is missing falls back as 'auto' would.
    const mode = settings.originMode === 'explicit' ? 'auto' : settings.originMode;
    const visual = actor.parts.filter((part) => actor.isBody(part));
    const assigned = actor.targetNode?.part;
    const targets = assigned ? [assigned] : [...visual, ...actor.parts.filter((part) => !part.overlays)];
    const fresh = new Bounds(settings.originMode);
    const measured =
      (mode !== 'target-bounds' && fresh.measure(node, visual, mode)) ||
      targets.some((target) => fresh.measure(node, [target], mode));
    const bounds = measured ? fresh : null;
    if (bounds && (!known || bounds.numbers.some((value, i) => value !== known.numbers[i]))) this.due = true;
    if (sort) sort._bounds = bounds;
    else this.ownBounds = bounds;
    return bounds;
  }
}
