import { Row } from '../list/DrawList.js';
import type { Sequence } from '../list/Sequence.js';
import { dotAt } from '../list/View.js';

/** Writes each place's anchor in view space, and drops the places that are out of view unless `keepsAll`. */
export function project(sequence: Sequence, keepsAll: boolean): void {
  const { list, view, row, piece, floor, shift, ground } = sequence;
  const { sphere, flags } = list.rows;
  const { xAxis, yAxis, zAxis, eye, left, right, bottom, top } = view;
  let kept = 0;
  let inView = 0;
  let largest = 0;
  for (let place = 0; place < sequence.count; place++) {
    const at = row[place] * 4;
    // Subtracting the camera in float64 keeps far-off places exact.
    const x = dotAt(xAxis, sphere, at) - eye.x;
    const y = dotAt(yAxis, sphere, at) - eye.y;
    const z = dotAt(zAxis, sphere, at) - eye.z;
    const sum = x + y + z + sphere[at + 3] + floor[place];
    if (sum - sum !== 0 && !(flags[row[place]] & Row.BATCH)) continue;
    if (kept < place) {
      row[kept] = row[place];
      piece[kept] = piece[place];
      floor[kept] = floor[place];
      shift[kept] = shift[place];
      ground[kept] = ground[place];
    }
    sequence.x[kept] = x;
    sequence.y[kept] = y;
    sequence.z[kept] = z;
    let isInView = x > left && x < right && y > bottom && y < top;
    if (!isInView) {
      sequence.measure(kept);
      isInView = sequence.meets(kept, view);
    }
    if (sphere[at + 3] > largest) largest = sphere[at + 3];
    const own = flags[row[kept]];
    if (isInView && !(own & Row.BATCH) && list.rows.layerMask[row[kept]] & view.layerMask) inView++;
    // A shader may carry a mesh past its box.
    if (isInView || keepsAll || own & Row.DEFORMS) kept++;
  }
  sequence.count = sequence.end = kept;
  sequence.inViewCount = inView;
  sequence.largest = largest;
}
