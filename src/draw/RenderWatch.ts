import { Object3D, type Scene, UnsignedShortType, Vector4, type WebGLRenderer } from 'three';
import { lastRenderer } from '../data/Picture.js';
import { GUESSED_SURFACE, type Surface } from '../list/View.js';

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
type Canvas = Pick<Surface, 'depthBits' | 'multisampled'>;
const canvases = new WeakMap<object, Canvas>();

/** What the renderer does not tell an LOD: which renderer it is, what it draws to, and when it has finished. */
export class RenderWatch {
  private readonly before: Listener;
  private readonly after: Listener;

  /** `started` is told whether the user has a callback of their own, which may move things. */
  constructor(
    started: (renderer: WebGLRenderer, hasCallback: boolean) => void,
    private readonly ended: () => void,
  ) {
    this.before = new Listener('onBeforeRender', (renderer, scene, previous) => {
      this.before.leave();
      if (renderers.get(scene)?.deref() !== renderer) renderers.set(scene, new WeakRef(renderer));
      lastRenderer.isWebGPU = 'backend' in renderer;
      lastRenderer.hasWebGPUBackend = 'isWebGPUBackend' in Object((renderer as { backend?: object }).backend);
      started(renderer, !silent.has(previous));
    });
    this.after = new Listener('onAfterRender', () => this.end());
  }

  /** A render may be about to start: they all update the scene's matrices first. */
  expect(root: Object3D): void {
    if ((root as Scene).isScene) this.before.join(root as Scene);
  }

  /** Has `ended` called when the render under way ends, or in a microtask if it throws. */
  awaitEnd(root: Object3D): void {
    if ((root as Scene).isScene) this.after.join(root as Scene);
    queueMicrotask(() => this.end());
  }

  /** A render has reached the sorter. Returns what it draws to, which is `last` itself if that is no different. */
  enter(root: Object3D, last: Surface): Surface {
    this.before.leave();
    const renderer = renderers.get(root)?.deref();
    const now = renderer ? readSurface(renderer) : { ...GUESSED_SURFACE };
    now.overridden = !!(root as Scene).overrideMaterial;
    for (const name in now) if (now[name as keyof Surface] !== last[name as keyof Surface]) return now;
    return last;
  }

  dispose(): void {
    this.before.leave();
    this.after.leave();
  }

  private end(): void {
    this.after.leave();
    this.ended();
  }
}

/** What only WebGPURenderer has. */
interface NodeRenderer {
  samples?: number;
  highPrecision?: boolean;
  reversedDepthBuffer?: boolean;
  getRenderObjectFunction?(): unknown;
}

function readSurface(renderer: WebGLRenderer & NodeRenderer): Surface {
  const target = renderer.getRenderTarget();
  if (target) viewport.copy(target.viewport);
  else renderer.getViewport(viewport).multiplyScalar(renderer.getPixelRatio()).round();
  renderer.getCurrentViewport?.(viewport);
  const canvas = target ? null : (canvases.get(renderer) ?? readCanvas(renderer));
  return {
    width: viewport.z || 1,
    height: viewport.w || 1,
    depthBits:
      canvas?.depthBits ?? (!target?.depthBuffer ? 0 : target.depthTexture?.type === UnsignedShortType ? 16 : 24),
    reversedDepth: !!(renderer.capabilities ?? renderer).reversedDepthBuffer,
    multisampled: canvas?.multisampled ?? (target?.samples ?? 0) > 0,
    textureUnits: renderer.capabilities?.maxTextures ?? GUESSED_SURFACE.textureUnits,
    overridden: false,
    perObject: !!renderer.getRenderObjectFunction?.(),
    roundsMeshes: renderer.highPrecision === false,
  };
}

function readCanvas(renderer: WebGLRenderer & NodeRenderer & { depth?: boolean }): Canvas {
  const gl = 'backend' in renderer ? null : renderer.getContext();
  const canvas = {
    depthBits: Math.min(24, gl ? gl.getParameter(gl.DEPTH_BITS) : renderer.depth ? 24 : 0),
    multisampled: (gl ? gl.getParameter(gl.SAMPLES) : renderer.samples) > 0,
  };
  // A lost context answers null.
  if (!gl?.isContextLost()) canvases.set(renderer, canvas);
  return canvas;
}
