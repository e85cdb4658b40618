import {
  BufferGeometry,
  type Color,
  type ColorRepresentation,
  type Intersection,
  type JSONMeta,
  type Material,
  Mesh,
  type MeshJSON,
  type Raycaster,
  Sphere,
  type Vector2,
} from 'three';
import { Sprite } from '../data/Sprite.js';
import { showsAt } from '../data/surfaceAlpha.js';
import { sorterStateOf } from './family.js';
import { assignOptions, defineOptions, setOption, takeInClassFields } from './options.js';
import * as types from './optionTypes.js';
import { SpriteState } from './SpriteState.js';
import { RETINTED, stateOf } from './State.js';
import { saveObject } from './saveObject.js';
import { defineWatched, lendMatrices, watch } from './watchedObject.js';

interface SpriteMeshSettings extends types.SpriteSettings {
  /** `[x, y, width, height]` in pixels from the image's top left. Default: `null`, the whole image. */
  frame: types.Frame | null;
  /** Mirrors the quad about the anchor. Default: `false`. */
  flipX: boolean;
  flipY: boolean;
  /** From 0 to 1. Default: 1. */
  opacity: number;
}

export interface SpriteMeshOptions extends Partial<SpriteMeshSettings> {
  anchor?: types.VectorInput;
  color?: ColorRepresentation;
}

export interface SpriteMesh extends SpriteMeshSettings {
  /** The point of the frame that lies at the mesh's position; `(0, 0)` is bottom left. Default: `(0.5, 0)`. */
  get anchor(): Vector2;
  set anchor(value: types.VectorInput);
  /** Multiplies the texture. Default: white. */
  get color(): Color;
  set color(value: ColorRepresentation);
}

const OPTIONS = {
  ...types.SPRITE_OPTIONS,
  frame: types.frame,
  anchor: types.anchor,
  flipX: types.flag(false),
  flipY: types.flag(false),
  color: { ...types.color, change: RETINTED },
  opacity: { ...types.fraction, change: RETINTED },
};

const NO_GEOMETRY = new BufferGeometry();
const NO_MATERIAL: Material[] = [];
/** The share of a hit's distance that one place in the order is worth: above rounding, and below anything that matters. */
const TIE_BREAK = 2 ** -44;
const scratch = new Sprite();
const sphere = new Sphere();

/** A textured quad in its own XY plane. Below a sorter it is instanced automatically. */
export class SpriteMesh extends Mesh {
  readonly isSpriteMesh = true;
  override readonly type: string = 'SpriteMesh';

  static {
    const { prototype } = SpriteMesh;
    defineOptions(prototype, OPTIONS);
    defineWatched(prototype, (object) => new SpriteState(object, OPTIONS));
    Object.defineProperties(prototype, {
      geometry: {
        configurable: true,
        get(this: SpriteMesh) {
          // Mesh's constructor looks at it before the fields exist.
          return this.isSpriteMesh ? stateOf<SpriteState>(this).geometry : NO_GEOMETRY;
        },
        set(this: SpriteMesh, geometry: BufferGeometry) {
          if (geometry !== NO_GEOMETRY) stateOf<SpriteState>(this).geometry = geometry;
        },
      },
      material: {
        configurable: true,
        get(this: SpriteMesh) {
          return stateOf<SpriteState>(this).material;
        },
        set(this: SpriteMesh, material: Material | Material[]) {
          if (material !== NO_MATERIAL) stateOf<SpriteState>(this).material = material;
        },
      },
    });
  }

  constructor(options: SpriteMeshOptions = {}) {
    super(NO_GEOMETRY, NO_MATERIAL);
    watch(this);
    assignOptions(this, options);
  }

  // Games set these two on every sprite in every frame, so they skip the table of options.

  /** @internal */
  get frame(): types.Frame | null {
    return stateOf<SpriteState>(this).frame;
  }

  /** @internal */
  set frame(frame: types.Frame | null) {
    const state = stateOf<SpriteState>(this);
    if (types.isFrame(frame)) types.checkFrameFits(this, frame, state.picture);
    else types.parseOrRefuse(this, 'frame', types.frame, frame ?? null);
    state.frame = frame;
  }

  /** @internal */
  get opacity(): number {
    return stateOf<SpriteState>(this).opacity ?? 1;
  }

  /** @internal */
  set opacity(opacity: number) {
    const state = stateOf<SpriteState>(this);
    if (typeof opacity === 'number' && opacity >= 0 && opacity <= 1 && !state.userMaterial) {
      if (opacity !== state.opacity) state.notice(RETINTED);
      state.opacity = opacity;
    } else setOption(state, 'opacity', opacity);
  }

  /** Rays pass through clear pixels. Of sorted sprites at one distance, they meet the one in front first. */
  override raycast(raycaster: Raycaster, intersects: Intersection[]): void {
    const state = stateOf<SpriteState>(this);
    const hits: Intersection[] = [];
    lendMatrices(this, () => {
      // Most rays miss, and should not make a geometry and a material to find that out.
      if (!state.userGeometry) {
        state.picture?.refresh();
        state.describe(scratch);
        const { ux, vy, anchorX, anchorY } = scratch;
        sphere.center.set(ux * (0.5 - anchorX), vy * (0.5 - anchorY), 0);
        sphere.radius = Math.abs(ux) + Math.abs(vy);
        if (!raycaster.ray.intersectsSphere(sphere.applyMatrix4(this.matrixWorld))) return;
      }
      super.raycast(raycaster, hits);
    });
    // A ray along the diagonal hits both triangles.
    const hit = hits.find(showsAt);
    if (!hit) return;
    const rank = (state.watcher && sorterStateOf(this)?.service?.rankOf(this)) || 0;
    hit.distance *= 1 - rank * TIE_BREAK;
    intersects.push(hit);
  }

  /** @internal A sorter updates its subtree by itself, so three.js only gets here when it is to draw the sprite. */
  override updateMatrixWorld(force?: boolean): void {
    takeInClassFields(this);
    stateOf<SpriteState>(this).reportIgnored();
    super.updateMatrixWorld(force);
  }

  /** Frees the built-in geometry and material. The texture, and anything that you assigned, stay yours. */
  override dispose(): void {
    stateOf<SpriteState>(this).builtIn?.dispose();
    super.dispose();
  }

  override toJSON(meta?: JSONMeta): MeshJSON {
    const { userGeometry, userMaterial, editedMaterial, builtIn } = stateOf<SpriteState>(this);
    const extra = editedMaterial && !userMaterial ? { editsMaterial: builtIn?.pinned } : {};
    return saveObject(this, meta, () => extra, userGeometry, userMaterial ?? editedMaterial) as MeshJSON;
  }
}
