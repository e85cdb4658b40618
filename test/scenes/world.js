import * as THREE from 'three';
import { worldMatrixOf } from '../reference/space.js';
import { solidTexture } from './art.js';

const USER_MATERIALS = {
  opaque: (map) => new THREE.MeshBasicMaterial({ map }),
  masked: (map) => new THREE.MeshBasicMaterial({ map, alphaTest: 0.5 }),
  lit: (map) => new THREE.MeshLambertMaterial({ map, alphaTest: 0.5 }),
  transparent: (map) => new THREE.MeshBasicMaterial({ map, transparent: true }),
};

/**
 * A scene, a sorter and an orthographic camera, laid out in screen pixels with y pointing down.
 * `lib` is either entry point of the library.
 */
export class World {
  /** Flat objects outside the sorter that the reference should draw too. */
  behind = [];
  inFront = [];

  constructor(lib, options = {}) {
    const { width = 128, height = 128, pixelsPerUnit = 1, background = 0x203040 } = options;
    const { plane = 'xy', roll = 0, tilt = 90, corner = [0, 0], distance = 5, near = 0.1, far = 1000 } = options;
    Object.assign(this, { lib, width, height, pixelsPerUnit, background, corner });

    const pitch = plane === 'xz' ? -THREE.MathUtils.degToRad(tilt) : 0;
    this.facing = new THREE.Quaternion().setFromEuler(new THREE.Euler(pitch, 0, THREE.MathUtils.degToRad(roll)));
    this.groundNormal = plane === 'xz' ? new THREE.Vector3(0, 1, 0) : new THREE.Vector3(0, 0, 1);

    const [right, top] = [width / pixelsPerUnit / 2, height / pixelsPerUnit / 2];
    this.camera = new THREE.OrthographicCamera(-right, right, top, -top, near, far);
    this.place(this.camera, width / 2, height / 2, distance);

    this.sorter = new lib.SpriteSorter(options.sorter);
    // Under this light alone, a lit sprite shows its texture's own colours.
    this.ambient = new THREE.AmbientLight(0xffffff, Math.PI);
    this.scene = new THREE.Scene().add(this.ambient, this.sorter);
    this.scene.background = new THREE.Color(background);
  }

  /** The ground's point under a pixel, raised by `depth` world units towards the camera. */
  pointAt(x, y, depth = 0) {
    const toward = new THREE.Vector3(0, 0, 1).applyQuaternion(this.facing);
    const point = this.offset(x + this.corner[0], y + this.corner[1]).applyQuaternion(this.facing);
    return point.addScaledVector(toward, depth - point.dot(this.groundNormal) / toward.dot(this.groundNormal));
  }

  /** A distance in pixels, as a position inside an actor. */
  offset(x, y, depth = 0) {
    return new THREE.Vector3(x / this.pixelsPerUnit, -y / this.pixelsPerUnit, depth);
  }

  ndcAt(x, y) {
    return new THREE.Vector2(((x + 0.5) / this.width) * 2 - 1, 1 - ((y + 0.5) / this.height) * 2);
  }

  /** Puts an object at a pixel, facing the camera. Its ancestors may be moved and turned, but not scaled. */
  place(object, x, y, depth = 0) {
    const toLocal = worldMatrixOf(object.parent).invert();
    object.position.copy(this.pointAt(x, y, depth).applyMatrix4(toLocal));
    object.quaternion.setFromRotationMatrix(toLocal).multiply(this.facing);
    return object;
  }

  add(object, x, y, parent = this.sorter) {
    parent.add(object);
    return this.place(object, x, y);
  }

  /** A SpriteMesh, `at` pixels from its parent. */
  sprite({ at = [0, 0], ...options }) {
    const sprite = new this.lib.SpriteMesh({ pixelsPerUnit: this.pixelsPerUnit, ...options });
    sprite.position.copy(this.offset(...at));
    return sprite;
  }

  /** A SpriteMesh of one colour. */
  block(width, height, color, options) {
    return this.sprite({ map: solidTexture(width, height, color), ...options });
  }

  /** A user's own 'opaque', 'masked', 'lit' or 'transparent' Mesh, or a 'sprite', standing on its position. */
  userMesh(kind, map) {
    const [width, height] = [map.image.width / this.pixelsPerUnit, map.image.height / this.pixelsPerUnit];
    if (kind !== 'sprite') {
      const geometry = new THREE.PlaneGeometry(width, height).translate(0, height / 2, 0);
      return new THREE.Mesh(geometry, USER_MATERIALS[kind](map));
    }
    const sprite = new THREE.Sprite(new THREE.SpriteMaterial({ map }));
    sprite.center.set(0.5, 0);
    sprite.scale.set(width, height, 1);
    return sprite;
  }

  /** Adds an actor with its feet at a pixel. Options other than `name` and `parent` go to its SpriteSort. */
  actor(x, y, parts, { name = '', parent, ...options } = {}) {
    const actor = new THREE.Object3D();
    actor.name = name;
    actor.add(new this.lib.VisualRoot().add(...[parts].flat()), new this.lib.SpriteSort(options));
    return this.add(actor, x, y, parent);
  }

  /** Adds a batch whose origin is the top left pixel, so a sprite at (x, -y) / pixelsPerUnit stands at pixel (x, y). */
  batch({ parent, ...options } = {}) {
    return this.add(new this.lib.SpriteBatch({ pixelsPerUnit: this.pixelsPerUnit, ...options }), 0, 0, parent);
  }

  sortOf(actor) {
    return actor.children.find((child) => child instanceof this.lib.SpriteSort);
  }

  visualRootOf(actor) {
    return actor.children.find((child) => child instanceof this.lib.VisualRoot);
  }
}
