// Joins the two stages of the TSL shader.
import * as TSL from 'three/tsl';
import { createVaryings, has, type ShaderNode, type SpriteInputs } from './sprite.common.tsl.js';
import { shade } from './sprite.frag.tsl.js';
import { place } from './sprite.vert.tsl.js';

const { Fn, modelWorldMatrix, positionPrevious, vec4, velocity }: ShaderNode = TSL;

export interface SpriteShader {
  /** The true position, in the camera's space. */
  position: ShaderNode;
  /** The same with the sorted depth. */
  sorted: ShaderNode;
  color: ShaderNode;
  /** Once `color` has been worked out: its flash, and whether it adds its light. */
  flash: ShaderNode;
  adds: ShaderNode;
}

export function createSpriteShader(inputs: SpriteInputs): SpriteShader {
  const varyings = createVaryings();
  const placed = Fn((builder: ShaderNode) => {
    const point = place(inputs, varyings);
    // Where it was for the last frame's camera, if it has not moved since. A draw's own space is its camera's.
    if (builder.needsPreviousData())
      positionPrevious.assign(velocity.previousCameraViewMatrix.mul(modelWorldMatrix).mul(vec4(point.xyz, 1)).xyz);
    return point;
  })().toVar();
  const sorted = has(inputs, 'PERSPECTIVE') ? placed.xyz.mul(0.999) : placed.xyw;
  const [flash, adds] = [TSL.property('vec4', 'ssFlash'), TSL.property('float', 'ssAdds')];
  return { position: placed.xyz, sorted, color: Fn(() => shade(inputs, varyings, flash, adds))(), flash, adds };
}
