/** A sheet has a column for each animation pose and a row for each look. */
export const POSES = 4;
export const LOOKS = 16;

/** A wall's foot climbs from the left end of its cell to the right. Points are relative to its position. */
export const WALL_CELL = [48, 36];
export const WALL_FOOTPRINT = [
  [-24, 0],
  [24, 12],
];

/** The height of a wall's foot at `x`, both relative to its position. */
export function wallFootAt(x) {
  const [[left, low], [right, high]] = WALL_FOOTPRINT;
  return low + (high - low) * Math.min(1, Math.max(0, (x - left) / (right - left)));
}

/** An isometric cube, whose position is the front corner of its base. */
export const CUBE_HEIGHT = 32;
export const CUBE_FOOTPRINT = [0, 32, 0, -32, 0].map((x, corner) => [x, 16 * Math.min(corner, 4 - corner)]);

/** The same as `wallFootAt`, for a cube. */
export const cubeFootAt = (x) => Math.min(16, Math.abs(x) / 2);

const cubeAlpha = (u, v) => Number(Math.min(v, 1 - v) * 64 > cubeFootAt((u - 0.5) * 64));

function ovalAlpha(u, v, soft) {
  const inside = 1 - Math.hypot(2 * u - 1, 2 * v - 1);
  return soft ? Math.min(1, Math.max(0, inside * 2.5)) : Number(inside > 0);
}

function wallAlpha(u, v) {
  const [width, height] = WALL_CELL;
  const aboveFoot = (1 - v) * height - wallFootAt((u - 0.5) * width);
  return Number(aboveFoot >= 0 && aboveFoot < 24);
}

/** Each cell has its own colour and is shaded both ways, so a wrong frame, flip or order shows in the picture. */
function drawSheet([width, height], hue, alphaAt) {
  const canvas = document.createElement('canvas');
  canvas.width = width * POSES;
  canvas.height = height * LOOKS;
  const context = canvas.getContext('2d', { willReadFrequently: true });
  const image = context.createImageData(canvas.width, canvas.height);
  const frames = [];
  for (let look = 0; look < LOOKS; look++) {
    for (let pose = 0; pose < POSES; pose++) {
      const colour = [53, 97, 151].map((spread) => 70 + (((look + 1) * spread + pose * 23 + hue * 41) % 185));
      frames.push([pose * width, look * height, width, height]);
      for (let y = 0; y < height; y++) {
        for (let x = 0; x < width; x++) {
          const [u, v] = [(x + 0.5) / width, (y + 0.5) / height];
          const pixel = [...colour.map((channel) => channel * (1 - 0.3 * u - 0.2 * v)), 255 * alphaAt(u, v)];
          image.data.set(pixel, 4 * ((look * height + y) * canvas.width + pose * width + x));
        }
      }
    }
  }
  context.putImageData(image, 0, 0);
  // Read back, because a canvas rounds translucent colours and the painter must see what the engines see.
  return { canvas, width, height, frames, pixels: context.getImageData(0, 0, canvas.width, canvas.height).data };
}

export const drawActorSheet = (cell, hue, soft) => drawSheet(cell, hue, (u, v) => ovalAlpha(u, v, soft));
export const drawWallSheet = () => drawSheet(WALL_CELL, 9, wallAlpha);
export const drawCubeSheet = () => drawSheet([64, 64], 5, cubeAlpha);
