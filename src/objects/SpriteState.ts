import {
  type BufferGeometry,
  type Color,
  type Material,
  Object3D,
  type Texture,
  type Vector2,
  type Vector4,
} from 'three';
import type { Effect } from '../data/Effect.js';
import { type PackedFrame, Packing } from '../data/Packing.js';
import { HARD, Picture } from '../data/Picture.js';
import { report } from '../data/problems.js';
import { addFlash, cutoffOf, Sprite } from '../data/Sprite.js';
import { BuiltInForm, type Pinned } from './BuiltInForm.js';
import * as looks from './lookTypes.js';
import * as types from './optionTypes.js';
import type { PlainMaterial } from './plainMaterial.js';
import { type OptionValues, RESTYLED } from './State.js';
import { WatchedState } from './watchedObject.js';
import { watchFields } from './watchedValues.js';

const { onBeforeRender, onAfterRender } = Object3D.prototype;
const NO_NAMES: string[] = [];
const WHOLE_IMAGE = [0, 0, 0, 0];
const OF_GEOMETRY = ['frame', 'anchor', 'pixelsPerUnit', 'flipX', 'flipY'];
const OF_MATERIAL = ['map', 'color', 'opacity', 'alphaMode', 'alphaTest', 'lit', 'blending'];
const scratch = new Sprite();

/** The inner side of a `SpriteMesh`. It holds its own `values`, since each further object is a wait for memory. */
export class SpriteState extends WatchedState {
  override values = this as OptionValues;
  map?: Texture | null;
  anchor?: Vector2;
  pixelsPerUnit?: number;
  flipX?: boolean;
  flipY?: boolean;
  color?: Color;
  opacity?: number;
  flash?: number;
  alphaMode?: looks.SpriteSettings['alphaMode'];
  alphaTest?: number;
  lit?: boolean;
  billboard?: boolean;
  blending?: looks.SpriteBlending;
  flashColor?: Color;
  effect?: Effect | null;
  effectData?: Vector4;
  sortLayer?: number | null;
  zIndex?: number;
  picture: Picture | null = null;
  packing: Packing | null = null;
  /** What the user assigned in place of the built-in ones. */
  userMaterial: Material | Material[] | null = null;
  userGeometry: BufferGeometry | null = null;
  builtIn: BuiltInForm | null = null;
  /** The options that were set while one of those stood in their way. */
  private overruled: Set<string> | null = null;
  /** A width of 0 is the whole image. */
  private frameX = 0;
  private frameY = 0;
  private frameWidth = 0;
  private frameHeight = 0;
  /** The frame as it was last handed out. */
  private watchedFrame: number[] | null = null;

  get frame(): looks.Frame | PackedFrame | null {
    if (this.packing) return this.packing.record;
    if (this.watchedFrame || this.frameWidth === 0) return this.watchedFrame;
    const frame = [this.frameX, this.frameY, this.frameWidth, this.frameHeight];
    const watched = watchFields(frame, () => {
      if (this.watchedFrame !== watched) return;
      this.frame = frame;
      this.watchedFrame = watched;
    });
    this.watchedFrame = watched;
    return watched;
  }

  set frame(given: looks.Frame | PackedFrame | null | undefined) {
    const packing = given && 'frame' in given ? Packing.of(given) : null;
    const frame = packing?.rectangle ?? (given as looks.Frame | null) ?? WHOLE_IMAGE;
    const isSameCorner = frame[0] === this.frameX && frame[1] === this.frameY;
    if (isSameCorner && frame[2] === this.frameWidth && frame[3] === this.frameHeight && packing === this.packing)
      return;
    this.packing = packing;
    this.frameX = frame[0];
    this.frameY = frame[1];
    this.frameWidth = frame[2];
    this.frameHeight = frame[3];
    // Whoever has kept the old frame may want to go back to it.
    this.watchedFrame = null;
    if (this.userGeometry) this.overrule('frame');
    this.notice(RESTYLED);
  }

  get geometry(): BufferGeometry {
    if (this.userGeometry) return this.userGeometry;
    this.picture?.refresh();
    if (!this.describe(scratch)) scratch.ux = scratch.uy = scratch.vx = scratch.vy = 0;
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
    for (const name of ['color', 'opacity'])
      if (this.userMaterial && this.values[name] !== undefined) this.overrule(name);
    this.notice(RESTYLED);
  }

  /** The built-in material, if the user has given it something that instancing cannot draw. */
  get editedMaterial(): PlainMaterial | null {
    return this.builtIn?.isEdited ? this.syncMaterial() : null;
  }

  /** Whether the instanced shader gives the picture that three.js would. */
  get isInstanceable(): boolean {
    if (this.userMaterial || this.userGeometry || this.builtIn?.isEdited) return false;
    return this.onBeforeRender === onBeforeRender && this.onAfterRender === onAfterRender;
  }

