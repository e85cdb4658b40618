import { EventDispatcher, type IUniform, type JSONMeta, MathUtils, ShaderMaterial } from 'three';
import type { Effect } from '../data/Effect.js';
import { checked, isPlainObject, length, type Named, parseOrRefuse, refuse } from '../objects/optionTypes.js';
import type { OptionType } from '../objects/State.js';

export interface EffectOptions<Vertex, Fragment> {
  /** Used in errors, and to find a TSL effect again for a saved file. */
  name?: string;
  uniforms?: Record<string, IUniform>;
  /** Moves a corner, in pixels of the frame. */
  vertex?: Vertex | null;
  /** Changes the colour: the texel times the tint, linear, not premultiplied and before lighting. */
  fragment?: Fragment | null;
  /** Pixels that a corner may move, for culling and for the order. Default: 0. */
  padding?: number;
}

const OPTIONS = ['name', 'uniforms', 'vertex', 'fragment', 'padding'];
const uniforms = checked<Record<string, IUniform>>(
  {},
  'an object such as { time: { value: 0 } }',
  (value) => isPlainObject(value) && Object.values(value).every((each) => 'value' in Object(each)),
);
let count = 0;

/** An effect, less its language. Each entry point's `SpriteEffect` has that. */
export abstract class SpriteEffectCore<Vertex = unknown, Fragment = unknown>
  extends EventDispatcher<{ dispose: object }>
  implements Effect, Named
{
  readonly isSpriteEffect = true;
  readonly type = 'SpriteEffect';
  readonly id = ++count;
  readonly uuid: string = MathUtils.generateUUID();
  readonly name: string = '';
  /** Their values may change at any time. */
  readonly uniforms: Record<string, IUniform>;
  readonly vertex: Vertex | null;
  readonly fragment: Fragment | null;
  readonly padding: number;
  /** @internal */
  hasFailed = false;

  /** @internal */
  constructor(options: EffectOptions<Vertex, Fragment>, code: OptionType) {
    super();
    if (!isPlainObject(options as unknown)) refuse(this, 'the argument', 'an object of options', options);
    this.name = String(options.name ?? '');
    for (const name in options)
      if (!OPTIONS.includes(name)) refuse(this, 'an option', `one of ${OPTIONS.join(', ')}`, name);
    const codeOf = (name: 'vertex' | 'fragment'): never =>
      (options[name] == null ? null : parseOrRefuse(this, name, code, options[name])) as never;
    this.uniforms = parseOrRefuse(this, 'uniforms', uniforms, options.uniforms ?? {});
    this.vertex = codeOf('vertex');
    this.fragment = codeOf('fragment');
    this.padding = parseOrRefuse(this, 'padding', length, options.padding ?? 0);
  }

  /** Frees the shaders that sorters have made for it. */
  dispose(): void {
    this.dispatchEvent({ type: 'dispose' });
  }

  /** It is saved as a `ShaderMaterial`, which gives it one copy in a file and takes care of its uniforms. */
  toJSON(meta?: JSONMeta): object {
    const { uuid, name, padding } = this;
    const json = Object.assign(new ShaderMaterial(), { uuid, name, userData: { padding } }, this.saved()).toJSON(meta);
    if (meta?.materials) meta.materials[uuid] = json;
    return json;
  }

  /** @internal
   * Says once why its sprites are drawn without it. */
  fail(reason: string): void {
    const name = this.name || `${this.type} ${this.id}`;
    if (!this.hasFailed) console.error(`three-sprite-sort: the effect "${name}" is left out, since ${reason}`);
    this.hasFailed = true;
  }

  /** What a file can hold of it. */
  protected abstract saved(): Pick<ShaderMaterial, 'uniforms' | 'vertexShader' | 'fragmentShader'>;
}
