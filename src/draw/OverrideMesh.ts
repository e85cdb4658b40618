import { BufferGeometry, Mesh } from 'three';
import { Sprite } from '../data/Sprite.js';
import { ACROSS, FRAME, SHAPE_SIZE, UP } from '../list/DrawList.js';
import { LEFT, RIGHT, type Sequence } from '../list/Sequence.js';
import { resetQuads, writeQuad } from '../objects/plainGeometry.js';
import { createPlainMaterial, type PlainMaterial } from '../objects/plainMaterial.js';

const sprite = new Sprite();

/** Our sprites as ordinary triangles. `scene.overrideMaterial` replaces the shader that would otherwise place them. */
export class OverrideMesh extends Mesh<BufferGeometry, PlainMaterial> {
  constructor() {
    super(new BufferGeometry(), createPlainMaterial(false));
    this.frustumCulled = false;
    this.layers.enableAll();
  }

  fill(sequence: Sequence, places: number[]): void {
    const { geometry } = this;
    const { list, view } = sequence;
    const { shapes, picture } = list.rows;
    this.matrixWorld = view.toWorld;
    resetQuads(geometry, 2 ** Math.ceil(Math.log2(places.length + 1)));
    geometry.drawRange.count = places.length * 6;
    const { position } = geometry.attributes;
    places.forEach((place, quad) => {
      const row = sequence.row[place];
      const shape = shapes.data.subarray(row * SHAPE_SIZE);
      sprite.ux = sequence.edgeAlong(row, ACROSS, view.xAxis);
      sprite.uy = sequence.edgeAlong(row, ACROSS, view.yAxis);
      sprite.vx = sequence.edgeAlong(row, UP, view.xAxis);
      sprite.vy = sequence.edgeAlong(row, UP, view.yAxis);
      sprite.anchorX = shape[ACROSS + 3];
      sprite.anchorY = shape[UP + 3];
      sprite.setFrame(list.pictures.byId[picture[row]] ?? null, shape.subarray(FRAME));
      writeQuad(geometry, quad, sprite, sequence.x[place], sequence.y[place]);
      sequence.measure(place);
      for (let i = quad * 4; i < quad * 4 + 4; i++) {
        const x = Math.max(
          sequence.edges[place * 4 + LEFT],
          Math.min(sequence.edges[place * 4 + RIGHT], position.getX(i)),
        );
        const y = position.getY(i);
        position.setXYZ(i, x, y, view.perspective ? sequence.z[place] : sequence.depthAt(place, x, y));
      }
    });
  }

  override dispose(): void {
    this.geometry.dispose();
    this.material.dispose();
  }
}
