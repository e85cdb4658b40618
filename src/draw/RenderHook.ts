import { type Camera, Layers, Object3D } from 'three';

/** How far a renderer has come in the series of questions that it asks of each object. */
const IDLE = 0;
const TESTED = 1;
const NO_GROUP = 2;
const LISTING = 3;

/**
 * How a sorter gets its turn in a render. This is the only file that leans on how the renderers walk a scene.
 *
 * Both ask each object for `layers.test()`, `isGroup`, `isLOD` and at last `children`. After exactly that series, a
 * sorter's children are one hidden LOD. Its `update` is given the camera, and chooses what the renderer goes on to.
 */
export class RenderHook {
  /** The sorter's real children. */
  children: Object3D[] = [];
  /** What the user has assigned as its layers. They hide nothing, as with any parent, so they must not stop the sort. */
  ownLayers = new Layers();
  readonly layers: Layers;
  private state = IDLE;
  private readonly trigger: Object3D[];

  /** `listFor` returns what is to be drawn, or `null` for the children as they are. */
  constructor(listFor: (camera: Camera) => Object3D[] | null) {
    const lod = Object.assign(new Object3D(), {
      isLOD: true,
      autoUpdate: true,
      update: (camera: Camera): void => {
        lod.children = listFor(camera) ?? this.children;
      },
    });
    lod.layers.enableAll();
    this.trigger = [lod];
    const test = (): boolean => {
      this.state = TESTED;
      return true;
    };
    const mask = {
      get: () => this.ownLayers.mask,
      set: (bits: number) => void Object.assign(this.ownLayers, { mask: bits }),
    };
    this.layers = Object.create(Layers.prototype, { mask: { ...mask, enumerable: true }, test: { value: test } });
  }

  /** Gives a class of sorters the properties that the renderer asks for. */
  static define(prototype: Object3D, hookOf: (sorter: Object3D) => RenderHook): void {
    const step = (from: number, to: number): PropertyDescriptor & ThisType<Object3D> => ({
      get() {
        const hook = hookOf(this);
        hook.state = hook.state === from ? to : IDLE;
        return false;
      },
    });
    Object.defineProperties(prototype, {
      isGroup: step(TESTED, NO_GROUP),
      isLOD: step(NO_GROUP, LISTING),
      layers: {
        get(this: Object3D) {
          return hookOf(this).layers;
        },
        set(this: Object3D, layers: Layers) {
          const hook = hookOf(this);
          if (layers !== hook.layers) hook.ownLayers = layers;
        },
      },
      children: {
        get(this: Object3D) {
          const hook = hookOf(this);
          const isListing = hook.state === LISTING;
          hook.state = IDLE;
          // A shadow pass does not update LODs, and so goes on to the real children.
          hook.trigger[0].children = hook.children;
          return isListing ? hook.trigger : hook.children;
        },
        set(this: Object3D, children: Object3D[]) {
          hookOf(this).children = children;
        },
      },
    });
  }
}
