// An isometric land of tiles 64 wide and 32 deep, in terraces one to three cubes high.
const TILES_IN_ROW = 61;

/** How many cubes are stacked at a point of the ground. */
export function groundAt(x, y) {
  const [across, along] = [Math.floor(y / 32 + x / 64), Math.floor(y / 32 - x / 64)];
  return 1 + (((across >> 2) + 2 * (along >> 2) + 300) % 3);
}

/** Writes the positions of the cubes, which are all units from `first` on. Returns the level of each in its stack. */
export function stackCubes(positions, first) {
  const levels = new Uint8Array(positions.length / 2);
  for (let id = first, tile = 0; id < levels.length; tile++) {
    const row = Math.floor(tile / TILES_IN_ROW);
    const [x, y] = [64 * (tile % TILES_IN_ROW) + 32 * (row % 2), 16 * row];
    for (let level = 0; level < groundAt(x, y + 16) && id < levels.length; level++, id++) {
      positions.set([x, y], 2 * id);
      levels[id] = level;
    }
  }
  return levels;
}
