/**
 * The 16 vec4s that steer one draw, in the GLSL shader and in its TSL twin. The first eight describe the maps: width
 * (0 while loading, -1 for a solid colour), height, whether it has mipmaps, whether it is sRGB video.
 */
export const PARAM_COUNT = 16;
/** First entry, number of quads, where they come from, the number of the batch's first map. */
export const RANGE = 8;
/** The camera's depth, how depth is found, world units in a pixel, depth added to every quad. */
export const VIEW = 9;
/** The batch's x axis in view axes, and texels in a sprite's record. */
export const BATCH_X = 10;
/** Its y axis, and units in a pixel of its textures. */
export const BATCH_Y = 11;
/** Its origin relative to the camera, and its alpha test. */
export const BATCH_ORIGIN = 12;
/** A sprite's row is `x * a + y * b + c`: a, b, c, and the last row. */
export const ROWS = 13;
/** Where its rows start in the table of depths, its step within a row, the least alpha drawn, 1 if it keeps its slope. */
export const LEVEL = 14;
/** A colour that replaces the texture's, unless its alpha is negative. */
export const TINT = 15;

/** Where quads come from. An entry is x, y, depth and what to draw: `shape * 8 + map`, or `-1 - id` in the batch. */
export const FROM_ENTRIES = 0;
export const FROM_BATCH = 1;
export const FROM_LISTED_IDS = 2;

/** How depth is found. */
export const DEPTH_FLAT = 0;
export const DEPTH_SLOPED = 1;
export const DEPTH_TRUE = 2;

/** Quads in one instance. Instances of a single quad leave most of a GPU's vertex units idle. */
export const CHUNK = 64;

/** The width of a data texture. Records of 1, 2, 3 or 5 texels never straddle two rows. */
export const TEXELS_IN_ROW = 2040;
