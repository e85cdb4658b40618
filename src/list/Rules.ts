import { Vector3 } from 'three';
import type { ProblemCode } from '../data/problems.js';
import type { View } from './View.js';

/** The four options that a sorter has and an actor may override. */
export interface RuleOptions {
  sortAxis?: Vector3 | null;
  cameraDepthAxis?: Vector3 | null;
  depthScale?: number | 'auto' | null;
  invertSort?: boolean | null;
}

const isDirection = (axis: Vector3): boolean => axis.lengthSq() > 0 && axis.lengthSq() < Infinity;

/** Those options, worked out for one camera. */
export class Rules {
  /** With `invertSort` applied. */
  readonly sortAxis = new Vector3();
  readonly depthAxis = new Vector3();
  /** Depth gained for one length of `depthAxis`. */
  along = 0;
  /** `depthScale` is a number. */
  numeric = false;
  /** Depth gained for one unit of sort value; 0 in 'auto'. */
  shift = 0;
  /** Turns a sort value into the key that decides the order. */
  keyScale = 0;
  /** The direction of a sprite's height, for actors that give none. */
  readonly baseAxis = new Vector3();
  /** The view is tilted and no axis was given, so things sort by where they are on the ground. */
  onGround = false;
  problem: ProblemCode | null = null;
  options: RuleOptions = {};

  /** `outer` is the sorter's outcome, when these are an actor's. */
  resolve(view: View, own: RuleOptions, outer?: Rules): this {
    const { sortAxis, depthAxis } = this;
    const inherited = outer?.options ?? own;
    this.options = own;
    const givenSort = own.sortAxis ?? inherited.sortAxis;
    const givenDepth = own.cameraDepthAxis ?? inherited.cameraDepthAxis;
    const scale = own.depthScale ?? inherited.depthScale;
    const hasSort = givenSort && isDirection(givenSort);
    const hasDepth = givenDepth && isDirection(givenDepth);
    this.baseAxis.copy(outer?.baseAxis ?? view.screenUp);
    if (hasSort) sortAxis.copy(givenSort);
    else sortAxis.copy(this.baseAxis).negate();
    // For a point on the ground, the value stays what it is down the screen.
    this.onGround = view.tilted && !hasSort;
    if (this.onGround) sortAxis.projectOnPlane(view.groundNormal);
    if (own.invertSort ?? inherited.invertSort) sortAxis.negate();
    depthAxis.copy(hasDepth ? givenDepth : view.zAxis);

    const alignment = Math.abs(depthAxis.dot(view.zAxis)) / depthAxis.length();
    const mismatched =
      alignment < 0.9999 || (!!hasSort && Math.abs(sortAxis.dot(view.zAxis)) > 0.9999 * sortAxis.length());
    this.problem =
      (givenSort && !hasSort) || (givenDepth && !hasDepth) ? 'zero-axis' : mismatched ? 'axis-mismatch' : null;
    this.numeric = typeof scale === 'number';
    // Moving across the view gains no depth, and 'auto' promises that nothing slides on the screen.
    if (alignment < (this.numeric ? 0.01 : 0.9999)) depthAxis.copy(view.zAxis);
    this.along = depthAxis.dot(view.zAxis);
    this.shift = typeof scale === 'number' ? scale * this.along : 0;
    // With numbers it is depth that decides, so an actor with twice the scale sorts as twice the value.
    this.keyScale = this.numeric && outer?.shift ? this.shift / Math.abs(outer.shift) : Math.sign(this.shift) || 1;
    return this;
  }
}
