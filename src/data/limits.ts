/** Input past these is refused: with a `RangeError` where there is a call to refuse, else with a warning. */
export const LIMITS = {
  /** Sprites in one `SpriteBatch`. */
  batchSprites: 4194304,
  /** Texels. Each pixel near an outline looks at a square of texels twice this wide. */
  outlineWidth: 16,
  /** Levels of objects below a sorter, or above it in a saved file, and links in a chain of hosts. */
  nesting: 256,
  /** Objects in one saved file. */
  savedObjects: 1000000,
  /** Batch sprites in one saved file. */
  savedSprites: 16777216,
  /** Bytes in a file that the loader fetches: about the longest string that a browser can hold. */
  savedBytes: 500000000,
} as const;
