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
  return { right, up, toward, project, layers: camera.layers };
}
