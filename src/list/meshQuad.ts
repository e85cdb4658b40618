// Lets what works on the texels of sprites work on the flat, textured meshes that three.js draws.
import { type Sprite as Billboard, type BufferGeometry, type Mesh, type MeshBasicMaterial, Vector3 } from 'three';
import { NONE } from '../data/growth.js';
import { Picture, SOFT } from '../data/Picture.js';
import { Sprite } from '../data/Sprite.js';
import { SpriteState } from '../objects/SpriteState.js';
import { stateOf } from '../objects/State.js';
import { ACROSS, Row, SHAPE_SIZE, UP } from './DrawList.js';
import type { Sequence } from './Sequence.js';
import { writeEdges, writeLook } from './shapes.js';

/** A mesh with more is not looked at. */
const MOST_VERTICES = 1024;
const sprite = new Sprite();
const axes = new Float64Array(6);

/** A rectangle of a texture, and the points of the geometry at its bottom left, bottom right and top left. */
function findQuad({ attributes: { position, uv } }: BufferGeometry): { uvs: number[]; corners: Vector3[] } | null {
  if (!uv || !position || uv.count > MOST_VERTICES) return null;
  const vertices = Array.from({ length: uv.count }, (_, i) => ({
    u: uv.getX(i),
    v: uv.getY(i),
    point: new Vector3().fromBufferAttribute(position, i),
  }));
  const [us, vs] = [vertices.map(({ u }) => u), vertices.map(({ v }) => v)];
  const [left, right, bottom, top] = [Math.min(...us), Math.max(...us), Math.min(...vs), Math.max(...vs)];
  const corners = [bottom, top].flatMap((y) =>
    [left, right].flatMap((x) => vertices.find(({ u, v }) => u === x && v === y)?.point ?? []),
  );
  if (corners.length < 4) return null;
  const [across, up] = [1, 2].map((i) => corners[i].clone().sub(corners[0]));
  const isEven = vertices.every(({ u, v, point }) => {
    const expected = corners[0].clone().addScaledVector(across, (u - left) / (right - left));
    return expected.addScaledVector(up, (v - bottom) / (top - bottom)).distanceTo(point) < 1e-4 * up.length();
  });
  return isEven ? { uvs: [left, right, bottom, top], corners } : null;
}

/** Writes a mesh of the user's to `sprite` and `axes`. Returns the world point of its anchor, if it is such a quad. */
function describeMesh(sequence: Sequence, row: number, mesh: Mesh): Vector3 | null {
  const { list, view } = sequence;
  const isMany = 'computeBoundingBox' in mesh || 'instanceCount' in mesh.geometry;
  const quad = !isMany && !(list.rows.flags[row] & Row.WIDE) && findQuad(mesh.geometry);
  const { map, transparent, alphaTest, opacity } = [mesh.material].flat()[0] as MeshBasicMaterial;
  if (!quad || (list.rows.flags[row] & Row.DEFORMS && !map)) return null;

  let [origin, across, up] = quad.corners.map((corner) => corner.applyMatrix4(mesh.matrixWorld));
  across.sub(origin);
  up.sub(origin);
  sprite.clearLooks();
  sprite.anchorX = sprite.anchorY = sprite.uy = sprite.vx = 0;
  sprite.ux = sprite.vy = 1;
  if (list.rows.flags[row] & Row.BILLBOARD) {
    const { data } = list.rows.shapes;
    const inWorld = (at: number): Vector3 =>
      view.xAxis
        .clone()
        .multiplyScalar(data[at])
        .addScaledVector(view.yAxis, data[at + 1]);
    [across, up] = [ACROSS, UP].map((edge) => inWorld(row * SHAPE_SIZE + edge));
    [sprite.anchorX, sprite.anchorY] = (mesh as unknown as Billboard).center;
    origin.setFromMatrixPosition(mesh.matrixWorld);
  }
  axes.set([...across, ...up]);

  const picture = map && Picture.of(map);
  const [left, right, bottom, top] = quad.uvs;
  // With no texture, a texel is a pixel of the screen.
  const width = picture ? (right - left) * picture.width : across.length() / view.pixelSize;
  const height = picture ? (top - bottom) * picture.height : up.length() / view.pixelSize;
  const corner = picture ? [left * picture.width, (1 - top) * picture.height] : [0, 0];
  sprite.setFrame(transparent || alphaTest ? (picture ?? null) : null, [...corner, width, height]);
  sprite.opacity = transparent ? opacity : 1;
  sprite.cutoff = transparent ? 0 : alphaTest;
  return width * height > 0 ? origin : null;
}

/**
 * Adds an extra place with a sprite that has the shape of the mesh at a place, and draws nothing but a line of
 * `lineWidth` round itself. Returns `NONE` if the mesh is no such quad.
 */
export function addMeshQuad(sequence: Sequence, place: number, lineWidth: number): number {
  const { list, view } = sequence;
  const mesh = list.rows.objects[sequence.row[place]] as Mesh;
  const state = stateOf(mesh);
  let anchor: Vector3 | null = null;
  if (!(state instanceof SpriteState) || state.userGeometry) anchor = describeMesh(sequence, sequence.row[place], mesh);
  else if (state.describe(sprite)) {
    const { elements } = mesh.matrixWorld;
    sprite.clearLooks();
    for (let i = 0; i < 6; i++) axes[i] = elements[i < 3 ? i : i + 1];
    anchor = new Vector3().fromArray(elements, 12);
  }
  if (!anchor) return NONE;

  const extra = sequence.addExtra(place, NONE);
  const row = sequence.row[extra];
  Object.assign(sprite, { fade: 0, lineWidth });
  sequence.flags[extra] = list.rows.flags[row] = writeLook(list, row, sprite, SOFT);
  writeEdges(list.rows, row, axes, 0);
  anchor.addScaledVector(view.liftAxis, list.rows.elevation[sequence.row[place]]);
  [sequence.x[extra], sequence.y[extra], sequence.z[extra]] = view.turn(anchor.toArray(), 0, anchor).sub(view.eye);
  sequence.level[extra] = view.tilted ? sequence.drawnAt[place] : sequence.level[place];
  sequence.ground[extra] = sequence.ground[place];
  return extra;
}
