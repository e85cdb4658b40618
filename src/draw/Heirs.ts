import type { Material, WebGLProgramParametersWithUniforms, WebGLRenderer } from 'three';

/** `patch` changes the heir's shader, after the material's own hook. */
type Fields = { patch?(shader: WebGLProgramParametersWithUniforms): void };

function createHeir(material: Material, { patch, ...fields }: Fields): Material {
  const heir = Object.create(material);
  // What the renderer writes must reach the material, and WebGPURenderer tells shaders apart by a material's own fields.
  for (const name of Object.keys(material)) {
    Object.defineProperty(heir, name, {
      configurable: true,
      enumerable: true,
      get: () => Reflect.get(material, name),
      set: (value) => Reflect.set(material, name, value),
    });
  }
  const onBeforeCompile = (shader: WebGLProgramParametersWithUniforms, renderer: WebGLRenderer): void => {
    material.onBeforeCompile(shader, renderer);
    // Games keep the last shader's uniforms to animate them, so the two shaders have to have the same.
    Object.assign(shader.uniforms, (renderer.properties.get(material) as { uniforms?: object }).uniforms);
    patch?.(shader);
  };
  const own = {
    _listeners: {},
    onBeforeCompile,
    customProgramCacheKey: () => material.customProgramCacheKey(),
    ...fields,
  };
  return Object.defineProperties(heir, Object.getOwnPropertyDescriptors(own));
}

/** Makes *heirs* of the user's materials: objects that are those materials in all but a few fields. */
export class Heirs {
  private heirs = new Map<Material, Material>();
  private unused = new Map<Material, Material>();

  constructor(private readonly fieldsOf: (material: Material) => object) {}

  of(material: Material | Material[]): Material | Material[] {
    if (Array.isArray(material)) return material.map((each) => each && (this.of(each) as Material));
    const heir = this.heirs.get(material) ?? this.unused.get(material) ?? createHeir(material, this.fieldsOf(material));
    this.heirs.set(material, heir);
    return heir;
  }

  /** Frees those that have not been asked for since the last call. */
  sweep(): void {
    if (this.heirs.size + this.unused.size === 0) return;
    for (const [material, heir] of this.unused) if (!this.heirs.has(material)) heir.dispose();
    this.unused = this.heirs;
    this.heirs = new Map();
  }

  dispose(): void {
    for (const heir of [...this.heirs.values(), ...this.unused.values()]) heir.dispose();
  }
}
