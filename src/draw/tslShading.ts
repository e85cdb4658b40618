import { cameraProjectionMatrix, positionLocal, texture, uniform, vec4 } from 'three/tsl';
import {
  DataTexture,
  type Material,
  MeshBasicNodeMaterial,
  MeshLambertNodeMaterial,
  type NodeBuilder,
  type Texture,
  Vector4,
} from 'three/webgpu';
import { PARAM_COUNT } from '../../shaders/params.js';
import { createSpriteShader, type ShaderNode, type SpriteInputs } from '../../shaders/sprite.tsl.js';
import { MAX_MAPS } from '../data/SpriteStore.js';
import { plainSettings } from '../objects/plainForm.js';
import type { Run, Shading } from './Run.js';

interface Variant extends SpriteInputs {
  material: Material;
}

/** What of a texture is compiled into a shader. */
const samplingOf = (map: Texture): string =>
  [map.type, map.format, map.colorSpace, map.minFilter, map.magFilter, map.wrapS, map.wrapT].join();

/** Shading for WebGPURenderer. Building a node material is slow, so runs share them and set the inputs as they draw. */
export class TslShading implements Shading {
  readonly webgpu = true;
  private readonly variants = new Map<string, Variant>();
  /** Each run's variant, and the state of the run that it was chosen for. */
  private readonly chosen = new Map<Run, { variant: Variant; state: number[] }>();
  /** For maps that a run does not use. Inputs that start with the same texture would be merged into one. */
  private readonly blanks = Array.from({ length: MAX_MAPS }, () =>
    Object.assign(new DataTexture(new Uint8Array(4)), { needsUpdate: true }),
  );

  materialFor(run: Run): Material {
    const last = this.chosen.get(run);
    const state = last?.state ?? [];
    let changed = state[0] !== run.pass.id || state[1] !== +run.lit || state[2] !== run.mapCount;
    state[0] = run.pass.id;
    state[1] = +run.lit;
    state[2] = run.mapCount;
    for (let i = 0; i < MAX_MAPS; i++) {
      const { id, version } = this.mapAt(run, i);
      changed ||= state[3 + i * 2] !== id || state[4 + i * 2] !== version;
      state[3 + i * 2] = id;
      state[4 + i * 2] = version;
    }
    if (last && !changed) return last.variant.material;

    const maps = this.blanks.slice(0, run.mapCount > 1 ? MAX_MAPS : 1).map((_, i) => this.mapAt(run, i));
    const key = [run.pass.id, run.lit, maps.map((map) => [maps.indexOf(map), samplingOf(map)])].join();
    const variant = this.variants.get(key) ?? createVariant(run, maps);
    this.variants.set(key, variant);
    this.chosen.set(run, { variant, state });
    return variant.material;
  }

  bind(run: Run): void {
    const { params, tables, maps } = (this.chosen.get(run) as { variant: Variant }).variant;
    for (let i = 0; i < PARAM_COUNT; i++) params[i].value.fromArray(run.params, i * 4);
    for (let i = 0; i < tables.length; i++) tables[i].value = run.textures[i];
    for (let i = 0; i < maps.length; i++) maps[i].value = this.mapAt(run, i);
  }

  dispose(run?: Run): void {
    this.chosen.delete(run as Run);
    if (run) return;
    for (const { material } of this.variants.values()) material.dispose();
    for (const blank of this.blanks) blank.dispose();
    this.variants.clear();
  }

  private mapAt(run: Run, index: number): Texture {
    return run.maps[index] ?? this.blanks[index];
  }
}

function createVariant(run: Run, maps: Texture[]): Variant {
  const inputs: SpriteInputs = {
    params: Array.from({ length: PARAM_COUNT }, () => uniform(new Vector4())),
    tables: run.tables.map((table) => texture(table.texture)),
    maps: maps.map((map) => texture(map)),
  };
  const { position, sorted, color } = createSpriteShader(inputs);
  const material = run.lit ? new MeshLambertNodeMaterial() : new MeshBasicNodeMaterial();
  const { setupDepth } = material;
  Object.assign(material, plainSettings(run.lit), run.pass.state, {
    lights: run.lit,
    positionNode: position,
    colorNode: color,
    // A run's space is the camera's. Lights and fog see the true position, and only the depth is replaced.
    setupPositionView: (): ShaderNode => positionLocal,
    setupModelViewProjection: (): ShaderNode => cameraProjectionMatrix.mul(vec4(sorted, 1)),
    // Logarithmic depth would be worked out from the true position; for an orthographic camera it is plain depth.
    setupDepth(builder: NodeBuilder & { camera: object }): void {
      if ('isPerspectiveCamera' in builder.camera) setupDepth.call(material, builder);
    },
  });
  return { ...inputs, material };
}
