// What the two shaders read, in one place. GLSL gets these names as defines and uniforms, and TSL imports them.
import { Matrix3, Vector2, Vector3, Vector4 } from 'three';

/** The width of a data texture. Every device of today allows this much each way. */
export const ROW_SHIFT = 12;
export const TEXELS_IN_ROW = 1 << ROW_SHIFT;
/** Quads in one instance. Instances of a single quad leave most of a GPU's vertex units idle. */
export const CHUNK = 256;
/** The most textures of sprites in one draw, where the device has room for them. */
export const MOST_MAPS = 16;

/** The share of a texel by which a sample between two texels takes the later one, as it does on any mesh. */
export const TEXEL_BIAS = 1 / 512;
/** Pixels by which a sprite gives way where the edges of its texels would lie just on the centres of pixels. */
export const NUDGE = 1 / 16;
/** A number that is the same at three corners may be off by this much between them. */
export const TEST_MARGIN = 1e-5;

/** How many times its own size a sprite may reach, with its line and its effect, and still be cut rightly. */
export const CUT_REACH = 8.5;

/** The texels of a row's *shape*. Directions are in world space. */
export const SHAPE = {
  /** The quad's edge along the frame's width, and the anchor's x. */
  ACROSS: 0,
  /** Its edge up the frame's height, and the anchor's y. */
  UP: 1,
  /** In pixels. */
  FRAME: 2,
  /** Colour and opacity. */
  TINT: 3,
  /** The alpha test or 0 to blend; the fade of the whole picture; `STYLE_BITS`; and the width of its line. */
  STYLE: 4,
  TEXELS: 5,
};

export const STYLE_BITS = { ADDS: 1, EFFECT: 2, BILLBOARD: 4 };

/** The least alpha that is part of an actor's shape. */
export const SHAPE_ALPHA = 0.5;

/** The texels of a *peer*. The first three have the rows of its `Stencil.toTexels`, and one more number each. */
export const PEER = {
  /** `role << ROLE_SHIFT | map`. */
  ACROSS: 0,
  /** Its opacity. */
  UP: 1,
  /** Its alpha test. */
  DIVISOR: 2,
  FRAME: 3,
  TEXELS: 4,
};
export const ROLE_SHIFT = 5;

/** What a peer is to a part. */
export const PEER_ROLE = {
  /** It is in front, and they fade as one. */
  COVERS: 0,
  /** One line goes round both. */
  SELF: 1,
  BEHIND: 2,
  IN_FRONT: 3,
};

/**
 * The first texel of an *entry* is x, y and level in view space, then `id << ID_SHIFT | map << 1 | isBatchSprite`.
 * More follow for the features in `ENTRY_TEXELS` that the draw has.
 */
export const ID_SHIFT = 6;
/** The map of a solid colour. */
export const NO_MAP = 31;

/** What may be true of a map, as the bits of the last number in its `info`. */
export const TRAITS = {
  /** sRGB video, which the GPU does not decode. */
  ENCODED: 1,
  /** Its colours were multiplied by alpha; and that was done to sRGB values with partial alpha. */
  PREMULTIPLIED: 2,
  PREMULTIPLIED_SRGB: 4,
  /** Its texels show as squares. */
  BLOCKY: 8,
};

