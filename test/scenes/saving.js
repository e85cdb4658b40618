import { REVISION } from 'three';

/** Takes an object through text and back, as a saved file goes. */
export function saveAndLoad(lib, object) {
  const loaded = new lib.SpriteSortLoader().parse(JSON.parse(JSON.stringify(object)));
  // three.js 0.186 leaves the `center` of its own Sprite out of a file.
  for (const { uuid, center } of REVISION === '186' ? object.getObjectsByProperty('isSprite', true) : []) {
    loaded.getObjectByProperty('uuid', uuid).center.copy(center);
  }
  return loaded;
}
