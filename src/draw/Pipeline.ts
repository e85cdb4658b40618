import { type Camera, type Object3D, OrthographicCamera, type Scene } from 'three';
import { clearScratches } from '../data/Sprite.js';
import { Overlay } from '../debug/Overlay.js';
import { rootOf } from '../objects/family.js';
import type { SpriteSorterCore } from '../objects/SpriteSorter.js';
import { Sorting } from '../sort/Sorting.js';
import type { Surface } from '../sort/View.js';
import { Drawing } from './Drawing.js';
import type { RenderHook } from './RenderHook.js';
import { RenderWatch } from './RenderWatch.js';
import { checkRenderer, Run, type Shading } from './Run.js';

function isShownIn(root: Object3D, object: Object3D): boolean {
  return object.visible && (object.parent ? isShownIn(root, object.parent) : object === root);
}

/** A working sorter: it joins the sort and the draw to the moments of a render. */
export class Pipeline {
  readonly sorting: Sorting;
  /** The last camera that was sorted for. */
  camera: Camera | null = null;
  private readonly drawing: Drawing;
  private readonly watch: RenderWatch;
  private overlay: Overlay | null = null;
  /** The world matrices were updated for the render that is under way. */
  private fresh = false;

  constructor(
    private readonly sorter: SpriteSorterCore,
    private readonly hook: RenderHook,
    shading: Shading,
  ) {
    this.sorting = new Sorting(sorter, sorter._values, sorter.stats);
    this.sorting.setDefaults(sorter.defaults);
    this.drawing = new Drawing(this.sorting, shading);
    this.watch = new RenderWatch(
      (renderer, hasCallback) => {
        checkRenderer(renderer, shading);
        // The user's own callback comes after the update of the matrices, and may move things.
        if (hasCallback) this.fresh = false;
      },
      (camera) => this.resume(camera),
      () => this.drawing.queue.restore(),
    );
  }

  /** The sorter's own world matrix must be up to date. */
  updateWorld(): void {
    this.updateMirror();
    this.fresh = true;
    this.watch.expect(rootOf(this.sorter));
  }

  /** Sorts outside a render. With no camera, for the last one, or else for one that looks along the depth axis. */
  sortNow(camera: Camera | null, frozen: boolean): void {
    const used = camera ?? this.camera ?? this.guessCamera();
    this.sorter.updateWorldMatrix(true, false);
    used.updateWorldMatrix(true, false);
    this.updateMirror();
    this.sorting.sort(used, this.watch.surfaceOf(used), frozen, false);
    this.fresh = false;
    this.camera = camera ?? this.camera;
  }

  /** Sorts in a render, and shows the renderer what to draw. */
  render(camera: Camera): void {
    const root = rootOf(this.sorter) as Scene;
    // Before 0.187, WebGPURenderer walks a shadow pass like any other.
    if (root.overrideMaterial && 'isShadowPassMaterial' in root.overrideMaterial) return;
    const surface = this.watch.enter(root, camera);
    if (!this.fresh) this.updateMirror();
    this.draw(root, camera, surface);
    this.hook.show(this.drawing.queue, this.paintOverlay(root, camera, surface));
  }

  dispose(): void {
    const { drawing, watch, overlay } = this;
    const free = (): void => {
      for (const run of drawing.queue.objects.items)
        if (run instanceof Run) for (const table of run.tables) table.dispose();
      drawing.dispose();
      overlay?.dispose();
    };
    drawing.queue.restore();
    this.sorting.dispose();
    // A render that is under way has listed our draws, and would upload again what was freed now.
    if (watch.isRendering) queueMicrotask(free);
    else free();
    watch.dispose();
    this.hook.forget();
    clearScratches();
  }

  private updateMirror(): void {
    clearScratches();
    // The last render may have thrown while it listed the queue.
    this.drawing.queue.restore();
    try {
      this.sorting.mirror.update();
    } catch (error) {
      // A user's own `updateMatrix` has thrown. The rest of the pass is lost, so the sorter starts afresh.
      this.sorter._release();
      throw error;
    }
  }

  private draw(root: Scene, camera: Camera, surface: Surface): void {
    this.fresh = false;
    this.camera = camera;
    this.sorting.sort(camera, surface, this.sorter._values.autoUpdate === false, !!root.overrideMaterial);
    try {
      this.drawing.build(camera, surface.depthBits > 0);
    } catch (error) {
      this.drawing.queue.restore();
      throw error;
    }
    this.sorter.stats.drawCalls = this.drawing.writer.count;
  }

  /** The outer render has listed its draws already. Sorting for it again refills the same ones. */
  private resume(camera: Camera): void {
    const root = rootOf(this.sorter) as Scene;
    const surface = this.watch.surfaceOf(camera);
    this.draw(root, camera, surface);
    this.drawing.queue.restore();
    this.paintOverlay(root, camera, surface);
  }

  private paintOverlay(root: Scene, camera: Camera, surface: Surface): Overlay | null {
    let everyActor = false;
    let anyActor = false;
    const helpers = this.sorter._helpers;
    const actors = this.sorting.collector.special.items;
    for (let i = 0; i < helpers.length; i++)
      everyActor ||= isShownIn(root, helpers[i]) && helpers[i].layers.test(camera.layers);
    for (let i = 0; i < actors.length; i++) anyActor ||= actors[i].settings.debugDraw;
    if (!(everyActor || anyActor) || root.overrideMaterial) return null;
    this.overlay ??= new Overlay();
    this.overlay.paint(this.sorting, camera, surface, everyActor);
    return this.overlay;
  }

  private guessCamera(): Camera {
    const camera = new OrthographicCamera(-1, 1, 1, -1, -1000, 1000);
    const { sortAxis, cameraDepthAxis } = this.sorter._values;
    if (cameraDepthAxis?.lengthSq()) camera.position.copy(cameraDepthAxis);
    else camera.position.set(0, sortAxis?.z ? 1 : 0, sortAxis?.z ? 0 : 1);
    camera.quaternion.setFromUnitVectors(camera.up.set(0, 0, 1), camera.position.normalize());
    return camera;
  }
}
