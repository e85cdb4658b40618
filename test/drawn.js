// Where the last sort has put a part. No object shows that, so it is read from what the draw stage reads.
import { Vector3 } from 'three';
import { liftAt } from '../src/depth/offsets.ts';
import { sorterStateOf } from '../src/objects/family.ts';
import { stateOf } from '../src/objects/State.ts';

/** The world position at which a part is drawn. What has no place in the order is drawn where it is. */
export function drawnPositionOf(part) {
  const position = new Vector3().setFromMatrixPosition(part.matrixWorld);
  const sorting = sorterStateOf(part)?.service;
  const place = sorting?.rankOf(part) ?? -1;
  if (place < 0) return position;
  const { sequence } = sorting.pass;
  return position.addScaledVector(sequence.view.zAxis, liftAt(sequence, place));
}

/** Whether depth ran out in the last sort, so that everything is drawn back to front. */
export const isBackToFront = (sorter) => stateOf(sorter).service.pass.sequence.backToFront;
