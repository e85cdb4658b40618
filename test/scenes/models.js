// Solid models about one unit across, whose own faces hide each other.
import * as THREE from 'three';

/** Two boxes that run through each other, so that no order of whole meshes draws them right. */
export function crossedBoxes(color) {
  const box = (size, tint) =>
    new THREE.Mesh(new THREE.BoxGeometry(...size), new THREE.MeshLambertMaterial({ color: tint }));
  const model = new THREE.Group().add(box([1, 0.4, 0.4], color), box([0.5, 0.6, 0.9], color ^ 0xffffff));
  model.rotation.set(0.5, 0.6, 0);
  model.position.y = 0.5;
  return model;
}

/** A column whose top bone bends it towards the camera. The bones are the mesh's children. */
export function bentColumn(color) {
  const geometry = new THREE.BoxGeometry(0.5, 1.2, 0.5, 1, 4, 1).translate(0, 0.6, 0);
  const { count, array } = geometry.attributes.position;
  const perVertex = (valuesAt) =>
    Array.from({ length: count }, (_, index) => valuesAt(array[3 * index + 1] / 1.2)).flat();
  geometry.setAttribute(
    'skinIndex',
    new THREE.Uint16BufferAttribute(
      perVertex(() => [0, 1, 0, 0]),
      4,
    ),
  );
  geometry.setAttribute(
    'skinWeight',
    new THREE.Float32BufferAttribute(
      perVertex((up) => [1 - up, up, 0, 0]),
      4,
    ),
  );
  const [hip, shoulder] = [new THREE.Bone(), new THREE.Bone()];
  shoulder.position.y = 0.6;
  const mesh = new THREE.SkinnedMesh(geometry, new THREE.MeshLambertMaterial({ color })).add(hip.add(shoulder));
  mesh.updateMatrixWorld();
  mesh.bind(new THREE.Skeleton([hip, shoulder]));
  shoulder.rotation.set(1, 0, 0.7);
  return mesh;
}
