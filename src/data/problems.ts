import type { Object3D } from 'three';

const REMEDIES = {
  'missing-visual-root': 'has nothing to draw. Add a mesh or sprite under its VisualRoot.',
  'zero-axis': 'has an axis of no length, so the default is used. Set a direction, or null.',
  'axis-mismatch': 'needs sortAxis across the screen and cameraDepthAxis along the view. Set them to null.',
  'origin-under-visual-root': 'is a sort origin under the VisualRoot, so jumps change the order. Add it to the actor.',
  'collider-under-visual-root': 'is a collider among the visuals. Add it to the actor, beside a VisualRoot.',
  'missing-origin': "has originMode 'explicit' but no origin. Add a SortOrigin to it.",
  'non-finite': 'has a NaN or infinite transform or offset. Give it finite numbers.',
  'host-cycle': 'has a host chain that loops or is too long, so its host is ignored. Set one host to null.',
  'outside-sorter': 'is not sorted. Add it below a SpriteSorter.',
  'ground-in-sorter': 'looks like the ground and hides actors. Add it to the scene instead, or give it sortLayer -1.',
  'perspective-camera': 'is not orthographic, so sprites are drawn back to front. Use an OrthographicCamera.',
  'out-of-depth-range':
    "lies past the camera's near or far plane. Move it or the camera, or lower a numeric depthScale.",
  'depth-exhausted': 'ran out of depth and draws back to front, at a cost. Move the camera back or raise maxDepth.',
  'too-deep': 'is nested past the limit, so its children are left out. Flatten the tree.',
  'ignored-option': 'has an option that takes no effect:',
  'frame-outside-image': 'has a frame outside its image. Set a frame that fits the map.',
  'too-many-sprites': "has more sprites in one draw than this device's textures hold. Use several smaller batches.",
  'unreadable-images':
    'cannot read images, since this browser hides their pixels. Picks and bounds take whole frames. Allow canvas data for this site.',
  'unsupported-three':
    'was passed over by the renderer, so nothing is sorted. Use a release of three.js that this package supports.',
};

export type ProblemCode = keyof typeof REMEDIES;

export interface Problem {
  code: ProblemCode;
  /** Names the object and the remedy. */
  message: string;
  object: Object3D;
}

const warned = new WeakMap<Object3D, Set<ProblemCode>>();

export const nameOf = (object: Pick<Object3D, 'type' | 'name' | 'id'>): string =>
  `"${object.name || `${object.type} ${object.id}`}"`;

let gathered: Problem[] | null = null;

/** Warns on the console the first time that an object has a problem. */
export function report(code: ProblemCode, object: Object3D, detail = ''): void {
  const codes = warned.get(object) ?? new Set();
  if (codes.has(code) && !gathered) return;
  const message = `${nameOf(object)} ${REMEDIES[code]} ${detail}`.trim();
  if (!codes.has(code)) console.warn(`three-sprite-sort [${code}]: ${message}`);
  warned.set(object, codes.add(code));
  if (!gathered?.some((other) => other.code === code && other.object === object))
    gathered?.push({ code, message, object });
}

/** Every problem that is reported during `work`, whether it was warned of before or not, grouped by code. */
export function gatherProblems(work: () => void): Problem[] {
  const problems: Problem[] = [];
  gathered = problems;
  try {
    work();
  } finally {
    gathered = null;
  }
  const codes = Object.keys(REMEDIES);
  return problems.sort((a, b) => codes.indexOf(a.code) - codes.indexOf(b.code));
}
