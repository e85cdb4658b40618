import { type Camera, Object3D, type Scene, type WebGLRenderer } from 'three';
import { lastRenderer } from '../data/Picture.js';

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
    private readonly heard: (renderer: WebGLRenderer, scene: Scene, camera: unknown, previous: Callback) => void,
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
      heard(renderer, this, camera, previous);
      previous.call(this, renderer, scene, camera, target);
    };
    if (silent.has(previous)) silent.add(this.wrapper);
  }
}

/** The last to draw each scene. It outlives a sorter that starts afresh, and keeps no renderer alive. */
const renderers = new WeakMap<Object3D, WeakRef<WebGLRenderer>>();

export const rendererOf = (root: Object3D): WebGLRenderer | undefined => renderers.get(root)?.deref();

export function noteRenderer(root: Object3D, renderer: WebGLRenderer): void {
  if (rendererOf(root) !== renderer) renderers.set(root, new WeakRef(renderer));
  lastRenderer.isWebGPU = 'backend' in renderer;
  lastRenderer.hasWebGPUBackend = 'isWebGPUBackend' in Object((renderer as { backend?: object }).backend);
}

/** What the renderer does not tell an LOD: which renderer it is, what render it is inside, and when it has finished. */
export class RenderWatch {
  private readonly before: Listener;
  private readonly after: Listener;
  /** The renders of the scene that are under way, outermost first. */
  private readonly renders: { camera: unknown; isReached: boolean }[] = [];

  /**
   * `started` is told whether the user has a callback of their own, which may move things. `ended` is told whether a
   * render has gone by without reaching the sorter; it is called in a microtask if one throws.
   */
  constructor(
    started: (renderer: WebGLRenderer, hasCallback: boolean) => void,
    private readonly ended: (isMissed: boolean) => void,
  ) {
    const { renders } = this;
    this.before = new Listener('onBeforeRender', (renderer, scene, camera, previous) => {
      this.before.leave();
      noteRenderer(scene, renderer);
      this.awaitEnd(scene);
      renders.push({ camera, isReached: !!scene.overrideMaterial });
      started(renderer, !silent.has(previous));
    });
    this.after = new Listener('onAfterRender', (_renderer, _scene, camera) => {
      // A render that has not updated the matrices was not heard to start.
      const render = renders.at(-1)?.camera === camera ? renders.pop() : undefined;
      if (renders.length === 0) this.after.leave();
      ended(render?.isReached === false);
    });
  }

  /** A render may be about to start: they all update the scene's matrices first. */
  expect(root: Object3D): void {
    if ((root as Scene).isScene) this.before.join(root as Scene);
  }

  awaitEnd(root: Object3D): void {
    if ((root as Scene).isScene) this.after.join(root as Scene);
    queueMicrotask(this.forget);
  }

  /** A render has reached the sorter. Returns how many others it is inside. */
  enter(camera: Camera): number {
    const { renders } = this;
    const last = renders.at(-1);
    this.before.leave();
    if (last && !last.isReached) last.camera = camera;
    if (last) last.isReached = true;
    return renders.length - Number(last?.camera === camera);
  }

  dispose(): void {
    this.before.leave();
    this.after.leave();
  }

  private readonly forget = (): void => {
    this.renders.length = 0;
    this.after.leave();
    this.ended(false);
  };
}
