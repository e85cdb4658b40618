import { type Camera, Matrix4, type OrthographicCamera, Vector3 } from 'three';

/** What the sort needs to know of the buffer that it is drawn to, and of the pass that draws. */
export interface Surface {
  /** Pixels across the viewport. */
  width: number;
  height: number;
  /** 0 where there is no depth buffer. */
  depthBits: number;
  reversedDepth: boolean;
  multisampled: boolean;
  pixelRatio: number;
  /** Textures that one draw can bind, how many of those a lit one needs for the lights, and the longest side of one. */
  textureUnits: number;
  lightUnits: number;
  textureSize: number;
  /** The scene has an `overrideMaterial`. */
  overridden: boolean;
  /** The pass tells objects apart, as WebGPURenderer's outline does, so each part must be drawn as itself. */
  perObject: boolean;
  /** The user's meshes are placed in float32 world coordinates, as WebGPURenderer does by default. */
  roundsMeshes: boolean;
  /** What receives a shadow is drawn into the shadow maps. */
  receiversCast: boolean;
}

/** A fine guess, for a camera that has not been drawn with. */
export const GUESSED_SURFACE: Surface = {
  width: 4096,
  height: 4096,
  depthBits: 24,
  reversedDepth: false,
  multisampled: true,
  pixelRatio: 1,
  textureUnits: 16,
  lightUnits: 0,
  textureSize: 8192,
  overridden: false,
  perObject: false,
  roundsMeshes: false,
  receiversCast: false,
};

/** A rectangle in view space. */
export interface Rectangle {
  left: number;
  right: number;
  bottom: number;
  top: number;
}

const AXES = [new Vector3(1, 0, 0), new Vector3(0, 1, 0), new Vector3(0, 0, 1)];
/** Seen from nearly straight above, an upright board would reach the camera. Past this slope it lies on the ground. */
const STEEPEST = 4;

/** A quarter turn leaves 1e-16 where 0 was meant, which would break ties far from the origin. */
const clean = (value: number): number =>
  Math.abs(value) < 1e-12 ? 0 : Math.abs(value) > 1 - 1e-15 ? Math.sign(value) : value;

/**
 * A camera, as the sort sees it. In *view space* the camera is at the origin, and a larger z is nearer.
 *
 * Flat things are drawn on parallel planes, and a plane's *level* is its z on the camera's axis. The planes face the
 * camera, unless that is tilted over a ground. Then they stand upright on it.
 */
export class View implements Rectangle {
  readonly xAxis = new Vector3();
  readonly yAxis = new Vector3();
  readonly zAxis = new Vector3();
  /** `yAxis`, or its opposite for a camera whose y points down. */
  readonly screenUp = new Vector3();
  /** The camera's position along those three axes. */
  readonly eye = new Vector3();
  /** A world point's level is its dot product with this, less `eyeLevel`. */
  readonly levelAxis = new Vector3();
  eyeLevel = 0;
  readonly toWorld = new Matrix4();
  readonly projection = new Matrix4();
  left = 0;
  right = 0;
  bottom = 0;
  top = 0;
  /** The nearest and the farthest level that may be given. */
  near = 0;
  far = 0;
  /** The least depth that the buffer tells apart, with a margin. */
  step = 0;
  /** World units in a pixel. */
  pixelWidth = 0;
  pixelSize = 0;
  /** The ground's normal, and how much nearer the ground comes for a unit to the right and a unit up. */
  readonly groundNormal = new Vector3();
  /** The direction in which an elevation lifts: that normal in a tilted view, and else up the screen. */
  readonly liftAxis = new Vector3();
  groundX = 0;
  groundY = 0;
  /** The same for a level's plane. */
  slopeX = 0;
  slopeY = 0;
  tilted = false;
  perspective = false;
  layerMask = 0;
  surface = GUESSED_SURFACE;
  private readonly fromWorld = new Matrix4();

  /** Whether `update` would leave it as it is. */
  matches(camera: Camera, surface: Surface): boolean {
    return (
      this.fromWorld.equals(camera.matrixWorldInverse) &&
      this.projection.equals(camera.projectionMatrix) &&
      this.layerMask === camera.layers.mask &&
      this.surface === surface
    );
  }

