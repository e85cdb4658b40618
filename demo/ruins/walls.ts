import { BoxGeometry, Mesh, MeshBasicMaterial, RepeatWrapping } from 'three';
import { toTexture } from '../art/atlas';
import { Pixels } from '../art/Pixels';
import { STONE } from '../art/palette';
import { blocks } from '../art/surfaces';
import { box, Collider } from '../game/Collider';

/** A face with one texel for each world unit. */
function masonry(width: number, height: number, shade: number): MeshBasicMaterial {
  const map = toTexture(new Pixels(60, 60).fill(blocks(STONE, shade, 12, 6)));
  map.wrapS = map.wrapT = RepeatWrapping;
  map.repeat.set(width / 60, height / 60);
  return new MeshBasicMaterial({ map });
}

/** An ordinary three.js box that stands on the ground, where z is up. */
export function createWall([x, y, width, depth, height]: number[]): Mesh {
  const [end, side] = [masonry(depth, height, 2), masonry(width, height, 3)];
  const top = masonry(width, depth, 4);
  const geometry = new BoxGeometry(width, height, depth).translate(0, height / 2, 0).rotateX(Math.PI / 2);
  const wall = new Mesh(geometry, [end, end, top, top, side, side]);
  wall.position.set(x, y, 0);
  return wall.add(new Collider(box(width + 4, depth + 10, -depth / 2 - 5)));
}
