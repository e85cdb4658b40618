import {
  type BufferGeometry,
  type Frustum,
  type Material,
  Matrix4,
  Mesh,
  type Object3D,
  Sphere,
  Vector2,
  Vector3,
  type WebGLRenderer,
} from 'three';
import { dotAt, type View } from '../list/View.js';
import { EVERY_LAYER } from './Branch.js';

type Callback = Parameters<Object3D['onBeforeRender']>;

/** What the renderers ask of every object, and a stand-in therefore has of its own. */
const KINDS = [
  'Mesh',
  'Sprite',
  'Line',
  'LineSegments',
  'LineLoop',
  'Points',
  'InstancedMesh',
  'SkinnedMesh',
  'BatchedMesh',
  'Light',
];
const NO_CHILDREN: Object3D[] = [];
const AT_ORIGIN = new Sphere();

/** The switches that are on loan to the draw under way, and their own values. */
const loans: { material: Material; name: string; value: unknown }[] = [];

/** The context whose depth range the draw under way has narrowed. */
let narrowed: WebGLRenderingContext | null = null;

/** Puts back all that a draw has changed. That happens by itself, unless the draw has thrown. */
export function endLoans(): void {
  narrowed?.depthRange(0, 1);
  narrowed = null;
  for (let loan = loans.pop(); loan; loan = loans.pop()) Reflect.set(loan.material, loan.name, loan.value);
}

let isEndQueued = false;

/** A draw that throws never gets to its end. */
function endLoansLater(): void {
  if (isEndQueued) return;
  isEndQueued = true;
  queueMicrotask(() => {
    isEndQueued = false;
    endLoans();
  });
}

/** WebGLRenderer has no use of its own for the depth range. WebGPURenderer presses in an heir's shader instead. */
function narrow(renderer: WebGLRenderer, { x: scale, y: offset }: Vector2): void {
  if ('backend' in renderer) return;
  const start = renderer.capabilities.reversedDepthBuffer ? offset : (offset + 1 - scale) / 2;
  narrowed = renderer.getContext();
  narrowed.depthRange(start, start + scale);
  endLoansLater();
}

/** The switches that a material may be lent. None of them recompiles a shader. */
export type Switches = Partial<
  Pick<Material, 'transparent' | 'colorWrite' | 'depthWrite' | 'depthTest' | 'depthFunc' | 'polygonOffset'>
>;

const differs = <T>(own: T, wanted: T | undefined): boolean => wanted !== undefined && wanted !== own;

function lend(material: Material, switches: Switches): void {
  const isNeeded =
    differs(material.transparent, switches.transparent) ||
    differs(material.colorWrite, switches.colorWrite) ||
    differs(material.depthWrite, switches.depthWrite) ||
    differs(material.depthTest, switches.depthTest) ||
    differs(material.depthFunc, switches.depthFunc) ||
    differs(material.polygonOffset, switches.polygonOffset);
  if (!isNeeded) return;
  endLoansLater();
  for (const name in switches) loans.push({ material, name, value: material[name as keyof Switches] });
  Object.assign(material, switches);
}

/**
 * Is drawn in the place of one of the user's objects, which so never has an offset, nor anything else of ours. What it
 * does not have, such as a skeleton or instances, it reads from that object.
 */
export class StandIn {
  declare isMesh: boolean;
  declare isSprite: boolean;
  readonly isGroup = false;
  readonly isLOD = false;
  readonly visible = true;
  readonly static = false;
  layers = EVERY_LAYER;
  readonly children = NO_CHILDREN;
  readonly boundingSphere = AT_ORIGIN;
  readonly id: number;
  readonly modelViewMatrix: Matrix4;
  readonly normalMatrix: Object3D['normalMatrix'];
  geometry: BufferGeometry;
  material: Material | Material[];
  frustumCulled = false;
  receiveShadow = false;
  renderOrder = 0;
  /** While the renderer makes its lists, this maps the whole object to the one point that it is to be sorted by. */
  matrixWorld = new Matrix4();