  update(camera: Camera, surface: Surface): void {
    const { xAxis, yAxis, zAxis, eye } = this;
    const view = this.fromWorld.copy(camera.matrixWorldInverse).elements;
    const lens = this.projection.copy(camera.projectionMatrix).elements;
    this.toWorld.copy(camera.matrixWorldInverse).invert();
    xAxis.set(clean(view[0]), clean(view[4]), clean(view[8]));
    yAxis.set(clean(view[1]), clean(view[5]), clean(view[9]));
    zAxis.set(clean(view[2]), clean(view[6]), clean(view[10]));
    this.screenUp.copy(yAxis).multiplyScalar(lens[5] < 0 ? -1 : 1);
    eye.set(-view[12], -view[13], -view[14]);
    this.surface = surface;
    this.layerMask = camera.layers.mask;
    this.perspective = lens[15] === 0;

    const { near = -1, far = 1 } = camera as OrthographicCamera;
    // Float32 depths are only as fine as their size allows, however thin the camera's slab is.
    const range = Math.max(Math.abs(far - near), Math.abs(far), Math.abs(near));
    this.step = range / 2 ** ((surface.depthBits || 24) - 2);
    // Silhouettes need the last few steps.
    this.near = -near - 4 * this.step;
    this.far = -far + this.step;

    // A perspective view has no one size; this one reaches well past a ground through the world's origin.
    const distance = this.perspective ? Math.min(far, 4 * Math.abs(eye.z) || far) : 1;
    const halfWidth = distance / Math.abs(lens[0]);
    const halfHeight = distance / Math.abs(lens[5]);
    this.left = -lens[12] / lens[0] - halfWidth;
    this.bottom = -lens[13] / lens[5] - halfHeight;
    this.right = this.left + 2 * halfWidth;
    this.top = this.bottom + 2 * halfHeight;
    this.pixelWidth = (2 * halfWidth) / surface.width;
    this.pixelSize = Math.max(this.pixelWidth, (2 * halfHeight) / surface.height);
    this.findGround();
  }

  /** Widens the step to what float32 can tell apart at the camera's distance from the world's origin. */
  coarsen(): void {
    const { x, y, z } = this.zAxis;
    const at = this.toWorld.elements;
    const step = (Math.abs(at[12] * x) + Math.abs(at[13] * y) + Math.abs(at[14] * z)) / 2 ** 21;
    if (step <= this.step) return;
    this.near -= 4 * (step - this.step);
    this.step = step;
  }

  /** Widens the rectangle to hold a point in view space. */
  include({ x, y }: Vector3): void {
    this.left = Math.min(this.left, x);
    this.right = Math.max(this.right, x);
    this.bottom = Math.min(this.bottom, y);
    this.top = Math.max(this.top, y);
  }

  /** Turns three numbers of an array from the world's axes to the view's. */
  turn(numbers: ArrayLike<number>, at: number, target: Vector3): Vector3 {
    return target.set(dotAt(this.xAxis, numbers, at), dotAt(this.yAxis, numbers, at), dotAt(this.zAxis, numbers, at));
  }

  /** The level of the plane through a point in view space. */
  levelAt(x: number, y: number, z: number): number {
    return z - this.slopeX * x - this.slopeY * y;
  }

  /** Where the ground through a world point meets the camera's axis. */
  groundBelow(points: Float64Array, at: number): number {
    const { xAxis, yAxis, zAxis, eye, groundX, groundY } = this;
    const x = dotAt(xAxis, points, at) - eye.x;
    const y = dotAt(yAxis, points, at) - eye.y;
    return dotAt(zAxis, points, at) - eye.z - groundX * x - groundY * y;
  }

  /** Corners snap to a fraction of a pixel, which moves a sloping plane by far more than a step. */
  slackOf(slopeX: number, slopeY: number): number {
    return ((Math.abs(slopeX) + Math.abs(slopeY)) * (this.top - this.bottom)) / 1024;
  }

  /** The ground is the world plane that faces the camera and rises up the screen, else the one that faces it most. */
  private findGround(): void {
    let best = -Infinity;
    for (const axis of AXES) {
      const facing = axis.dot(this.zAxis);
      const rise = axis.dot(this.screenUp) * Math.sign(facing);
      const score = Math.abs(facing) > 0.1 && rise > 0.05 ? 1 + rise : Math.abs(facing);
      if (score <= best) continue;
      best = score;
      this.groundNormal.copy(axis).multiplyScalar(Math.sign(facing));
      this.groundX = -axis.dot(this.xAxis) / facing;
      this.groundY = -axis.dot(this.yAxis) / facing;
    }
    const lean = this.groundX ** 2 + this.groundY ** 2;
    this.tilted = !this.perspective && lean > 1e-18;
    if (!this.tilted) this.groundX = this.groundY = 0;
    // A perspective camera that looks over the ground has real height too.
    this.liftAxis.copy(lean > 1e-18 ? this.groundNormal : this.screenUp);
    const upright = lean * STEEPEST ** 2 > 1 ? -1 / lean : 1;
    this.slopeX = this.groundX * upright;
    this.slopeY = this.groundY * upright;
    this.levelAxis.copy(this.zAxis).addScaledVector(this.xAxis, -this.slopeX).addScaledVector(this.yAxis, -this.slopeY);
    this.eyeLevel = this.levelAt(this.eye.x, this.eye.y, this.eye.z);
  }
}

/** The dot product of a vector with three numbers of an array. */
export const dotAt = (vector: Vector3, numbers: ArrayLike<number>, at: number): number =>
  vector.x * numbers[at] + vector.y * numbers[at + 1] + vector.z * numbers[at + 2];
