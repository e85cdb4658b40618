import { BufferGeometry, type Matrix4, Mesh } from 'three';
import { Sprite } from '../data/Sprite.js';
import { createPlainMaterial, type PlainMaterial, resetQuads, writeQuad } from '../objects/plainForm.js';
import type { Context } from '../sort/Context.js';
import * as L from '../sort/layout.js';
import { FRAME, SHAPE } from '../sort/PartTable.js';

const sprite = new Sprite();

/** Our sprites as ordinary triangles. `scene.overrideMaterial` replaces the shader that would otherwise place them. */
export class OverrideMesh extends Mesh<BufferGeometry, PlainMaterial> {
  constructor(frame: Matrix4) {
    super(new BufferGeometry(), createPlainMaterial(false));
    this.matrixWorld = frame;
    this.frustumCulled = false;
    this.layers.enableAll();
  }

  fill({ table, view }: Context, slots: number[]): void {
    const { geometry } = this;
    const { place } = table;
    const shapes = table.shapes.data;
    resetQuads(geometry, 2 ** Math.ceil(Math.log2(slots.length + 1)));
    geometry.drawRange.count = slots.length * 6;
    const { position } = geometry.attributes;
    slots.forEach((slot, quad) => {
      const at = slot * L.PLACE;
      [sprite.ux, sprite.uy, , sprite.anchorX, sprite.vx, sprite.vy, , sprite.anchorY] = shapes.subarray(slot * SHAPE);
      sprite.setFrame(table.pictures[slot], shapes.subarray(slot * SHAPE + FRAME));
      writeQuad(geometry, quad, sprite);
      for (let i = quad * 4; i < quad * 4 + 4; i++) {
        const x = Math.max(place[at + L.LEFT], Math.min(place[at + L.RIGHT], position.getX(i)));
        const y = position.getY(i);
        const z = table.depth[slot] + x * place[at + L.SLOPE_X] + y * place[at + L.SLOPE_Y];
        position.setXYZ(i, place[at + L.X] - view.eye.x + x, place[at + L.Y] - view.eye.y + y, z - view.eye.z);
      }
    });
  }

  override dispose(): void {
    this.geometry.dispose();
    this.material.dispose();
  }
}