  /** Writes the look to `sprite`. Returns false while the texture is loading. */
  describe(sprite: Sprite): boolean {
    const loaded = this.describeUntrimmed(sprite);
    if (this.packing) sprite.pack(this.packing);
    return loaded;
  }

  /** The same, but with the anchor and the edges of the picture that a packed frame was cut from. */
  describeUntrimmed(sprite: Sprite): boolean {
    const { packing } = this;
    const { x, y } = this.anchor ?? packing?.anchor ?? types.anchor.initial;
    const userMap = !this.map && (this.userMaterial as PlainMaterial | null)?.map;
    const loaded = sprite.setFrame(userMap ? Picture.of(userMap) : this.picture, null);
    if (this.frameWidth !== 0) {
      sprite.frame[0] = this.frameX;
      sprite.frame[1] = this.frameY;
      sprite.frame[2] = this.frameWidth;
      sprite.frame[3] = this.frameHeight;
    }
    const pixelsPerUnit = this.pixelsPerUnit ?? 1;
    sprite.anchorX = x;
    sprite.anchorY = y;
    sprite.ux = (packing?.width ?? sprite.frame[2]) / (this.flipX ? -pixelsPerUnit : pixelsPerUnit);
    sprite.vy = (packing?.height ?? sprite.frame[3]) / (this.flipY ? -pixelsPerUnit : pixelsPerUnit);
    sprite.uy = sprite.vx = 0;
    const { r, g, b } = this.color ?? types.color.initial;
    sprite.color.r = r;
    sprite.color.g = g;
    sprite.color.b = b;
    sprite.opacity = this.opacity ?? 1;
    sprite.cutoff = cutoffOf(this.alphaMode, this.alphaTest ?? 0.5);
    sprite.clearLooks();
    sprite.billboard = this.billboard === true;
    if (this.blending) sprite.blending = this.blending;
    if (this.flash) addFlash(sprite.flash, this.flashColor, this.flash);
    if (this.effect) {
      sprite.effect = this.effect;
      sprite.effectData.copy(this.effectData ?? looks.effectData.initial);
    }
    return loaded;
  }

  /** So that an anchor which overrules a pivot is saved, even if it is the default. */
  override inherited(name: string): unknown {
    return name === 'anchor' && this.packing ? Object.values(this.packing.anchor) : undefined;
  }

  override changed(name: string): void {
    if (name === 'map') this.picture = this.map ? Picture.of(this.map) : null;
    if ((this.userMaterial && OF_MATERIAL.includes(name)) || (this.userGeometry && OF_GEOMETRY.includes(name))) {
      this.overrule(name);
    }
    super.changed(name);
  }

  /** Warns of the looks that are lost where three.js draws it. `isFlashed` says that it flashes and cannot show that. */
  reportLost(isFlashed: boolean, remedy: string): void {
    const name = this.effect ? 'effect' : this.billboard ? 'billboard' : isFlashed && 'flash';
    if (name) report('ignored-option', this.object, `${name}, since three.js draws it. ${remedy}`);
  }

  /** Warns of the options that a material or a geometry of the user's keeps from showing. */
  reportIgnored(): void {
    for (const name of this.overruled ?? NO_NAMES) {
      const holder = OF_MATERIAL.includes(name) ? 'material' : 'geometry';
      const own = holder === 'material' ? this.userMaterial : this.userGeometry;
      const value = this.values[name] as Color | undefined;
      const isAlike = (other: unknown): boolean => other === value || (!!other && !!value?.equals?.(other as Color));
      if (!own || value === undefined || isAlike(Reflect.get(own, name)) || isAlike(this.table[name].initial)) continue;
      report('ignored-option', this.object, `${name}, since it has a ${holder} of yours. Change that ${holder}.`);
    }
  }

  override copy(source: this): void {
    this.overruled = null;
    this.userMaterial = source.userMaterial;
    this.userGeometry = source.userGeometry;
    this.builtIn?.dispose();
    this.builtIn = null;
    if (source.editedMaterial) this.takeEdits(source.editedMaterial, source.builtIn?.pinned);
    this.notice(RESTYLED);
  }

  /** Gives the built-in material the edits that were made to another sprite's. */
  takeEdits(material: Material, pinned: Pinned = {}): void {
    this.syncMaterial();
    this.form().takeEdits(material, pinned);
  }

  private overrule(name: string): void {
    this.overruled = (this.overruled ?? new Set()).add(name);
  }

  private form(): BuiltInForm {
    this.builtIn ??= new BuiltInForm(this, (geometry) => {
      this.geometry = geometry;
    });
    return this.builtIn;
  }

  private syncMaterial(): PlainMaterial {
    const { alphaMode, lit = false, map = null } = this;
    this.picture?.refresh();
    const isHard = this.describe(scratch) && scratch.hardness(alphaMode) === HARD;
    return this.form().syncMaterial(scratch, lit, map, isHard ? scratch.cutoff || 0.5 : 0);
  }
}
