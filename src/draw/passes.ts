import {
  CustomBlending,
  DstColorFactor,
  EqualDepth,
  GreaterDepth,
  LessDepth,
  LessEqualDepth,
  type MaterialParameters,
  NotEqualDepth,
  OneFactor,
  OneMinusSrcAlphaFactor,
  REVISION,
  ZeroFactor,
} from 'three';

/** How a draw meets the colour and depth buffers, and the least alpha that it draws. */
export interface Pass {
  id: number;
  cutoff: number;
  state: MaterialParameters;
}

let count = 0;
const pass = (cutoff: number, state: MaterialParameters): Pass => ({
  id: count++,
  cutoff,
  state: { transparent: true, depthWrite: true, colorWrite: true, depthFunc: LessEqualDepth, ...state },
});

/** Front to back, so that hidden pixels are never shaded, and the first to take a shared step keeps it. */
export const MASKED = pass(0.5, { transparent: false, depthFunc: LessDepth });
/** A masked batch, in id order: the last to take a step keeps it. */
export const MASKED_IN_ORDER = pass(0.5, { transparent: false });
export const BLEND = pass(0, { depthWrite: false });
/** In place of `BLEND` for the sprites that multiply. Those that add need no pass of their own. */
export const MULTIPLY = pass(0, {
  depthWrite: false,
  premultipliedAlpha: true,
  // Before 0.178, three.js's own `MultiplyBlending` turns all that is clear black.
  blending: CustomBlending,
  blendSrc: DstColorFactor,
  blendDst: OneMinusSrcAlphaFactor,
  blendSrcAlpha: ZeroFactor,
  blendDstAlpha: OneFactor,
});
/** Leaves the depth of hard-edged sprites that were blended, for whatever reads it later. */
export const DEPTH = pass(0.5, { colorWrite: false });
/** Pushes back the depth that earlier silhouettes have written. */
export const RESET = pass(0, { colorWrite: false, depthFunc: GreaterDepth });
/** A silhouette: mark what hides a part, tint the part where it meets the marks, and keep those behind it out. */
export const HIDE = pass(0.7, { colorWrite: false });
const TINT = pass(0.5, { depthWrite: false, depthFunc: EqualDepth });
export const SEAL = pass(0.5, { colorWrite: false });

/** With a reversed depth buffer, three.js before 0.187 takes each of these two tests for the other. */
const SWAPPED_TINT = pass(0.5, { depthWrite: false, depthFunc: NotEqualDepth });
export const tintPass = (isReversed: boolean): Pass => (isReversed && Number(REVISION) < 187 ? SWAPPED_TINT : TINT);
