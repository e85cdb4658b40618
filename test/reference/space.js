import { Matrix4, Object3D, Vector3 } from 'three';

function localMatrixOf(object) {
  if (!object.matrixAutoUpdate) return object.matrix.clone();
  const copy = new Object3D();
  copy.position.copy(object.position);
  copy.quaternion.copy(object.quaternion);
  copy.scale.copy(object.scale);
  copy.pivot = object.pivot;
  copy.updateMatrix();
  return copy.matrix;
}

/** Where the game put an object. `matrixWorld` is never read, because the library writes it. */
export function worldMatrixOf(object) {
  return object ? worldMatrixOf(object.parent).multiply(localMatrixOf(object)) : new Matrix4();
}

export const worldPositionOf = (object) => new Vector3().setFromMatrixPosition(worldMatrixOf(object));

export const toVector3 = (point) =>
  Array.isArray(point) ? new Vector3(point[0], point[1], point[2] ?? 0) : new Vector3(point.x, point.y, point.z ?? 0);

/** Rounds away float noise, which would otherwise decide ties. */
export const snap = (value) => Math.round(value * 2 ** 20) / 2 ** 20;

/** A camera's directions in the world, and its projection to normalized device coordinates. */
export function viewOf(camera) {
  const matrix = worldMatrixOf(camera);
  const [right, up, toward] = [0, 1, 2].map((axis) => new Vector3().setFromMatrixColumn(matrix, axis).normalize());
  const worldToCamera = matrix.clone().invert();
  const project = (point) => point.clone().applyMatrix4(worldToCamera).applyMatrix4(camera.projectionMatrix);
  // A camera that is neither level with the ground nor straight above it is tilted. The scenes tilt it only over XZ.
  const isTilted = toward.y > 0.1 && up.y > 0.05;
  const lift = isTilted ? new Vector3(0, 1, 0) : up;
  return { right, up, toward, isTilted, lift, project, layers: camera.layers };
}
