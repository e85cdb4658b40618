import { Mesh, MeshBasicMaterial, Shape, ShapeGeometry, Vector2 } from 'three';
import type { Point } from '../art/terrain';

/** Shared by all colliders, so that one flag shows them. */
export const colliderMaterial = new MeshBasicMaterial({
  color: 0xff2d55,
  opacity: 0.55,
  transparent: true,
  depthTest: false,
  visible: false,
});

/** The corners of a rectangle of ground that reaches up the screen from `front`. */
export function box(width: number, depth: number, front = -2): Point[] {
  return [
    [-width / 2, front],
    [width / 2, front],
    [width / 2, front + depth],
    [-width / 2, front + depth],
  ];
}

/** A patch of ground that blocks walking. It goes beside an actor's `VisualRoot`, where sorting never moves it. */
export class Collider extends Mesh {
  /** A `low` collider can be jumped. */
  constructor(
    readonly corners: readonly Point[],
    readonly low = false,
  ) {
    super(new ShapeGeometry(new Shape(corners.map(([x, y]) => new Vector2(x, y)))), colliderMaterial);
    this.name = 'collider';
    this.renderOrder = 1e6;
  }

  /** Whether a point in the collider's own space is inside it. */
  contains(x: number, y: number): boolean {
    let inside = false;
    for (const [index, [fromX, fromY]] of this.corners.entries()) {
      const [toX, toY] = this.corners[(index + 1) % this.corners.length];
      if (fromY > y !== toY > y && x < fromX + ((y - fromY) * (toX - fromX)) / (toY - fromY)) inside = !inside;
    }
    return inside;
  }
}
