import type { ShaderMaterial } from 'three';
import type { Node } from 'three/webgpu';
import type { ShaderNode, TslSource } from '../../shaders/sprite.common.tsl.js';
import { checked } from '../objects/optionTypes.js';
import { type EffectOptions, SpriteEffectCore } from './SpriteEffect.js';

/** A `Fn`, or a plain function that returns a node. */
type Vertex = (corner: Node<'vec2'>, data: Node<'vec4'>) => Node;
type Fragment = (color: Node<'vec4'>, uv: Node<'vec2'>, data: Node<'vec4'>) => Node;
export type SpriteEffectOptions = EffectOptions<Vertex, Fragment>;

const CODE = checked<unknown>(
  null,
  "a TSL function. For GLSL, import SpriteEffect from 'three-sprite-sort'",
  (value) => typeof value === 'function',
);

/** A file cannot hold a function, so it names one of these. By name, or by uuid for those that have none. */
const living = new Map<string, WeakRef<SpriteEffect>>();
const departures = /* @__PURE__ */ new FinalizationRegistry(
  (key: string) => living.get(key)?.deref() || living.delete(key),
);

/** Shader functions of the user's for instanced sprites, in TSL. */
export class SpriteEffect extends SpriteEffectCore<Vertex, Fragment> implements TslSource {
  constructor(options: SpriteEffectOptions = {}) {
    super(options, CODE);
    if (!this.vertex && !this.fragment) return;
    living.set(this.name || this.uuid, new WeakRef(this));
    departures.register(this, this.name || this.uuid);
  }

  /** @internal One that is not there keeps its name, so that saving the scene again loses nothing. */
  static fromSaved({ name, uuid, userData }: ShaderMaterial): SpriteEffect {
    const known = living.get(name || uuid)?.deref();
    const effect = known ?? new SpriteEffect({ name, padding: userData.padding });
    if (!known) effect.fail('a file cannot hold TSL. Make a SpriteEffect of the same name before you load it.');
    return effect;
  }

  /** For the sorter. Returns `null` if that stage has no function, or a faulty one. */
  callStage(stage: 'vertex' | 'fragment', builder: ShaderNode, ...nodes: ShaderNode[]): ShaderNode | null {
    const call = this[stage] as ((...nodes: ShaderNode[]) => ShaderNode) | null;
    if (!call || this.hasFailed) return null;
    const { stack, subBuildFn, fnCall } = builder;
    const expected = stage === 'vertex' ? 'vec2' : 'vec4';
    let fault = '';
    // It is tried on a stack that is then dropped, since a draw whose shader fails would lose the other sprites in it.
    builder.addStack();
    try {
      const type = call(...nodes)?.getNodeType?.(builder);
      if (type !== expected) fault = `returns ${type}. Return a ${expected}.`;
    } catch (error) {
      fault = `does not compile. Mend it: ${error}`;
    }
    while (builder.stack !== stack) builder.removeStack();
    Object.assign(builder, { subBuildFn, fnCall });
    if (fault) this.fail(`its ${stage} ${fault}`);
    return fault ? null : call(...nodes);
  }

  override toJSON(...parameters: Parameters<SpriteEffectCore['toJSON']>): object {
    return Object.assign(super.toJSON(...parameters), { userData: { padding: this.padding, isTsl: true } });
  }

  protected saved(): Pick<ShaderMaterial, 'uniforms' | 'vertexShader' | 'fragmentShader'> {
    return { uniforms: {}, vertexShader: '', fragmentShader: '' };
  }
}
