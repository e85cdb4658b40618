// One small scene for each kind of furniture. Each returns `{ hosts, guests, shows }`: the guests use the hosts, and
// `shows` lists `[x, y, colour]` for pixels that plain y-sorting cannot all get right.
export const WOOD = 0xa06830;
export const OVERLAY = 0x603810;
export const OUTFIT = 0xd03050;
export const HAT = 0xf0d040;
export const SKIN = 0xf0c090;
const CUP = 0xf0f0f0;
const TRAY = 0x8090a0;

/** A body of 10x22 with two outfit layers. */
export const addPerson = (world, x, y, options) =>
  world.actor(
    x,
    y,
    [world.block(10, 22, SKIN), world.block(10, 14, OUTFIT), world.block(12, 3, HAT, { at: [0, -20] })],
    options,
  );

function usePoint(world, ...overlay) {
  const point = new world.lib.UsePoint();
  for (const part of overlay) point.add(part);
  return point;
}

/** Furniture at (32, 48) with one guest, whose own y would put it behind all of the furniture. */
function used(world, body, overlay, [x, y], shows) {
  const host = usePoint(world, ...overlay);
  world.actor(32, 48, [...body, host]);
  return { hosts: [host], guests: [addPerson(world, x, y, { host })], shows };
}

const sideChair = (side) => (world) =>
  used(
    world,
    [world.block(16, 10, WOOD), world.block(4, 26, WOOD, { at: [-6 * side, 0] })],
    [world.block(12, 2, OVERLAY, { at: [0, -11] })],
    [32, 44],
    [
      [32, 41, OUTFIT],
      [32, 36, OVERLAY],
    ],
  );

export const FURNITURE = {
  'chair facing down': (world) => used(world, [world.block(16, 22, WOOD)], [], [32, 44], [[32, 40, OUTFIT]]),

  'chair facing up': (world) =>
    used(
      world,
      [world.block(16, 10, WOOD)],
      [world.block(16, 8, OVERLAY, { at: [0, -8] })],
      [32, 44],
      [
        [32, 42, OUTFIT],
        [32, 36, OVERLAY],
      ],
    ),

  'chair facing left': sideChair(-1),

  'chair facing right': sideChair(1),

  bench(world) {
    const hosts = [-9, 9].map((x) => usePoint(world, world.block(14, 3, OVERLAY, { at: [x, -8] })));
    world.actor(32, 48, [world.block(36, 18, WOOD), ...hosts]);
    // The empty seat shows no overlay.
    const shows = [
      [23, 42, OUTFIT],
      [23, 38, OVERLAY],
      [41, 38, WOOD],
    ];
    return { hosts, guests: [addPerson(world, 23, 44, { host: hosts[0] })], shows };
  },

  bed: (world) =>
    used(
      world,
      [world.block(22, 34, WOOD)],
      [world.block(20, 16, OVERLAY, { at: [0, -2] })],
      [32, 40],
      [
        [32, 23, SKIN],
        [32, 35, OVERLAY],
      ],
    ),

  counter: (world) =>
    used(
      world,
      [world.block(44, 36, WOOD)],
      [world.block(44, 12, OVERLAY)],
      [28, 41],
      [
        [28, 30, OUTFIT],
        [28, 38, OVERLAY],
      ],
    ),

  doorway: (world) =>
    used(
      world,
      [world.block(20, 32, WOOD)],
      [world.block(4, 32, OVERLAY, { at: [-8, 0] }), world.block(20, 4, OVERLAY, { at: [0, -28] })],
      [28, 46],
      [
        [30, 40, OUTFIT],
        [24, 40, OVERLAY],
      ],
    ),

  'cup on a tray on a table'(world) {
    const cup = world.actor(30, 37, world.block(4, 6, CUP));
    const tray = world.actor(32, 39, world.block(16, 5, TRAY));
    const table = world.actor(32, 48, world.block(30, 18, WOOD));
    world.sortOf(cup).host = tray;
    world.sortOf(tray).host = world.sortOf(table);
    const shows = [
      [30, 35, CUP],
      [36, 36, TRAY],
    ];
    return { hosts: [tray, table], guests: [cup, tray], shows };
  },

  'painting and rug'(world) {
    addPerson(world, 32, 40);
    const painting = world.actor(38, 24, world.block(20, 12, OVERLAY));
    const wall = world.actor(32, 30, world.block(60, 28, WOOD));
    world.sortOf(painting).host = wall;
    world.actor(32, 56, world.block(40, 22, TRAY), { sortLayer: -1 });
    const shows = [
      [44, 18, OVERLAY],
      [32, 22, SKIN],
      [32, 38, OUTFIT],
    ];
    return { hosts: [wall], guests: [painting], shows };
  },
};
