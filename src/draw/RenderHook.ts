import { type Camera, type Layers, Object3D } from 'three';
import type { DrawQueue } from './DrawQueue.js';

const IDLE = 0;
const TESTED = 1;
const PROBED = 2;
const CLEARED = 3;

/** A node that calls back when the renderer reaches it. */
const createTrigger = (update: () => void): Object3D => {
  const trigger = Object.assign(new Object3D(), { isLOD: true, autoUpdate: true, update });
  trigger.layers.enableAll();
  return trigger;
};

/**
 * How a sorter gets its turn in a render. This is the only file that leans on how the renderers walk a scene.
 *
 * Both treat an LOD like this: `layers.test(camera.layers)`, `isLOD`, `autoUpdate`, `update(camera)`, and then they list
 * its children. The sorter poses as an LOD for exactly that series, so nothing else mistakes it for one, and a user's
 * own `update(camera)` is told from the renderer's. It then shows the renderer a flat list in place of its children.
 */
export class RenderHook {
  private state = IDLE;
  private tested: Layers | null = null;
  private readonly list: Object3D[];
  private readonly closer: Object3D;
  private children: Object3D[] = [];
  private queue: DrawQueue | null = null;

  constructor(private readonly sorter: Object3D) {
    // The first entry puts the real children back, so nothing that runs later can see the swap.
    const opener = createTrigger(() => {
      sorter.children = this.children;
    });
    this.list = [opener];
    this.closer = createTrigger(() => this.queue?.restore());
    // The sorter's own layers hide nothing, as with any parent, so they must not stop the sort either.
    const test = (layers: Layers): boolean => {
      this.state = TESTED;
      this.tested = layers;
      return true;
    };
    Object.defineProperty(sorter.layers, 'test', { value: test });
  }

  /** For the `isLOD` getter. */
  probe(): boolean {
    this.state = this.state === TESTED ? PROBED : IDLE;
    return this.state === PROBED;
  }

  /** For the `autoUpdate` getter: the renderer must always go on, since a frozen order still has to be drawn. */
  clear(): boolean {
    this.state = this.state === PROBED ? CLEARED : IDLE;
    return this.state === CLEARED;
  }

  /** For `update()`. */
  isRendering(camera: Camera): boolean {
    const rendering = this.state === CLEARED && this.tested === camera?.layers;
    this.state = IDLE;
    this.tested = null;
    return rendering;
  }

  show(queue: DrawQueue, overlay: Object3D | null): void {
    const { list, sorter } = this;
    const objects = queue.objects.trim();
    let length = 1;
    for (let i = 0; i < objects.length; i++) list[length++] = objects[i];
    if (overlay) list[length++] = overlay;
    list[length++] = this.closer;
    if (list.length !== length) list.length = length;
    this.queue = queue;
    this.children = sorter.children;
    sorter.children = list;
  }

  forget(): void {
    this.list.length = 1;
    this.queue = null;
  }
}
