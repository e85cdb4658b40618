import { REVISION } from 'three';

/** Takes an object through text and back, as a saved file goes. */
export function saveAndLoad(lib, object) {
  const loaded = new lib.SpriteSortLoader().parse(JSON.parse(JSON.stringify(object)));
  // Before 0.187, three.js leaves the `center` of its own Sprite out of a file.
  for (const { uuid, center } of Number(REVISION) < 187 ? object.getObjectsByProperty('isSprite', true) : []) {
    loaded.getObjectByProperty('uuid', uuid).center.copy(center);
  }
  // Before 0.186 it also forgets that a PlaneGeometry was moved.
  for (const { uuid, geometry } of Number(REVISION) < 186 ? object.getObjectsByProperty('type', 'Mesh') : []) {
    loaded.getObjectByProperty('uuid', uuid).geometry.attributes.position?.copy(geometry.attributes.position);
  }
  return loaded;
}
