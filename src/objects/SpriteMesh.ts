import {
  BufferGeometry,
  type Color,
  type ColorRepresentation,
  type Intersection,
  type JSONMeta,
  type Material,
  Matrix4,
  Mesh,
  type MeshJSON,
  type MeshLambertMaterial,
  type Raycaster,
  Sphere,
  type Vector2,
  Vector3,
  type Vector4,
} from 'three';
import { type PackedFrame, Packing } from '../data/Packing.js';
import { Sprite } from '../data/Sprite.js';
import { showsAt } from '../data/surfaceAlpha.js';
import { isUnsorted, sorterStateOf } from './family.js';
import * as looks from './lookTypes.js';
import { assignOptions, defineOptions, setOption, takeInClassFields } from './options.js';
import * as types from './optionTypes.js';
import { SpriteState } from './SpriteState.js';
import { RETINTED, stateOf } from './State.js';
import { saveObject } from './saveObject.js';
import { defineWatched, lendMatrices, watch } from './watchedObject.js';

interface SpriteMeshSettings extends looks.SpriteSettings {
  /** `[x, y, width, height]` in pixels from the image's top left, or a packer's record. Default: `null`, the whole image. */
  frame: looks.Frame | PackedFrame | null;
  /** Mirrors the quad about the anchor. Default: `false`. */
  flipX: boolean;
  flipY: boolean;
  /** From 0 to 1. Default: 1. */
  opacity: number;
  /** From 0 to 1. Mixes the colour towards `flashColor`, and keeps alpha. Default: 0. */
  flash: number;
}

/** Any material may be assigned. The built-in one is a `MeshBasicMaterial`, or if `lit` a `MeshLambertMaterial`. */
export type SpriteMeshMaterial = Material & Partial<Omit<MeshLambertMaterial, keyof Material>>;

export interface SpriteMeshOptions extends Partial<SpriteMeshSettings> {
  anchor?: types.VectorInput;
  color?: ColorRepresentation;
  flashColor?: ColorRepresentation;
  effectData?: looks.Vector4Input;
}

export interface SpriteMesh extends SpriteMeshSettings, looks.Flashing {
  /** Four numbers for the `effect`. Default: `(0, 0, 0, 0)`. */
  get effectData(): Vector4;
  set effectData(value: looks.Vector4Input);
  /** The point of the frame that lies at the mesh's position; `(0, 0)` is bottom left. Default: `(0.5, 0)`. */
  get anchor(): Vector2;
  set anchor(value: types.VectorInput);
  /** Multiplies the texture. Default: white. */
  get color(): Color;
  set color(value: ColorRepresentation);
}

const OPTIONS = {
  ...looks.SPRITE_OPTIONS,
  frame: looks.frame,
  anchor: types.anchor,
  flipX: types.flag(false),
  flipY: types.flag(false),
  color: { ...types.color, change: RETINTED },
  opacity: { ...types.fraction, change: RETINTED },
  flash: { ...looks.flash, change: RETINTED },
  effectData: looks.effectData,
};

const NO_GEOMETRY = new BufferGeometry();
const NO_MATERIAL = {} as Material;
/** The share of a hit's distance that one place in the order is worth: above rounding, and below anything that matters. */
const TIE_BREAK = 2 ** -44;
const scratch = new Sprite();
const sphere = new Sphere();
const asDrawn = new Matrix4();
const point = new Vector3();
const lift = new Vector3();

/** A textured quad in its own XY plane. Below a sorter it is instanced automatically. */
export class SpriteMesh extends Mesh<BufferGeometry, SpriteMeshMaterial> {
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

  // Games set these three on every sprite in every frame, so they skip the table of options.

  /** @internal */
  get frame(): looks.Frame | PackedFrame | null {
    return stateOf<SpriteState>(this).frame;
  }

  /** @internal */
  set frame(frame: looks.Frame | PackedFrame | null) {
    const state = stateOf<SpriteState>(this);
    const rectangle = looks.isFrame(frame) ? frame : Packing.of(frame)?.rectangle;
    if (rectangle) looks.checkFrameFits(this, rectangle, state.picture);
    else types.parseOrRefuse(this, 'frame', looks.frame, frame ?? null);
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

  /** @internal */
  get flash(): number {
    return stateOf<SpriteState>(this).flash ?? 0;
  }

  /** @internal */
  set flash(flash: number) {
    const state = stateOf<SpriteState>(this);
    if (typeof flash === 'number' && flash >= 0 && flash <= 1) {
      if (flash !== state.flash) state.notice(RETINTED);
      state.flash = flash;
    } else setOption(state, 'flash', flash);
  }

  /** Rays meet it where it is drawn, and pass through clear pixels. Of sorted sprites at one distance, they meet the one in front first. */
  override raycast(raycaster: Raycaster, intersects: Intersection[]): void {
    const state = stateOf<SpriteState>(this);
    const hits: Intersection[] = [];
    const service = state.watcher && sorterStateOf(this)?.service;
    lendMatrices(this, () => {
      const own = state.matrixWorld;
      asDrawn.copy(own);
      if (state.billboard && raycaster.camera) {
        point.setFromMatrixScale(own).x *= own.determinant() < 0 ? -1 : 1;
        asDrawn.extractRotation(raycaster.camera.matrixWorld).scale(point).copyPosition(own);
      }
      if (service) asDrawn.setPosition(service.liftOf(this, lift).add(point.setFromMatrixPosition(own)));
      // Most rays miss, and should not make a geometry and a material to find that out.
      if (!state.userGeometry) {
        state.picture?.refresh();
        state.describeUntrimmed(scratch);
        const { ux, vy, anchorX, anchorY } = scratch;
        sphere.center.set(ux * (0.5 - anchorX), vy * (0.5 - anchorY), 0);
        sphere.radius = Math.abs(ux) + Math.abs(vy);
        if (!raycaster.ray.intersectsSphere(sphere.applyMatrix4(asDrawn))) return;
      }
      state.matrixWorld = asDrawn;
      try {
        super.raycast(raycaster, hits);
      } finally {
        state.matrixWorld = own;
      }
    });
    // A ray along the diagonal hits both triangles.
    const hit = hits.find((each) => showsAt(each));
    if (!hit) return;
    const rank = service?.rankOf(this) || 0;
    hit.distance *= 1 - rank * TIE_BREAK;
    intersects.push(hit);
  }

  /** @internal A sorter updates its subtree by itself, so three.js only gets here when it is to draw the sprite. */
  override updateMatrixWorld(force?: boolean): void {
    takeInClassFields(this);
    const state = stateOf<SpriteState>(this);
    state.reportIgnored();
    if ((state.effect || state.flash || state.billboard) && isUnsorted(this))
      state.reportLost(true, 'Add it below a SpriteSorter.');
    super.updateMatrixWorld(force);
  }

  /** Frees the built-in geometry and material. The texture, and anything that you assigned, stay yours. */
  override dispose(): void {
    stateOf<SpriteState>(this).builtIn?.dispose();
    super.dispose?.();
  }

  override toJSON(meta?: JSONMeta): MeshJSON {
    const { userGeometry, userMaterial, editedMaterial, builtIn } = stateOf<SpriteState>(this);
    const extra = editedMaterial && !userMaterial ? { editsMaterial: builtIn?.pinned } : {};
    return saveObject(this, meta, () => extra, userGeometry, userMaterial ?? editedMaterial) as MeshJSON;
  }
}
