import { type Camera, Object3D, type Scene, UnsignedShortType, Vector4, type WebGLRenderer } from 'three';
import { lastRenderer } from '../data/Picture.js';
import type { Surface } from '../sort/View.js';
import { depthBuffer } from './passes.js';

type Callback = (this: Scene, renderer: WebGLRenderer, ...rest: unknown[]) => void;

/** Callbacks that run no code of the user's. */
const silent = new WeakSet<object>([Object3D.prototype.onBeforeRender]);

/** Joins one of a scene's callbacks for a moment, and leaves the user's own in place afterwards. */
class Listener {
  private scene: Record<string, Callback> | null = null;
  private previous: Callback | null = null;
  private wrapper: Callback | null = null;

  constructor(
    private readonly name: 'onBeforeRender' | 'onAfterRender',
    private readonly heard: (renderer: WebGLRenderer, scene: Scene, previous: Callback) => void,
  ) {}

  join(target: Scene): void {
    const scene = target as unknown as Record<string, Callback>;
    if (this.scene === scene) return;
    this.leave();
    const previous = scene[this.name];
    if (previous !== this.previous) this.wrap(previous);
    scene[this.name] = this.wrapper as Callback;
    this.scene = scene;
  }

  leave(): void {
    if (this.scene && this.scene[this.name] === this.wrapper) this.scene[this.name] = this.previous as Callback;
    this.scene = null;
  }

  /** A wrapper calls only what was there when it was made, so a user who chains to it cannot make a loop. */
  private wrap(previous: Callback): void {
    const { heard } = this;
    this.previous = previous;
    this.wrapper = function (renderer, scene, camera, target) {
      heard(renderer, this, previous);
      previous.call(this, renderer, scene, camera, target);
    };
    if (silent.has(previous)) silent.add(this.wrapper);
  }
}

const viewport = new Vector4();
/** The last to draw each scene. It outlives a sorter that starts afresh, and keeps no renderer alive. */
const renderers = new WeakMap<Object3D, WeakRef<WebGLRenderer>>();
const canvasBits = new WeakMap<object, number>();

/** What the renderer does not tell an LOD: which renderer it is, what it draws to, and when a nested render has ended. */
export class RenderWatch {
  /** The cameras of the renders under way, outermost first. */
  private readonly cameras: (Camera | null)[] = [];
  private depth = 0;
  private readonly surfaces = new WeakMap<Camera, Surface>();
  private readonly before: Listener;
  private readonly after: Listener;
  private readonly settle: () => void;
  private settling = false;

  /**
   * `started` is told whether the user has a callback of their own, which may move things. `resumed` is called when a
   * nested render, such as a mirror's, hands back to the one around it. `ended` is called once no render can be under
   * way, even if one threw.
   */
  constructor(
    started: (renderer: WebGLRenderer, hasCallback: boolean) => void,
    resumed: (camera: Camera) => void,
    ended: () => void,
  ) {
    this.before = new Listener('onBeforeRender', (renderer, scene, previous) => {
      this.before.leave();
      if (renderers.get(scene)?.deref() !== renderer) renderers.set(scene, new WeakRef(renderer));
      lastRenderer.isWebGPU = 'backend' in renderer;
      depthBuffer.reversed = (renderer.capabilities ?? renderer).reversedDepthBuffer;
      started(renderer, !silent.has(previous));
    });
    this.after = new Listener('onAfterRender', () => {
      if (this.depth > 0) this.cameras[--this.depth] = null;
      if (this.depth > 0) resumed(this.cameras[this.depth - 1] as Camera);
      else this.after.leave();
    });
    this.settle = () => {
      this.settling = false;
      this.after.leave();
      this.cameras.fill(null);
      this.depth = 0;
      ended();
    };
  }

  get isRendering(): boolean {
    return this.depth > 0;
  }

  /** A render may be about to start: they all update the scene's matrices first. */
  expect(root: Object3D): void {
    if ((root as Scene).isScene) this.before.join(root as Scene);
  }

  /** A render has reached the sorter. Returns what it draws to. */
  enter(root: Object3D, camera: Camera): Surface {
    this.before.leave();
    if (!this.settling) queueMicrotask(this.settle);
    this.settling = true;
    if ((root as Scene).isScene) {
      // A camera that is still listed belongs to a render that threw.
      const stale = this.cameras.indexOf(camera);
      if (stale >= 0) this.depth = stale;
      this.cameras.fill(null, this.depth);
      this.cameras[this.depth++] = camera;
      this.after.join(root as Scene);
    }
    const surface = this.surfaceOf(camera);
    const renderer = renderers.get(root)?.deref();
    if (!renderer) return surface;

    surface.perObject = !!(renderer as { getRenderObjectFunction?(): unknown }).getRenderObjectFunction?.();
    surface.roundsMeshes = (renderer as { highPrecision?: boolean }).highPrecision === false;
    const target = renderer.getRenderTarget();
    if (target) viewport.copy(target.viewport);
    else renderer.getViewport(viewport).multiplyScalar(renderer.getPixelRatio()).round();
    renderer.getCurrentViewport?.(viewport);
    surface.width = viewport.z || 1;
    surface.height = viewport.w || 1;
    if (target) surface.depthBits = !target.depthBuffer ? 0 : target.depthTexture?.type === UnsignedShortType ? 16 : 24;
    else surface.depthBits = canvasBits.get(renderer) ?? readCanvasBits(renderer);
    return surface;
  }

  /** What a camera last drew to. Until it has, a fine guess. */
  surfaceOf(camera: Camera): Surface {
    let surface = this.surfaces.get(camera);
    if (!surface) {
      surface = { width: 4096, height: 4096, depthBits: 24 };
      this.surfaces.set(camera, surface);
    }
    return surface;
  }

  dispose(): void {
    this.before.leave();
    this.after.leave();
    this.cameras.length = this.depth = 0;
  }
}

function readCanvasBits(renderer: WebGLRenderer): number {
  const gl = 'backend' in renderer ? null : renderer.getContext();
  const bits = Math.min(24, gl ? gl.getParameter(gl.DEPTH_BITS) : (renderer as { depth?: boolean }).depth ? 24 : 0);
  // A lost context answers null.
  if (!gl?.isContextLost()) canvasBits.set(renderer, bits);
  return bits;
}
