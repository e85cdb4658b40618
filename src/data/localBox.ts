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

/** Our own boxes, since a `boundingBox` is the user's to set. Each comes with the state of the data that it is from. */
const boxes = new WeakMap<object, { box: Box3; state: unknown[] }>();
/** For each bone, the vertices that it moves, in the bind pose. */
const boneBoxes = new WeakMap<BufferGeometry, Box3[]>();
const posed = new Box3();
const piece = new Box3();
const matrix = new Matrix4();
const vertex = new Vector3();

export const versionOf = (attribute: unknown): number =>
  (attribute as BufferAttribute | undefined)?.version ?? (attribute as { data?: BufferAttribute })?.data?.version ?? 0;

/** Has three.js compute a box, on an heir of the owner that takes the result in its place. */
function boxOf(owner: BufferGeometry | InstancedMesh, state: unknown[], fields?: PropertyDescriptorMap): Box3 {
  const known = boxes.get(owner);
  if (known && state.every((value, i) => value === known.state[i])) return known.box;
  const heir = { boundingBox: known?.box ?? new Box3() };
  const reader = new Proxy(owner, { get: (_, key) => Reflect.get(key in heir ? heir : owner, key) });
  Object.defineProperties(heir, fields ?? {});
  owner.computeBoundingBox.call(reader);
  boxes.set(owner, { box: heir.boundingBox, state });
  return heir.boundingBox;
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
  const { position, skinIndex, skinWeight } = geometry.attributes;
  if ((object as SkinnedMesh).skeleton?.bones && skinIndex && skinWeight) return poseBox(object as SkinnedMesh);
  // A shader places these, as in text, so only their maker knows where they are.
  if ('instanceCount' in geometry && geometry.boundingBox) return geometry.boundingBox;
  const box = boxOf(geometry, [position, versionOf(position)]);
  const many = object as InstancedMesh;
  if (!many.computeBoundingBox || 'skeleton' in object) return box;
  // Only an InstancedMesh says when its instances have moved.
  if (!many.instanceMatrix) return boxOf(many, [NaN]);
  const state = [geometry, versionOf(position), many.instanceMatrix, many.instanceMatrix.version, many.count];
  return boxOf(many, state, { geometry: { value: { boundingBox: box } } });
}
