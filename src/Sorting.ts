import {
  type ArrayCamera,
  type Camera,
  Layers,
  Object3D,
  OrthographicCamera,
  type Scene,
  Vector3,
  type WebGLRenderer,
} from 'three';
import { CameraPass, type SorterValues } from './CameraPass.js';
import { Collector } from './collect/Collector.js';
import { NONE } from './data/growth.js';
import { report } from './data/problems.js';
import { clearScratches } from './data/Sprite.js';
import { Overlay } from './debug/Overlay.js';
import { findOccluders } from './debug/occluders.js';
import { offsetOf } from './depth/offsets.js';
import { noteRenderer, RenderWatch, rendererOf } from './draw/RenderWatch.js';
import { checkRenderer, type Shading } from './draw/Run.js';
import { countLightUnits, latestOf, readSurface } from './draw/readSurface.js';
import { endLoans } from './draw/StandIn.js';
import { Entry } from './list/DrawList.js';
import { EVERYTHING } from './list/Scope.js';
import type { Sequence } from './list/Sequence.js';
import { GUESSED_SURFACE, type Surface } from './list/View.js';
import { type ActorService, type Flagged, isShownIn, rootOf } from './objects/family.js';
import { freeze, rulesOf, sortValueOf } from './order/values.js';
import { Passes } from './Passes.js';
import { type SortStats, writeStats } from './stats.js';

export interface SorterSettings extends SorterValues {
  autoUpdate?: boolean;
  defaults?: object;
}

/** A sorter at work: one collector, a pass for each camera, and the moments of a render at which they run. */
export class Sorting implements ActorService {
  collector: Collector;
  /** The last camera that was sorted for, and its pass. */
  camera: Camera | null = null;
  pass: CameraPass | null = null;
  private readonly passes = new Passes(
    () => new CameraPass(this.collector.list, this.sorter, this.values, this.shading),
  );
  private readonly watch: RenderWatch;
  private overlay: Overlay | null = null;
  private guess: Camera | null = null;
  /** The tree has been polled for the render that is under way. */
  private isPolled = false;

  /** `fail` is called when a pass over the tree has thrown, which leaves this of no further use. */
  constructor(
    private readonly sorter: Object3D & { stats: SortStats },
    private readonly values: SorterSettings,
    readonly shading: Shading,
    private readonly fail: () => void,
  ) {
    this.collector = new Collector(sorter);
    this.collector.setDefaults(values.defaults ?? {});
    this.collector.list.frozen = values.autoUpdate === false;
    const started = (renderer: object, hasCallback: boolean): void => {
      checkRenderer(renderer, shading);
      // The user's own callback comes after the update of the matrices, and may move things.
      if (hasCallback) this.isPolled = false;
    };
    this.watch = new RenderWatch(started, (isMissed) => {
      this.giveBack();
      if (isMissed && isShownIn(rootOf(sorter), sorter)) report('unsupported-three', sorter);
    });
  }

  /** One of the sorter's options has changed. */
  changed(name: string): void {
    const { collector, pass, values } = this;
    if (name === 'defaults') collector.setDefaults(values.defaults ?? {});
    if (name === 'autoUpdate') collector.list.frozen = values.autoUpdate === false;
    if (name === 'autoUpdate' && pass) freeze(pass.sequence, collector.list.frozen);
    collector.list.touchAll();
  }

  /** Stands in for `updateMatrixWorld`. The sorter's own world matrix must be up to date. */
  updateWorld(): void {
    this.poll();
    this.isPolled = true;
    this.watch.expect(rootOf(this.sorter));
    // A bundle would replay the draws of an earlier frame.
    for (let above: Flagged | null = this.sorter; above; above = above.parent)
      if (above.isBundleGroup) Object.assign(above, { needsUpdate: true });
  }

  /** What a render would list, for a renderer that compiles only what it finds by `traverse`. */
  listFor(renderer: WebGLRenderer, camera: Camera): Object3D {
    checkRenderer(renderer, this.shading);
    noteRenderer(rootOf(this.sorter), renderer);
    this.sorter.updateWorldMatrix(true, false);
    camera.updateWorldMatrix(true, false);
    const listed = this.render(camera, []) ?? [];
    return Object.assign(new Object3D(), { children: listed.filter((each: Flagged) => !each.isLight) });
  }

