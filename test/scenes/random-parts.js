// The drawables of a random scene.
import { AdditiveBlending, MultiplyBlending } from 'three';
import { figure, figureAtlas, figureTexture } from './art.js';
import { createEffect, packSheet } from './looks.js';

const USER_KINDS = ['opaque', 'masked', 'lit', 'transparent', 'sprite'];

/** What games do to a mesh of their own. None of it may change the picture. */
const MESH_HABITS = [
  ({ material }) => Object.assign(material, { depthTest: false }),
  ({ material }) => Object.assign(material, { depthWrite: false }),
  ({ material }) => Object.assign(material, { polygonOffset: true, polygonOffsetUnits: -4000 }),
  ({ material }) => Object.assign(material, { onBeforeCompile() {} }),
  (mesh) => Object.assign(mesh, { frustumCulled: false, onBeforeRender: () => mesh.updateMatrixWorld() }),
  (mesh) => {
    if (mesh.isSprite) return;
    mesh.geometry.addGroup(0, 6, 0);
    mesh.material = [mesh.material];
  },
];

/** The same for a SpriteMesh. Each has three.js draw it. */
const SPRITE_HABITS = [
  (sprite) => Object.assign(sprite, { onBeforeRender() {} }),
  ({ material }) => Object.assign(material, { depthTest: false }),
  ({ material }) => Object.assign(material, { polygonOffset: true, polygonOffsetUnits: -4000 }),
  ({ geometry, frame, userData }) => {
    // The geometry of a packed frame is the trimmed quad, which the reference does not measure.
    if (Array.isArray(frame)) userData.hasOwnGeometry = !!geometry.translate(0, 0, 0);
  },
];

export class RandomParts {
  constructor(world, random, features) {
    Object.assign(this, { world, random, features });
    this.effects = ['lean', 'shade'].filter((name) => features[name]).map((name) => createEffect(world.lib, name));
    const count = features.manyTextures ? 20 : 3;
    this.hard = Array.from({ length: count }, () => this.newArt(false));
    this.soft = Array.from({ length: count }, () => this.newArt(true));
  }

  /** True now and then, if the feature is on. */
  sometimes(feature, probability = 0.3) {
    return Boolean(this.features[feature]) && this.random.chance(probability);
  }

  // Sizes are multiples of four, so that every anchor in use falls on a whole pixel.
  newArt(soft) {
    const { int, color, chance } = this.random;
    const [width, height, options] = [4 * int(3, 6), 4 * int(4, 8), { soft, flipY: chance(0.5) }];
    const colors = [color(), color(), color(), color()];
    const padded = colors.map((each, index) => {
      const texelAt = figure(width - 4, height - 2, each, options);
      return (x, y) => texelAt(x - index, y - (index % 3));
    });
    const atlas = this.sometimes('packed', 0.7)
      ? packSheet(width, height, padded, options)
      : figureAtlas(width, height, colors, options);
    return { ...atlas, single: figureTexture(width, height, color(), options) };
  }

  /** The options that a SpriteMesh and a batch's sprite share. */
  look(art) {
    const { pick, color } = this.random;
    return {
      map: art.map,
      frame: pick(art.frames),
      color: color() | 0x808080,
      flipX: this.sometimes('flips'),
      flipY: this.sometimes('flips', 0.15),
      anchor: this.sometimes('origins', 0.5) ? [pick([0, 0.25, 0.5, 1]), pick([0, 0.25, 0.5, 1])] : [0.5, 0],
    };
  }

  /** The looks that a SpriteMesh and a batch share. */
  style() {
    const { pick, color, chance } = this.random;
    return {
      ...(this.sometimes('blending', 0.15) && { blending: pick([AdditiveBlending, MultiplyBlending]) }),
      ...(this.sometimes('billboards') && { billboard: true }),
      ...(this.features.flashes && { flashColor: color() }),
      ...(this.effects.length > 0 && chance(0.5) && { effect: pick(this.effects) }),
    };
  }

  /** Those of each sprite. Where parts fade as one or have one outline, they are taken to move alike. */
  ownStyle() {
    const { pick } = this.random;
    const { fades, outlines } = this.features;
    return {
      ...(this.sometimes('flashes') && { flash: pick([0.3, 1]) }),
      ...(this.effects.length > 0 && { effectData: [fades || outlines ? 0 : pick([-8, 0, 4]), pick([0.25, 0.5])] }),
    };
  }

  level() {
    const { pick } = this.random;
    return {
      ...(this.sometimes('layers', 0.15) && { sortLayer: pick([-1, 0, 1]) }),
      ...(this.sometimes('zIndex', 0.15) && { zIndex: pick([-1, 1, 2]) }),
    };
  }

  drawable(name) {
    const { world, random } = this;
    const art = random.pick(this.sometimes('soft', 0.5) ? this.soft : this.hard);
    const hasHabit = this.sometimes('habits', 0.4);
    const part = this.sometimes('userMeshes', 0.5)
      ? world.userMesh(random.pick(USER_KINDS), art.single)
      : world.sprite({
          ...this.look(art),
          ...this.level(),
          ...(this.sometimes('soft', 0.2) &&
            random.pick([{ opacity: 0.6 }, { alphaMode: 'blended' }, { alphaMode: 'masked' }])),
          lit: this.sometimes('lit'),
          ...(!hasHabit && { ...this.style(), ...this.ownStyle() }),
        });
    if (hasHabit) random.pick(part.isSpriteMesh ? SPRITE_HABITS : MESH_HABITS)(part);
    if (this.sometimes('cameraLayers', 0.1)) part.layers.enable(1);
    part.name = name;
    part.userData.renderOrder = 0;
    return part;
  }

  /** Gives a part of an actor its own place, depth and renderOrder. */
  arrange(part) {
    const { int, pick } = this.random;
    part.position.copy(this.world.offset(int(-6, 6), int(-10, 2), pick([0, 0, 0, -0.125, 0.125])));
    part.renderOrder = part.userData.renderOrder = pick([0, 0, 0, 0, 0, -1, 1]);
    if (this.sometimes('hidden', 0.1)) part.visible = false;
    return part;
  }
}
