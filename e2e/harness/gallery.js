// One texture shown three ways: on plain three.js meshes, on SpriteMeshes and in a batch.
import { figure, GREEN, rgb } from '../../test/scenes/index.js';

/** Bottom left corner and scale, back to front. They overlap, and no pixel's centre lies on the edge of a texel. */
const SPOTS = [
  [4, 76, 3, 3],
  [20, 80, 1, 1],
  [30.125, 84.125, 0.5, 0.5],
  [10, 90.0625, 3, 0.25],
];

export const SIZE = [16, 24];

/** A figure on a canvas. */
export function figureCanvas({ size = SIZE, color = GREEN, canvas = document.createElement('canvas'), soft } = {}) {
  [canvas.width, canvas.height] = size;
  const texelAt = figure(...size, color, { soft });
  const image = new ImageData(...size);
  for (let i = 0; i < size[0] * size[1]; i++) {
    const [hex, alpha] = texelAt(i % size[0], Math.floor(i / size[0])) ?? [0, 0];
    image.data.set([...rgb(hex), 255 * alpha], 4 * i);
  }
  canvas.getContext('2d').putImageData(image, 0, 0);
  return canvas;
}

/** A renderer may choose mipmaps otherwise when it is given the gradients, as sprites give them. So the plain mesh does too. */
function sampleByGradients(shader) {
  const macro = '#undef texture2D\n#define texture2D(map, uv) textureGrad(map, uv, dFdx(uv), dFdy(uv))';
  shader.fragmentShader = shader.fragmentShader.replace('#include <map_fragment>', `${macro}\n$&`);
}

export class Gallery {
  constructor(kit, map = null) {
    const { THREE, createWorld } = kit;
    this.kit = kit;
    this.worlds = Object.fromEntries(
      ['plain', 'meshes', 'batch'].map((name) => [name, createWorld({ width: 96, height: 96 })]),
    );
    const { plain, meshes, batch } = this.worlds;
    this.material = new THREE.MeshBasicMaterial({ transparent: true, depthWrite: false });
    this.batch = batch.batch();
    this.quads = [];
    this.sprites = [];
    const geometry = new THREE.PlaneGeometry().translate(0.5, 0.5, 0);
    for (const [renderOrder, [x, y, scaleX, scaleY]] of SPOTS.entries()) {
      const quad = Object.assign(new THREE.Mesh(geometry, this.material), { renderOrder });
      this.quads.push(plain.add(quad, x, y, plain.scene));
      const sprite = meshes.add(meshes.sprite({ anchor: [0, 0] }), x, y);
      sprite.scale.set(scaleX, scaleY, 1);
      this.sprites.push(sprite);
      this.batch.addSprite({ x, y: -y, anchor: [0, 0], scaleX, scaleY });
    }
    this.setMap(map);
  }

  setMap(map, plainMap = map) {
    for (const owner of [this.batch, ...this.sprites]) owner.map = map;
    this.material.map = plainMap;
  }

  /** Compares the sprites with plain meshes of the image's size. A size of 0 expects nothing to be drawn. */
  check(name, [width, height] = SIZE) {
    const { draw, compare, colorAt } = this.kit;
    const { plain, meshes, batch } = this.worlds;
    // Before r186, WebGPURenderer may miss a change to a material that several meshes share.
    const material = Object.assign(this.material.clone(), { onBeforeCompile: sampleByGradients });
    for (const [i, quad] of this.quads.entries()) {
      quad.material = material;
      quad.scale.set(width * SPOTS[i][2], height * SPOTS[i][3], 1);
      quad.visible = width > 0;
    }
    // The sprites go first, so that they cannot rely on the plain meshes' upload.
    const pictures = { SpriteMesh: draw(meshes), SpriteBatch: draw(batch) };
    const expected = draw(plain);
    const probe = [4 + width, 76 - height * 1.5].map((at) => Math.floor((at * expected.width) / plain.width));
    if (width > 0 && colorAt(expected, ...probe) === plain.background) {
      throw new Error(`${name}: the plain mesh shows nothing.`);
    }
    for (const [kind, picture] of Object.entries(pictures)) compare(`${name}, ${kind}`, expected, picture);
  }

  dispose() {
    for (const { sorter } of Object.values(this.worlds)) sorter.dispose();
  }
}
