import { type Camera, type OrthographicCamera, Vector3 } from 'three';

/** What the sort needs to know of the buffer that it is drawn to. */
export interface Surface {
  /** Pixels across the viewport. */
  width: number;
  height: number;
  /** 0 where there is no depth buffer. */
  depthBits: number;
  /** The pass tells objects apart, as WebGPURenderer's outline does, so SpriteMeshes must be drawn as themselves. */
  perObject?: boolean;
  /** The user's meshes are placed in float32 world coordinates, as WebGPURenderer does by default. */
  roundsMeshes?: boolean;
}

const AXES = [new Vector3(1, 0, 0), new Vector3(0, 1, 0), new Vector3(0, 0, 1)];

/** A quarter turn leaves 1e-16 where 0 was meant, which would break ties far from the origin. */
const clean = (value: number): number =>
  Math.abs(value) < 1e-12 ? 0 : Math.abs(value) > 1 - 1e-15 ? Math.sign(value) : value;

/**
 * The camera, as the sort sees it. Sorting works in *view axes*: the world turned to the camera's right, up and back,
 * but not moved, so that panning changes nothing that was computed. A larger z is nearer.
 */
export class View {
  readonly right = new Vector3();
  readonly up = new Vector3();
  readonly back = new Vector3();
  /** `up`, or its opposite for a camera whose y points down. */
  readonly screenUp = new Vector3();
  /** The camera's position, and then the limits of what it sees, in view axes. */
  readonly eye = new Vector3();
  left = 0.5;
  rightEdge = 0.5;
  bottom = 0.5;
  top = 0.5;
  near = 0.5;
  far = 0.5;
  /** The least depth that the buffer tells apart, with a margin. */
  step = 0.5;
  /** World units in a pixel. */
  pixelWidth = 0.5;
  pixelSize = 0.5;
  /** How much nearer the ground comes for a unit to the right and a unit up. */
  groundX = 0.5;
  groundY = 0.5;
  tilted = false;
  perspective = false;
  /** In perspective, the distance from the camera at which the limits above hold. */
  spread = 0.5;
  perObject = false;
  layerMask = 0;
  private readonly before = new Float64Array(16);

  /** Returns whether anything but the camera's position has changed. */
  update(camera: Camera, surface: Surface): boolean {
    const { right, up, back, eye } = this;
    const view = camera.matrixWorldInverse.elements;
    const lens = camera.projectionMatrix.elements;
    right.set(clean(view[0]), clean(view[4]), clean(view[8]));
    up.set(clean(view[1]), clean(view[5]), clean(view[9]));
    back.set(clean(view[2]), clean(view[6]), clean(view[10]));
    this.screenUp.copy(up).multiplyScalar(lens[5] < 0 ? -1 : 1);
    eye.set(-view[12], -view[13], -view[14]);
    this.layerMask = camera.layers.mask;
    this.perspective = lens[15] === 0;

    const { near = -1, far = 1 } = camera as OrthographicCamera;
    // Float32 depths are only as fine as their size allows, however thin the camera's slab is.
    const range = Math.max(Math.abs(far - near), Math.abs(far), Math.abs(near));
    this.step = range / 2 ** ((surface.depthBits || 24) - 2);
    // Silhouettes need the last few steps.
    this.near = eye.z - near - 4 * this.step;
    this.far = eye.z - far + this.step;

    // A perspective view has no one size; this one reaches well past a ground through the world's origin.
    const spread = this.perspective ? Math.min(far, 4 * Math.abs(eye.z) || far) : 1;
    this.spread = spread;
    const halfWidth = spread / Math.abs(lens[0]);
    const halfHeight = spread / Math.abs(lens[5]);
    this.left = eye.x - lens[12] / lens[0] - halfWidth;
    this.bottom = eye.y - lens[13] / lens[5] - halfHeight;
    this.rightEdge = this.left + 2 * halfWidth;
    this.top = this.bottom + 2 * halfHeight;
    this.pixelWidth = (2 * halfWidth) / surface.width;
    this.pixelSize = Math.max(this.pixelWidth, (2 * halfHeight) / surface.height);

    const { before } = this;
    const turned = !(hasSame(before, 0, right) && hasSame(before, 3, this.screenUp) && hasSame(before, 6, back));
    const changed =
      turned ||
      this.perObject !== !!surface.perObject ||
      before[9] !== this.step ||
      before[10] !== this.pixelSize ||
      before[11] !== this.layerMask ||
      before[12] !== +this.perspective;
    if (!changed) return false;
    this.perObject = !!surface.perObject;
    right.toArray(before, 0);
    this.screenUp.toArray(before, 3);
    back.toArray(before, 6);
    before.set([this.step, this.pixelSize, this.layerMask, +this.perspective], 9);
    this.findGround();
    return true;
  }

  /** Widens the step, for this sort, to what float32 can tell apart at the camera's distance from the origin. Returns whether it had to. */
  coarsen(): boolean {
    const { right, up, back, eye } = this;
    let size = 0;
    for (const axis of AXES) {
      const coordinate = eye.x * axis.dot(right) + eye.y * axis.dot(up) + eye.z * axis.dot(back);
      size += Math.abs(coordinate * axis.dot(back));
    }
    const step = size / 2 ** 21;
    if (step <= this.step) return false;
    this.near -= 4 * (step - this.step);
    this.step = step;
    return true;
  }

  /** The ground is the world plane that faces the camera and rises up the screen, else the one that faces it most. */
  private findGround(): void {
    let best = -Infinity;
    for (const axis of AXES) {
      const facing = axis.dot(this.back);
      const rise = axis.dot(this.screenUp) * Math.sign(facing);
      const score = Math.abs(facing) > 0.1 && rise > 0.05 ? 1 + rise : Math.abs(facing);
      if (score <= best) continue;
      best = score;
      this.groundX = -axis.dot(this.right) / facing;
      this.groundY = -axis.dot(this.up) / facing;
    }
    this.tilted = !this.perspective && Math.abs(this.groundX) + Math.abs(this.groundY) > 1e-9;
    if (!this.tilted) this.groundX = this.groundY = 0;
  }
}

const hasSame = (numbers: Float64Array, at: number, vector: Vector3): boolean =>
  numbers[at] === vector.x && numbers[at + 1] === vector.y && numbers[at + 2] === vector.z;

/** The dot product of a vector with three numbers of an array: a column of a matrix. */
export const dotAt = (vector: Vector3, numbers: ArrayLike<number>, at: number): number =>
  vector.x * numbers[at] + vector.y * numbers[at + 1] + vector.z * numbers[at + 2];
