import {
  Box3,
  type BufferAttribute,
  type BufferGeometry,
  type InstancedMesh,
  Matrix4,
  type Mesh,
  type SkinnedMesh,
  Vector3,
} from 'three';

/** The state of the data when each box was computed. */
const versions = new WeakMap<object, { attribute: unknown; version: number }>();
/** For each bone, the vertices that it moves, in the bind pose. */
const boneBoxes = new WeakMap<BufferGeometry, Box3[]>();

const posed = new Box3();
const piece = new Box3();
const matrix = new Matrix4();
const vertex = new Vector3();

/** Whether an attribute has changed since the last call for this owner. */
function hasChanged(owner: object, attribute: BufferAttribute | undefined): boolean {
  const version = attribute?.version ?? (attribute as { data?: BufferAttribute } | undefined)?.data?.version ?? 0;
  const last = versions.get(owner);
  if (last && last.attribute === attribute && last.version === version) return false;
  versions.set(owner, { attribute, version });
  return true;
}

function measureBones(geometry: BufferGeometry): Box3[] {
  const { position, skinIndex, skinWeight } = geometry.attributes;
  const boxes: Box3[] = [];
  for (let i = 0; i < position.count * 4; i++) {
    if (!skinWeight.getComponent(i >> 2, i & 3)) continue;
    const bone = skinIndex.getComponent(i >> 2, i & 3);
    boxes[bone] = (boxes[bone] ?? new Box3()).expandByPoint(vertex.fromBufferAttribute(position, i >> 2));
  }
  boneBoxes.set(geometry, boxes);
  return boxes;
}

/** A skinned vertex is an average of where its bones carry it, so it stays inside their boxes' union. */
function poseBox(mesh: SkinnedMesh): Box3 {
  const boxes = boneBoxes.get(mesh.geometry) ?? measureBones(mesh.geometry);
  const { bones, boneInverses } = mesh.skeleton;
  posed.makeEmpty();
  for (let i = 0; i < bones.length; i++) {
    if (!boxes[i]) continue;
    matrix.multiplyMatrices(mesh.bindMatrixInverse, bones[i].matrixWorld).multiply(boneInverses[i]);
    posed.union(piece.copy(boxes[i]).applyMatrix4(matrix.multiply(mesh.bindMatrix)));
  }
  return posed;
}

/** The box around a drawable in its own space, as it is now. */
export function localBox(object: Mesh): Box3 {
  const { geometry } = object;
  const skinned = object as SkinnedMesh;
  if (skinned.skeleton && geometry.attributes.skinWeight) return poseBox(skinned);
  if (hasChanged(geometry, geometry.attributes.position as BufferAttribute) || !geometry.boundingBox) {
    geometry.computeBoundingBox();
  }
  const many = object as InstancedMesh;
  if (!many.computeBoundingBox || skinned.isSkinnedMesh) return geometry.boundingBox as Box3;
  // Only an InstancedMesh says when its instances have moved.
  if (!many.instanceMatrix || hasChanged(many, many.instanceMatrix) || !many.boundingBox) many.computeBoundingBox();
  return many.boundingBox as Box3;
}
