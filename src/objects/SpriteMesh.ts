import {
  BufferGeometry,
  type Color,
  type ColorRepresentation,
  type Intersection,
  type JSONMeta,
  type Material,
  Mesh,
  type MeshJSON,
  Object3D,
  type Raycaster,
  Sphere,
  type Texture,
  type Vector2,
} from 'three';
import { HARD, Picture } from '../data/Picture.js';
import { cutoffOf, Sprite } from '../data/Sprite.js';
import { showsAt } from '../data/surfaceAlpha.js';
import { saveObject } from '../save/saveObject.js';
import type { Node } from '../sort/Node.js';
import { assignOptions, defineOptions } from './options.js';
import * as types from './optionTypes.js';
import { copyEdits, isEdited, type PlainMaterial, resetQuads, syncPlainMaterial, writeQuad } from './plainForm.js';
import { defineWatched, watch } from './watchedObject.js';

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

const NO_GEOMETRY = new BufferGeometry();
const { onBeforeRender, onAfterRender } = Object3D.prototype;
const scratch = new Sprite();
const sphere = new Sphere();
/** All that a quad's vertices depend on. */
const shape = new Float64Array(10);

/** A textured quad in its own XY plane. Below a sorter it is instanced automatically. */
export class SpriteMesh extends Mesh {
  readonly isSpriteMesh = true;
  override readonly type: string = 'SpriteMesh';
  /** @internal Every key is present from the start, so that all meshes have one shape in the hot loops. */
  _values = {
    map: undefined,
    frame: undefined,
    anchor: undefined,
    pixelsPerUnit: undefined,
    flipX: undefined,
    flipY: undefined,
    color: undefined,
    opacity: undefined,
    alphaMode: undefined,
    alphaTest: undefined,
    lit: undefined,
    sortLayer: undefined,
    zIndex: undefined,
  } as Partial<SpriteMeshSettings & { anchor: Vector2; color: Color }>;
  /** @internal */
  _exposed = false;
  /** @internal */
  _node: Node | null = null;
  /** @internal */
  _picture: Picture | null = null;
  /** @internal What the user assigned in place of the built-in ones. */
  _userMaterial: Material | Material[] | null = null;
  /** @internal */
  _userGeometry: BufferGeometry | null = null;
  /** Made only when read: an instanced mesh needs neither. */
  private _material: PlainMaterial | null = null;
  private _geometry: BufferGeometry | null = null;
  /** The state last written to those two, to tell the user's edits from ours. */
  private _written: { map?: Texture | null; opacity?: number; quad?: Float64Array } | null = null;

  static {
    const { prototype } = SpriteMesh;
    defineOptions(prototype, {
      ...types.SPRITE_OPTIONS,
      frame: types.frame,
      anchor: types.anchor,
      flipX: types.flag(false),
      flipY: types.flag(false),
      color: types.color,
      opacity: types.fraction,
    });
    defineWatched(prototype);
    Object.defineProperties(prototype, {
      // Mesh's constructor uses these before the fields exist.
      geometry: {
        get(this: SpriteMesh) {
          return this._values ? (this._userGeometry ?? this._syncGeometry()) : NO_GEOMETRY;
        },
        set(this: SpriteMesh, geometry: BufferGeometry) {
          if (!this._values) return;
          this._userGeometry = geometry === this._geometry ? null : geometry;
          this._changed();
        },
      },
      material: {
        get(this: SpriteMesh) {
          return this._userMaterial ?? this._syncMaterial();
        },
        set(this: SpriteMesh, material: Material) {
          if (!this._values) return;
          this._userMaterial = material === this._material ? null : material;
          this._changed();
        },
      },
    });
  }

  constructor(options: SpriteMeshOptions = {}) {
    super(NO_GEOMETRY, []);
    watch(this);
    assignOptions(this, options);
  }

  /** @internal Copies in place, so that animation allocates nothing. */
  set frame(frame: types.Frame | null) {
    const values = this._values;
    const own = values.frame as number[] | null | undefined;
    if (types.isFrame(frame)) {
      types.checkFrameFits(this, frame, this._picture);
      if (own && own[0] === frame[0] && own[1] === frame[1] && own[2] === frame[2] && own[3] === frame[3]) return;
      if (!own || this._exposed) values.frame = [...frame];
      else for (let i = 0; i < 4; i++) own[i] = frame[i];
    } else values.frame = types.parseOrRefuse(this, 'frame', types.frame, frame ?? null);
    this._changed('frame');
  }

  /** Rays pass through clear pixels. */
  override raycast(raycaster: Raycaster, intersects: Intersection[]): void {
    // Most rays miss, and should not make a geometry and a material to find that out.
    if (!this._userGeometry) {
      this._picture?.refresh();
      this._describe(scratch);
      const { ux, vy, anchorX, anchorY } = scratch;
      sphere.center.set(ux * (0.5 - anchorX), vy * (0.5 - anchorY), 0);
      sphere.radius = Math.abs(ux) + Math.abs(vy);
      if (!raycaster.ray.intersectsSphere(sphere.applyMatrix4(this.matrixWorld))) return;
    }
    const { _material, _exposed } = this;
    const hits: Intersection[] = [];
    super.raycast(raycaster, hits);
    // A ray along the diagonal hits both triangles.
    const hit = hits.find(showsAt);
    if (hit) intersects.push(hit);
    // Nobody has seen a material that was made just now, so the sorter need not watch it for edits.
    if (!_material) this._material = null;
    this._exposed = _exposed;
  }