  /** What it draws in place of the object's own, if anything. */
  ownGeometry: BufferGeometry | null = null;
  ownMaterial: Material | Material[] | null = null;
  ownMatrix: Matrix4 | null = null;
  /** Switches that its material has for the length of its draw, and no longer. */
  switches: Switches | null = null;
  callsBack = true;
  /** What its actor's elevation adds to its position, before any move. */
  readonly raise = new Vector3();
  /** Its depth in clip space is multiplied by x and has y added, after its shader has run. */
  readonly press = new Vector2(1, 0);

  private readonly listed = new Matrix4().makeScale(0, 0, 0);
  private readonly drawn = new Matrix4();
  /** A point at `dot(axis, point) = base` moves along `along` by `lift`, and the others keep `squash` of their distance. */
  along: Vector3 | null = null;
  private axis: Vector3 | null = null;
  private base = 0;
  private lift = 0;
  private squash = 1;

  constructor(readonly source: Mesh) {
    for (const kind of KINDS) Reflect.set(this, `is${kind}`, Reflect.get(source, `is${kind}`) === true);
    this.id = source.id;
    this.modelViewMatrix = source.modelViewMatrix;
    this.normalMatrix = source.normalMatrix;
    this.geometry = source.geometry;
    this.material = source.material;
  }

  move(along: Vector3, axis: Vector3, base: number, lift: number, squash: number): void {
    this.along = along;
    this.axis = axis;
    this.base = base;
    this.lift = lift;
    this.squash = squash;
  }

  sortAt({ toWorld, zAxis }: View, depth: number): void {
    const { elements } = this.listed;
    elements[12] = toWorld.elements[12] + zAxis.x * depth;
    elements[13] = toWorld.elements[13] + zAxis.y * depth;
    elements[14] = toWorld.elements[14] + zAxis.z * depth;
  }

  /** Readies it for the renderer's lists. */
  refresh(): void {
    const { source } = this;
    this.geometry = this.ownGeometry ?? source.geometry;
    this.material = this.ownMaterial ?? source.material;
    this.receiveShadow = source.receiveShadow;
    // A plain mesh has been culled already. Any other kind may have a test of its own.
    this.frustumCulled =
      source.frustumCulled &&
      source.intersectsFrustum !== Mesh.prototype.intersectsFrustum &&
      this.raise.lengthSq() === 0;
    this.matrixWorld = this.along ? this.listed : source.matrixWorld;
  }

  intersectsFrustum(frustum: Frustum): boolean {
    return this.source.intersectsFrustum(frustum);
  }

  onBeforeRender(...parameters: Callback): void {
    const { along, axis, switches } = this;
    if (this.callsBack) this.source.onBeforeRender(...parameters);
    if (switches) lend(parameters[4], switches);
    if (this.press.x < 1) narrow(parameters[0], this.press);
    if (!along || !axis) return;
    this.matrixWorld = this.drawn.copy(this.ownMatrix ?? this.source.matrixWorld);
    const { elements } = this.drawn;
    for (let i = 0; i < 3 && !this.ownMatrix; i++) elements[12 + i] += this.raise.getComponent(i);
    for (let at = this.squash === 1 ? 12 : 0; at < 16; at += 4) {
      const distance = dotAt(axis, elements, at) - (at === 12 ? this.base : 0);
      const shift = (this.squash - 1) * distance + (at === 12 ? this.lift : 0);
      elements[at] += along.x * shift;
      elements[at + 1] += along.y * shift;
      elements[at + 2] += along.z * shift;
    }
  }

  onAfterRender(...parameters: Callback): void {
    endLoans();
    if (this.callsBack) this.source.onAfterRender(...parameters);
  }

  // The renderer frees what it holds for an object when that is disposed of.

  addEventListener(...parameters: [never, never]): void {
    this.source.addEventListener(...parameters);
  }

  removeEventListener(...parameters: [never, never]): void {
    this.source.removeEventListener(...parameters);
  }
}

// Inheriting from the object itself would give each stand-in a shape of its own, and slow the whole renderer down.
Object.setPrototypeOf(
  StandIn.prototype,
  new Proxy(
    {},
    {
      get: (_, key, standIn: StandIn) =>
        Object.hasOwn(standIn, 'source') ? Reflect.get(standIn.source, key) : undefined,
    },
  ),
);