  /** Sorts outside a render, by default for the last camera. With `thaws`, even if the order is frozen. */
  sortNow(given: Camera | null, thaws = false): Sequence {
    const camera = given ?? this.camera ?? this.guessCamera();
    this.sorter.updateWorldMatrix(true, false);
    camera.updateWorldMatrix(true, false);
    this.poll();
    this.collect(camera);
    const pass = this.passes.take(camera);
    if (thaws && this.collector.list.frozen) freeze(pass.aim(camera), true);
    this.sort(pass, camera);
    this.camera = given ?? this.camera;
    return pass.sequence;
  }

  /** Sorts in a render, and returns what the renderer is to list. `helpers` are the sorter's `SpriteSortHelper`s. */
  render(camera: Camera, helpers: Object3D[]): Object3D[] | null {
    const root = rootOf(this.sorter) as Flagged & Scene;
    // Before 0.187, WebGPURenderer walks a shadow pass like any other.
    if (root.overrideMaterial && 'isShadowPassMaterial' in root.overrideMaterial) return null;
    const depth = this.watch.enter(camera);
    const views: Camera[] | undefined = (camera as ArrayCamera).cameras;
    const last = { camera: this.camera, pass: this.pass };
    if (!this.isPolled) this.poll();
    this.collect(views?.[0] ?? camera);
    this.passes.reserve(views?.length ?? 1);
    const objects = views
      ? views.flatMap((view, index) => this.draw(root, view, depth, gateFor(camera, view), index === 0))
      : this.draw(root, camera, depth, null, true);
    const overlay = views || root.overrideMaterial ? null : this.paintOverlay(root, camera, helpers);
    // What is asked after a frame is about its picture, and not about a mirror's.
    if (depth > 0 && last.pass) Object.assign(this, last);
    return overlay ? [...objects, overlay] : objects;
  }

  /**
   * Calls back with an order of all that there is, hidden or out of view, for the last camera. Batches have rows only
   * where the view is, so that is widened to hold some of their sprites.
   */
  withEverything<T>(sprites: { object: Object3D; spriteId?: number }[], read: (sequence: Sequence) => T): T {
    const pass = new CameraPass(this.collector.list, this.sorter, this.values, this.shading);
    const { view } = pass.aim(this.camera ?? this.guessCamera());
    for (const { object, spriteId = 0 } of sprites) {
      const { positions } = object as { positions?: Float32Array };
      if (!positions) continue;
      const point = object.localToWorld(new Vector3(positions[spriteId * 2], positions[spriteId * 2 + 1], 0));
      view.include(view.turn(point.toArray(), 0, point).sub(view.eye));
    }
    try {
      pass.order(EVERYTHING);
      return read(pass.sequence);
    } finally {
      pass.dispose();
    }
  }

  /** What covered an actor, or the actor that an object belongs to, in the last sort. */
  occludersOf(object: Object3D): Object3D[] {
    const { collector, pass } = this;
    const { rows, entries } = collector.list;
    const actor = collector.roles.owners[collector.mirror.tree.find(object)];
    if (!actor || !pass) return [];
    const own = new Set<number>();
    entries.objects[actor.entry]?.traverse((each) => own.add(collector.rowOf(each)));
    own.delete(NONE);
    // A shadow on a lower layer is under everything.
    const shape = [...own].filter((row) => rows.layer[row] === entries.layer[actor.entry]);
    return findOccluders(pass.sequence, shape.length > 0 ? shape : [...own], own);
  }

  rankOf(part: Object3D): number {
    return this.pass?.sequence.placeOf(this.collector.rowOf(part)) ?? NONE;
  }

  liftOf(part: Object3D, target: Vector3): Vector3 {
    const elevation = this.collector.list.rows.elevation[this.collector.rowOf(part)];
    return elevation && this.pass
      ? target.copy(this.pass.sequence.view.liftAxis).multiplyScalar(elevation)
      : target.setScalar(0);
  }

  depthOffsetOf(sort: Object3D): number {
    const actor = this.collector.knownActorOf(sort);
    if (!actor?.settings.enabled || !this.pass) return 0;
    const { sequence } = this.pass;
    const { along, shift } = rulesOf(sequence, actor.entry);
    return (offsetOf(sequence, actor.entry) ?? sortValueOf(sequence, actor.entry) * shift + 0) / along;
  }

