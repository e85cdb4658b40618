import { CUBE_HEIGHT, cubeFootAt, wallFootAt } from '../scenes/art.js';
import { HEIGHT, WIDTH } from '../scenes/catalogue.js';
import { PIECES } from '../scenes/simulation.js';

/** Room for rounding: each blend into an 8-bit canvas may be off by one level. */
const CHANNEL_TOLERANCE = 4;
const CULLING_MARGIN = 64;
const FEET = { wall: wallFootAt, cube: cubeFootAt };

/** The units to paint, back to front by sort value. */
function listUnits(simulation, { unsorted = false, rowSize = 0 }) {
  const { positions, pan, births } = simulation;
  const units = [];
  for (let id = 0; id < simulation.count; id++) {
    const [x, y] = [positions[2 * id], positions[2 * id + 1] + simulation.elevationOf(id)];
    const outside = Math.max(pan.x - x, x - pan.x - WIDTH, pan.y - y, y - pan.y - HEIGHT);
    const value = rowSize ? Math.round(-positions[2 * id + 1] / rowSize) : -positions[2 * id + 1];
    if (outside <= CULLING_MARGIN) units.push({ id, value: unsorted ? 0 : value });
  }
  return units.sort((a, b) => a.value - b.value || births[a.id] - births[b.id]).map(({ id }) => id);
}

/** Whether a unit is in front of one that was painted before it, in the column at `x`, by the rules of solids. */
function covers(simulation, id, other, x) {
  const [a, b] = [id, other].map((own) => {
    const kind = simulation.kindOf(own);
    const elevation = simulation.elevationOf(own);
    const [x, y] = simulation.positions.subarray(2 * own, 2 * own + 2);
    return { x, y, elevation, footAt: FEET[kind], top: kind === 'cube' ? elevation + CUBE_HEIGHT : Infinity };
  });
  if (a.elevation >= b.top || b.elevation >= a.top) return a.elevation >= b.top;
  const column = !a.footAt ? a.x : !b.footAt ? b.x : x;
  const [mine, theirs] = [a, b].map((unit) => unit.y + (unit.footAt?.(column - unit.x) ?? 0));
  return mine < theirs || (mine === theirs && id > other);
}

function paintPiece({ colours, owners }, simulation, id, piece, hasSolids) {
  const { positions, pan } = simulation;
  const { width, height, frames, pixels, canvas } = simulation.sheets[simulation.sheetOf(id)];
  const sheetWidth = canvas.width;
  const [frameX, frameY] = frames[simulation.frameOf(id, piece)];
  const [offsetX, offsetY] = PIECES[simulation.kindOf(id)][piece];
  const flipped = simulation.isFlipped(id);
  // The checked frame has only half turns and whole scales, so each pixel lies in one texel.
  const scale = simulation.scaleOf(id) * Math.cos(simulation.angleOf(id));
  const opacity = simulation.opacityOf(id);
  const [shade, isAdditive] = [1 - simulation.flashOf(id), simulation.isAdditive(id)];
  const bob = piece > 0 ? simulation.bobOf(id) : 0;
  const feetX = Math.round(positions[2 * id]) + offsetX - pan.x;
  const feetY = HEIGHT - (Math.round(positions[2 * id + 1]) + offsetY + bob + simulation.elevationOf(id) - pan.y);
  const [reachX, headY] = [Math.abs(scale * width) / 2, feetY - scale * height];
  for (let row = Math.max(0, Math.min(feetY, headY)); row < Math.min(HEIGHT, Math.max(feetY, headY)); row++) {
    const y = Math.floor(height + (row + 0.5 - feetY) / scale);
    for (let across = Math.max(0, feetX - reachX); across < Math.min(WIDTH, feetX + reachX); across++) {
      const x = Math.floor(width / 2 + (across + 0.5 - feetX) / scale);
      const from = 4 * ((frameY + y) * sheetWidth + frameX + (flipped ? width - 1 - x : x));
      const alpha = (opacity * pixels[from + 3]) / 255;
      if (alpha === 0) continue;
      const to = row * WIDTH + across;
      if (hasSolids && owners[to] >= 0 && !covers(simulation, id, owners[to], across + 0.5 + pan.x)) continue;
      owners[to] = id;
      for (let c = 0; c < 3; c++) {
        const below = colours[4 * to + c];
        colours[4 * to + c] = Math.min(255, below + (pixels[from + c] * shade - (isAdditive ? 0 : below)) * alpha);
      }
    }
  }
}

/**
 * Paints the scene back to front on black, top row first, and notes which unit shows at each pixel (-1: none).
 * `order.rowSize` counts sort values that round to one row as equal, and `order.unsorted` counts them all as equal.
 * With `order.hasSolids`, walls and cubes follow their rules.
 */
export function paint(simulation, order) {
  const picture = { colours: new Float32Array(4 * WIDTH * HEIGHT), owners: new Int32Array(WIDTH * HEIGHT).fill(-1) };
  for (const id of listUnits(simulation, order)) {
    const pieces = PIECES[simulation.kindOf(id)].length;
    for (let piece = 0; piece < pieces; piece++) paintPiece(picture, simulation, id, piece, order.hasSolids);
  }
  return picture;
}

/** Compares the colours of two RGBA pictures. */
export function compare(actual, expected) {
  let wrongPixels = 0;
  let largestDifference = 0;
  for (let at = 0; at < actual.length; at += 4) {
    let difference = 0;
    for (let c = at; c < at + 3; c++) difference = Math.max(difference, Math.abs(actual[c] - expected[c]));
    if (difference > CHANNEL_TOLERANCE) wrongPixels++;
    largestDifference = Math.max(largestDifference, difference);
  }
  return { wrongPixels, largestDifference };
}
