import { Pixels } from './Pixels';

/** A see-through patch that lies centred under a thing's feet. */
export function drawShadow(width: number): Pixels {
  const depth = 2 * Math.min(9, Math.ceil(width / 5));
  return new Pixels(width, depth, depth / 2).oval(width / 2, depth / 2, width / 2, depth / 2, 0x14203a, 0.28);
}

/** A disc that fades outwards in rings: a lamp's halo, or a puff of smoke. */
export function drawGlow(radius: number, color: number, strength: number): Pixels {
  const glow = new Pixels(radius * 2, radius * 2, radius);
  for (const ring of [1, 2, 3]) {
    const reach = (radius * (4 - ring)) / 3;
    glow.oval(radius, radius, reach, reach, color, (strength * ring * ring) / 9);
  }
  return glow;
}
