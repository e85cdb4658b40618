import { type BufferGeometry, type Color, type Material, Object3D, type Vector2 } from 'three';
import { HARD, Picture } from '../data/Picture.js';
import { cutoffOf, Sprite } from '../data/Sprite.js';
import { BuiltInForm } from './BuiltInForm.js';
import * as types from './optionTypes.js';
import type { PlainMaterial } from './plainForm.js';
import { RESTYLED, State } from './State.js';
import type { Fields } from './watchedObject.js';
import { watchFields } from './watchedValues.js';

interface SpriteValues extends types.SpriteSettings {
  frame: number[] | null;
  anchor: Vector2;
  flipX: boolean;
  flipY: boolean;
  color: Color;
  opacity: number;
}

const { onBeforeRender, onAfterRender } = Object3D.prototype;
const scratch = new Sprite();

export interface SpriteState extends Fields {}

/** The inner side of a `SpriteMesh`. */
export class SpriteState extends State<SpriteValues> {
  /** Every key is present from the start, so that all sprites have one shape in the hot loops. */
  override values: Partial<SpriteValues> = {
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
  };
  picture: Picture | null = null;
  /** What the user assigned in place of the built-in ones. */
  userMaterial: Material | Material[] | null = null;
  userGeometry: BufferGeometry | null = null;
  builtIn: BuiltInForm | null = null;
  /** `values.frame` as it was handed out. */
  private watchedFrame: number[] | null = null;

  get frame(): types.Frame | null {
    const { frame } = this.values;
    if (frame) this.watchedFrame ??= watchFields(frame, () => this.notice(RESTYLED));
    return this.watchedFrame;
  }

  set frame(frame: types.Frame | null) {
    const { values } = this;
    const own = values.frame;
    if (types.isFrame(frame)) {
      types.checkFrameFits(this.object, frame, this.picture);
      if (own && own[0] === frame[0] && own[1] === frame[1] && own[2] === frame[2] && own[3] === frame[3]) return;
      // Whoever has kept the old frame may want to go back to it.
      if (!own || this.watchedFrame) values.frame = [...frame];
      else for (let i = 0; i < 4; i++) own[i] = frame[i];
    } else values.frame = types.parseOrRefuse(this.object, 'frame', types.frame, frame ?? null);
    this.watchedFrame = null;
    this.notice(RESTYLED);
  }

  get geometry(): BufferGeometry {
    if (this.userGeometry) return this.userGeometry;
    this.picture?.refresh();
    if (!this.describe(scratch)) scratch.ux = scratch.vy = 0;
    return this.form().syncGeometry(scratch);
  }

  set geometry(geometry: BufferGeometry) {
    this.userGeometry = geometry === this.builtIn?.geometry ? null : geometry;
    this.notice(RESTYLED);
  }

  get material(): Material | Material[] {
    return this.userMaterial ?? this.syncMaterial();
  }

  set material(material: Material | Material[]) {
    this.userMaterial = material === this.builtIn?.watchedMaterial ? null : material;
    this.notice(RESTYLED);
  }

  /** The built-in material, if the user has given it something that instancing cannot draw. */
  get editedMaterial(): PlainMaterial | null {
    return this.builtIn?.isEdited ? this.syncMaterial() : null;
  }

  /** Whether the instanced shader gives the picture that three.js would. */
  get isInstanceable(): boolean {
    if (this.userMaterial || this.userGeometry || this.builtIn?.isEdited) return false;
    return (
      (this.onBeforeRender ?? onBeforeRender) === onBeforeRender &&
      (this.onAfterRender ?? onAfterRender) === onAfterRender
    );
  }

  /** Writes the look to `sprite`. Returns false while the texture is loading. */
  describe(sprite: Sprite): boolean {
    const { values } = this;
    const { x, y } = values.anchor ?? types.anchor.initial;
    const userMap = !values.map && (this.userMaterial as PlainMaterial | null)?.map;
    const loaded = sprite.setFrame(userMap ? Picture.of(userMap) : this.picture, values.frame);
    const pixelsPerUnit = values.pixelsPerUnit ?? 1;
    sprite.anchorX = x;
    sprite.anchorY = y;
    sprite.ux = (values.flipX ? -sprite.frame[2] : sprite.frame[2]) / pixelsPerUnit;
    sprite.vy = (values.flipY ? -sprite.frame[3] : sprite.frame[3]) / pixelsPerUnit;
    sprite.uy = sprite.vx = 0;
    const { r, g, b } = values.color ?? types.color.initial;
    sprite.color.r = r;
    sprite.color.g = g;
    sprite.color.b = b;
    sprite.opacity = values.opacity ?? 1;
    sprite.cutoff = cutoffOf(values.alphaMode, values.alphaTest ?? 0.5);
    return loaded;
  }

  override changed(name: string): void {
    if (name === 'map') this.picture = this.values.map ? Picture.of(this.values.map) : null;
    if (name === 'frame') this.watchedFrame = null;
    super.changed(name);
  }

  override copy(source: this): void {
    this.userMaterial = source.userMaterial;
    this.userGeometry = source.userGeometry;
    this.builtIn?.dispose();
    this.builtIn = null;
    if (source.editedMaterial) this.takeEdits(source.editedMaterial);
    this.notice(RESTYLED);
  }

  /** Gives the built-in material the edits that were made to another sprite's. */
  takeEdits(material: Material): void {
    this.syncMaterial();
    this.form().takeEdits(material);
  }

  private form(): BuiltInForm {
    this.builtIn ??= new BuiltInForm(this as State<object> as State);
    return this.builtIn;
  }

  private syncMaterial(): PlainMaterial {
    const { alphaMode, lit = false, map = null } = this.values;
    this.picture?.refresh();
    const isHard = this.describe(scratch) && scratch.hardness(alphaMode) === HARD;
    return this.form().syncMaterial(scratch, lit, map, isHard ? scratch.cutoff || 0.5 : 0);
  }
}
