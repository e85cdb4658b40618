/**
 * The numbers kept for each thing to draw, in view axes. X and Y are a reference point, and Z the thing's own depth
 * there (a model's far side). FLOOR is the least depth that it may be given. The four edges are relative to X and Y.
 */
export const X = 0;
export const Y = 1;
export const Z = 2;
export const FLOOR = 3;
export const LEFT = 4;
export const RIGHT = 5;
export const BOTTOM = 6;
export const TOP = 7;
/** Depth gained for a unit to the right and a unit up. */
export const SLOPE_X = 8;
export const SLOPE_Y = 9;
export const THICKNESS = 10;
/** How far the ground comes in front of it, if both have the same depth at the reference point. */
export const SINK = 11;
export const PLACE = 12;

/**
 * Which draw a thing belongs to. Things of one draw keep their order by themselves, so they may share a depth.
 * Numbers above `BLENDED` are the masked draws.
 */
export const BLENDED = 0;
/** Drawn by three.js. */
export const NATIVE = -1;
/** Rows of a batch that take their depth in the vertex shader. */
export const MASKED_ROWS = -2;

/** Bits in `flags`. */
export const IN_VIEW = 1;
export const SLOPED = 2;
export const THICK = 4;
/** Rows of batches, not a part. */
export const SPAN = 8;
export const LIT = 16;
export const SHADOWED = 32;
/** The user's material ignores the depth buffer, so only the order of drawing can place it. */
export const DEPTHLESS = 64;
/** Takes its place, but is not drawn. */
export const GHOST = 128;

/** What the depth rules read and write. They know nothing else of the scene. */
export interface Layout {
  place: Float64Array;
  draw: Int32Array;
  flags: Uint8Array;
  /** The result: the depth at the reference point. */
  depth: Float64Array;
  /** The result: a depth by which transparent things can be drawn in a right order. */
  paintKey: Float64Array;
}