  sortValueOf(sort: Object3D): number {
    const actor = this.collector.actorOf(sort);
    if (!actor) return 0;
    const camera = this.camera ?? this.guessCamera();
    return sortValueOf(this.pass?.sequence ?? this.passes.take(camera).aim(camera), actor.entry);
  }

  readOrigin(sort: Object3D): void {
    const actor = this.collector.actorOf(sort, true);
    if (actor) this.collector.readOrigin(actor);
  }

  referenceOf(sort: Object3D, name: string): Object3D | undefined {
    return this.collector.referenceOf(sort, name);
  }

  dispose(): void {
    const passes = this.passes.all();
    const free = (): void => {
      for (const pass of passes) pass.dispose();
      this.shading.dispose();
      this.overlay?.dispose();
    };
    this.giveBack();
    this.watch.dispose();
    this.collector.dispose();
    free();
    // A render that is under way has listed our draws, and will upload again what was freed now.
    queueMicrotask(free);
  }

  private draw(root: Scene, camera: Camera, depth: number, gate: Layers | null, withLoose: boolean): Object3D[] {
    const pass = this.passes.take(camera, !!root.overrideMaterial, depth);
    pass.surface = this.surfaceFor(root, camera, pass);
    this.camera = camera;
    this.sort(pass, camera);
    const main = root.overrideMaterial && this.passes.find(camera);
    if (main) pass.followLevels(main);
    if (pass.surface.perObject) this.watch.awaitEnd(root);
    const objects = pass.draw(gate, withLoose);
    this.sorter.stats.drawCalls = pass.drawing.writer.count;
    clearScratches();
    return objects;
  }

  private paintOverlay(root: Scene, camera: Camera, helpers: Object3D[]): Overlay | null {
    const { sequence } = this.pass as CameraPass;
    const showsAll = helpers.some((helper) => isShownIn(root, helper) && helper.layers.test(camera.layers));
    if (!(showsAll || sequence.entryFlags & Entry.DEBUG)) return null;
    this.overlay ??= new Overlay();
    this.overlay.paint(this.collector, sequence, showsAll);
    return this.overlay;
  }

  private poll(): void {
    this.giveBack();
    try {
      this.collector.mirror.update();
    } catch (error) {
      // A user's own `updateMatrix` has thrown, and the rest of the pass is lost.
      this.fail();
      throw error;
    }
  }

  private collect(camera: Camera): void {
    this.isPolled = false;
    if (this.collector.isMostlyEmpty) {
      this.passes.clear();
      this.collector = this.collector.renew();
    }
    this.collector.collect(camera);
  }

  private sort(pass: CameraPass, camera: Camera): void {
    this.pass = pass;
    pass.sort(camera, this.collector.classifier.partCount, camera === this.guess);
    writeStats(this.sorter.stats, this.collector, pass, this.values.maxDepth ?? Infinity);
    clearScratches();
  }

  private surfaceFor(root: Scene, camera: Camera, { surface }: CameraPass): Surface {
    const renderer = rendererOf(root);
    const { loose, hasLit } = this.collector.list;
    const now = renderer ? readSurface(renderer, camera) : { ...GUESSED_SURFACE };
    now.overridden = !!root.overrideMaterial;
    if (hasLit) now.lightUnits = countLightUnits(root, this.sorter, loose);
    return latestOf(surface, now);
  }

  /** Ends whatever a render has on loan from the user's objects. It does so by itself, unless it has thrown. */
  private giveBack(): void {
    endLoans();
    for (const pass of this.passes.all()) pass.drawing.inPerson.restore();
  }

  /** Before any camera has been given: one that looks along the depth axis. */
  private guessCamera(): Camera {
    this.guess ??= new OrthographicCamera(-1, 1, 1, -1, -1000, 1000);
    const { position, quaternion, up } = this.guess;
    const { sortAxis, cameraDepthAxis } = this.values;
    if (cameraDepthAxis?.lengthSq()) position.copy(cameraDepthAxis);
    else position.set(0, sortAxis?.z ? 1 : 0, sortAxis?.z ? 0 : 1);
    quaternion.setFromUnitVectors(up.set(0, 0, 1), position.normalize());
    this.guess.updateMatrixWorld();
    return this.guess;
  }
}

/** Layers that pass while a renderer lists things for an `ArrayCamera`, and while it draws one of its views. */
const gateFor = (array: Camera, view: Camera): Layers =>
  Object.assign(new Layers(), { test: (layers: Layers) => layers === array.layers || layers === view.layers });
