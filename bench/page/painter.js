import { wallFootAt } from '../scenes/art.js';
import { HEIGHT, WIDTH } from '../scenes/catalogue.js';
import { PIECES } from '../scenes/simulation.js';

/** Room for rounding: each blend into an 8-bit canvas may be off by one level. */
const CHANNEL_TOLERANCE = 4;
const CULLING_MARGIN = 64;

/** What to paint, back to front. A wall with a footprint is cut into columns, each with its own sort value. */
function listStrokes(simulation, { unsorted = false, rowSize = 0 }) {
  const { positions, pan, births } = simulation;
  const strokes = [];
  const add = (id, y, column) => {
    const value = rowSize ? Math.round(-y / rowSize) : -y;
    strokes.push({ id, column, value: unsorted ? 0 : value, birth: births[id] });
  };
  for (let id = 0; id < simulation.count; id++) {
    const [x, y] = [positions[2 * id], positions[2 * id + 1]];
    const outside = Math.max(pan.x - x, x - pan.x - WIDTH, pan.y - y, y - pan.y - HEIGHT);
    if (outside > CULLING_MARGIN) continue;
    if (simulation.spec.footprints && simulation.kindOf(id) === 'wall') {
      const { width } = simulation.sheets[simulation.sheetOf(id)];
      const firstCentre = Math.round(x) - width / 2 + 0.5 - x;
      for (let column = 0; column < width; column++) add(id, y + wallFootAt(firstCentre + column), column);
    } else add(id, y, -1);
  }
  return strokes.sort((a, b) => a.value - b.value || a.birth - b.birth);
}

function paintPiece({ colours, owners }, simulation, { id, column }, piece) {
  const { positions, pan } = simulation;
  const { width, height, frames, pixels, canvas } = simulation.sheets[simulation.sheetOf(id)];
  const sheetWidth = canvas.width;
  const [frameX, frameY] = frames[simulation.frameOf(id, piece)];
  const [offsetX, offsetY] = PIECES[simulation.kindOf(id)][piece];
  const flipped = simulation.isFlipped(id);
  const left = Math.round(positions[2 * id]) + offsetX - pan.x - width / 2;
  const top = HEIGHT - (Math.round(positions[2 * id + 1]) + offsetY - pan.y) - height;
  const firstColumn = Math.max(0, column, -left);
  const endColumn = Math.min(column < 0 ? width : column + 1, WIDTH - left);
  for (let y = Math.max(0, -top); y < Math.min(height, HEIGHT - top); y++) {
    for (let x = firstColumn; x < endColumn; x++) {
      const from = 4 * ((frameY + y) * sheetWidth + frameX + (flipped ? width - 1 - x : x));
      const alpha = pixels[from + 3] / 255;
      if (alpha === 0) continue;
      const to = (top + y) * WIDTH + left + x;
      owners[to] = id;
      for (let c = 0; c < 3; c++) colours[4 * to + c] += (pixels[from + c] - colours[4 * to + c]) * alpha;
    }
  }
}

/**
 * Paints the scene back to front on black, top row first, and notes which unit shows at each pixel (-1: none).
 * `order.rowSize` counts sort values that round to one row as equal, and `order.unsorted` counts them all as equal.
 */
export function paint(simulation, order) {
  const picture = { colours: new Float32Array(4 * WIDTH * HEIGHT), owners: new Int32Array(WIDTH * HEIGHT).fill(-1) };
  for (const stroke of listStrokes(simulation, order)) {
    const pieces = PIECES[simulation.kindOf(stroke.id)].length;
    for (let piece = 0; piece < pieces; piece++) paintPiece(picture, simulation, stroke, piece);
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