  /** Frees the built-in geometry and material. The texture, and anything that you assigned, stay yours. */
  override dispose(): void {
    this._geometry?.dispose();
    this._material?.dispose();
    super.dispose();
  }

  override toJSON(meta?: JSONMeta): MeshJSON {
    const edited = this._userMaterial ? null : this._editedMaterial();
    const extra = edited ? { editsMaterial: true } : {};
    return saveObject(this, meta, extra, this._userGeometry, this._userMaterial ?? edited) as MeshJSON;
  }

  /** @internal Writes the look to `sprite`. Returns false while the texture is loading. */
  _describe(sprite: Sprite): boolean {
    const values = this._values;
    const { x, y } = values.anchor ?? types.anchor.initial;
    const userMap = !values.map && (this._userMaterial as PlainMaterial | null)?.map;
    const loaded = sprite.setFrame(userMap ? Picture.of(userMap) : this._picture, values.frame);
    const pixelsPerUnit = values.pixelsPerUnit ?? 1;
    sprite.anchorX = x;
    sprite.anchorY = y;
    sprite.ux = (values.flipX ? -sprite.frame[2] : sprite.frame[2]) / pixelsPerUnit;
    sprite.vy = (values.flipY ? -sprite.frame[3] : sprite.frame[3]) / pixelsPerUnit;
    sprite.uy = sprite.vx = 0;
    sprite.color.copy(values.color ?? types.color.initial);
    sprite.opacity = values.opacity ?? 1;
    sprite.cutoff = cutoffOf(values.alphaMode, values.alphaTest ?? 0.5);
    return loaded;
  }

  /** @internal Whether the instanced shader gives the picture that three.js would. */
  _isInstanceable(): boolean {
    if (this._userMaterial || this._userGeometry || this._hasCallbacks()) return false;
    return !this._editedMaterial() && !this._picture?.transformed;
  }

  /** @internal */
  _hasCallbacks(): boolean {
    return this.onBeforeRender !== onBeforeRender || this.onAfterRender !== onAfterRender;
  }

  /** @internal */
  _changed(name?: string): void {
    if (name === 'map') this._picture = this._values.map ? Picture.of(this._values.map) : null;
    const node = this._node;
    if (node?.part && name !== 'sortLayer' && name !== 'zIndex') node.part.askRetouch();
    else node?.restyle();
  }

  /** @internal */
  _copied(source: SpriteMesh): void {
    this._userMaterial = source._userMaterial;
    this._userGeometry = source._userGeometry;
    this._material?.dispose();
    this._material = null;
    const edited = source._editedMaterial();
    const { map, opacity, color } = source._values;
    if (source._material) Object.assign(this, { map, opacity, color });
    if (edited) copyEdits(edited, this._syncMaterial());
    this._changed();
  }

  /** @internal Also takes in a `map` or `opacity` that was set on the built-in material. */
  _editedMaterial(): PlainMaterial | null {
    const material = this._material && this._syncMaterial();
    return material && isEdited(material) ? material : null;
  }

  private _syncGeometry(): BufferGeometry {
    this._geometry ??= new BufferGeometry();
    this._written ??= {};
    this._picture?.refresh();
    if (!this._describe(scratch)) scratch.ux = scratch.vy = 0;
    shape.set(scratch.frame);
    shape[4] = scratch.anchorX;
    shape[5] = scratch.anchorY;
    shape[6] = scratch.ux;
    shape[7] = scratch.vy;
    shape[8] = scratch.picture?.width ?? -1;
    shape[9] = scratch.picture?.height ?? -1;
    this._written.quad ??= new Float64Array(10);
    const { quad } = this._written;
    let same = true;
    for (let i = 0; i < 10; i++) same &&= quad[i] === shape[i];
    if (!same) {
      quad.set(shape);
      resetQuads(this._geometry, 1);
      writeQuad(this._geometry, 0, scratch);
    }
    return this._geometry;
  }

  private _syncMaterial(): PlainMaterial {
    this._written ??= {};
    const written = this._written;
    const values = this._values;
    let material = this._material;
    if (material && material.map !== written.map) this.map = material.map;
    if (material && material.color !== values.color) this.color = material.color;
    if (material && material.opacity !== written.opacity)
      this.opacity = Math.max(0, Math.min(1, material.opacity || 0));
    this._picture?.refresh();
    const hard = this._describe(scratch) && scratch.hardness(values.alphaMode) === HARD;
    material = syncPlainMaterial(material, !!values.lit, values.map ?? null, hard ? scratch.cutoff || 0.5 : 0);
    material.color = this.color;
    material.opacity = written.opacity = scratch.opacity;
    written.map = material.map;
    this._material = material;
    return material;
  }
}
