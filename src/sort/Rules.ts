import { Vector3 } from 'three';
import type { ProblemCode } from '../debug/problems.js';
import type { View } from './View.js';

/** The four options that a sorter has and an actor may override. */
export interface RuleOptions {
  sortAxis?: Vector3 | null;
  cameraDepthAxis?: Vector3 | null;
  depthScale?: number | 'auto' | null;
  invertSort?: boolean | null;
}

const isDirection = (axis: Vector3): boolean => axis.lengthSq() > 0 && axis.lengthSq() < Infinity;
const lastSortAxis = new Vector3();
const lastDepthAxis = new Vector3();

/** Those options, worked out for one camera. */
export class Rules {
  /** With `invertSort` applied. */
  readonly sortAxis = new Vector3();
  readonly depthAxis = new Vector3();
  /** Depth gained for one length of `depthAxis`. */
  along = 0.5;
  /** `depthScale` is a number. */
  numeric = false;
  /** Depth gained for one unit of sort value; 0 in 'auto'. */
  shift = 0.5;
  /** Turns a sort value into the key that decides the order. */
  keyScale = 0.5;
  problem: ProblemCode | null = null;

  /** Returns whether the outcome has changed. `outer` is the sorter's outcome, when these are an actor's. */
  resolve(view: View, own: RuleOptions, inherited: RuleOptions, outer?: Rules): boolean {
    const { sortAxis, depthAxis, shift, numeric } = this;
    lastSortAxis.copy(sortAxis);
    lastDepthAxis.copy(depthAxis);
    const givenSort = own.sortAxis ?? inherited.sortAxis;
    const givenDepth = own.cameraDepthAxis ?? inherited.cameraDepthAxis;
    const scale = own.depthScale ?? inherited.depthScale;
    const hasSort = givenSort && isDirection(givenSort);
    const hasDepth = givenDepth && isDirection(givenDepth);
    if (hasSort) sortAxis.copy(givenSort);
    else sortAxis.copy(view.screenUp).negate();
    if (own.invertSort ?? inherited.invertSort) sortAxis.negate();
    depthAxis.copy(hasDepth ? givenDepth : view.back);

    const alignment = Math.abs(depthAxis.dot(view.back)) / depthAxis.length();
    const mismatched = alignment < 0.9999 || Math.abs(sortAxis.dot(view.back)) > 0.9999 * sortAxis.length();
    this.problem =
      (givenSort && !hasSort) || (givenDepth && !hasDepth) ? 'zero-axis' : mismatched ? 'axis-mismatch' : null;
    this.numeric = typeof scale === 'number';
    // Moving across the view gains no depth, and 'auto' promises that nothing slides on the screen.
    if (alignment < (this.numeric ? 0.01 : 0.9999)) depthAxis.copy(view.back);
    this.along = depthAxis.dot(view.back);
    this.shift = typeof scale === 'number' ? scale * this.along : 0;
    // With numbers it is depth that decides, so an actor with twice the scale sorts as twice the value.
    this.keyScale = this.numeric && outer?.shift ? this.shift / Math.abs(outer.shift) : Math.sign(this.shift) || 1;
    return (
      shift !== this.shift ||
      numeric !== this.numeric ||
      !lastSortAxis.equals(sortAxis) ||
      !lastDepthAxis.equals(depthAxis)
    );
  }
}