/** What a draw uses. Its shader has nothing else, since each varying and fetch costs a software renderer dearly. */
export const FEATURES = {
  /** Entries name rows of the draw list; or sprites of one batch; or some of each. */
  ROWS: 1,
  BATCH: 2,
  /** There are no entries. A batch's sprites come in id order, or as listed, and look their level up by their row. */
  WHOLE_BATCH: 4,
  LISTED: 8,
  /** The batch's records have a scale, a rotation and an opacity. */
  POSED: 16,
  TINTED: 32,
  /** Some sprites have an alpha test of their own. */
  TESTED: 64,
  /** Some have no texture. */
  SOLID: 128,
  /** Texels may be mixed. Otherwise uvs are in texels, and each sample is at the centre of one. */
  FILTERED: 256,
  GRADIENTS: 512,
  /** A texture has an offset, a repeat or a rotation. */
  TRANSFORMED: 1024,
  /** A texture is `ENCODED` or `PREMULTIPLIED`. */
  DECODED: 2048,
  /** Entries have the true depth of the anchor, and that of the ground below the camera. */
  PLACED: 4096,
  /** Entries have the rectangle to which they are cut: left, right, bottom, top. */
  CUT: 8192,
  /** Entries have a colour that replaces the sprite's. */
  PAINTED: 16384,
  LIT: 32768,
  /** Sprites stand upright on the ground of a tilted view. */
  TILTED: 65536,
  /** Sprites are drawn at their true depth. */
  PERSPECTIVE: 131072,
  /** It has a `cutoff`. */
  DISCARDS: 262144,
  /** A texture is `BLOCKY`, and pixels have one size. */
  NUDGED: 524288,
  /** Entries have a flash. */
  FLASHED: 2 ** 20,
  /** Entries have an effect's data, and `Packing.kept`. */
  DATA: 2 ** 21,
  /** Entries have their first peer and the number of them, and the colour of their line. */
  PEERED: 2 ** 22,
  /** Some sprites have a style other than the plain one; some add their light; the draw has an effect. */
  STYLED: 2 ** 23,
  ADDS: 2 ** 24,
  EFFECT: 2 ** 25,
  /** The batch's records also have a flash, an effect's data and `Packing.kept`. */
  LONG: 2 ** 26,
  /** Some rows have their edges in view space already. */
  BILLBOARDS: 2 ** 27,
};

const ENTRY_TEXELS = { PLACED: 1, CUT: 1, PAINTED: 1, FLASHED: 1, DATA: 2, PEERED: 2 };
export type EntryLayout = Record<`${keyof typeof ENTRY_TEXELS}_TEXEL` | 'ENTRY_TEXELS', number>;

/** Where an entry has each of its further texels, and how many it has in all. */
export function entryLayout(features: number): EntryLayout {
  const layout = { ENTRY_TEXELS: 1 } as EntryLayout;
  for (const name of Object.keys(ENTRY_TEXELS) as (keyof typeof ENTRY_TEXELS)[]) {
    layout[`${name}_TEXEL`] = layout.ENTRY_TEXELS;
    if (features & FEATURES[name]) layout.ENTRY_TEXELS += ENTRY_TEXELS[name];
  }
  return layout;
}

/** The numbers that steer one draw. */
export const createUniforms = () => ({
  /** The first texel of its entries, and how many quads it has. */
  first: 0,
  count: 0,
  /** The least alpha that it draws. */
  cutoff: 0,
  /** World units in a pixel; 0 in perspective, where a pixel has no one size. */
  pixel: 0,
  /** The bottom left corner of the view, and a pixel's width and height. */
  screen: new Vector4(),
  /** Turns a direction from world to view space. */
  toView: new Matrix3(),
  /** How much nearer an upright board comes for a unit to the right and a unit up; then the same for the ground. */
  slopes: new Vector4(),
  /** The nearest depth that a board may reach, and the margin by which a sprite clears the ground. */
  limits: new Vector2(),
  /** The batch's axes and origin, in view space. */
  batchX: new Vector3(),
  batchY: new Vector3(),
  batchOrigin: new Vector3(),
  /** The axes of its sprites' quads, and the way that an elevation of 1 lifts them. */
  quadX: new Vector3(),
  quadY: new Vector3(),
  batchLift: new Vector3(),
  /** The batch's units in a pixel of its textures, its alpha test, and the number of its first map in the draw. */
  batchUnit: 0,
  batchCutoff: 0,
  batchMap: 0,
  /** Its `STYLE_BITS`, and what its sprites flash to. */
  batchStyle: 0,
  batchFlash: new Vector3(),
  /** A sprite's row is `dot(rowOf, (x, y, 1))`, up to `lastRow`. The rows' levels start at `firstLevel` in the table. */
  rowOf: new Vector3(),
  lastRow: 0,
  firstLevel: 0,
  /** Added to the level that a batch's sprite finds by itself. */
  lift: 0,
});

export type Uniforms = ReturnType<typeof createUniforms>;

/** The data textures. `entries` has the listed ids of a whole batch, and `shapes` the levels of its rows. */
export const TABLES = ['entries', 'shapes', 'positions', 'records', 'peers'] as const;
/** A whole batch has no peers, and nothing else has positions. */
export const TABLES_IN_DRAW = 4;
