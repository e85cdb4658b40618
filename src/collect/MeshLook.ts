import { type BufferGeometry, Material, type Mesh, NoBlending, NormalBlending, type Sprite } from 'three';
import { versionOf } from '../data/localBox.js';
import { Row } from '../list/DrawList.js';

const { onBeforeCompile } = Material.prototype;

/** The flags of a row that follow from one material; 0 if it draws nothing. */
function flagsOf(material: Material | undefined): number {
  if (!material?.visible) return 0;
  const { transparent, blending, depthTest, depthWrite, colorWrite } = material;
  const { lights, vertexShader, positionNode, vertexNode, displacementMap } = material as unknown as Record<
    string,
    unknown
  >;
  const isCustom =
    vertexShader || positionNode || vertexNode || displacementMap || material.onBeforeCompile !== onBeforeCompile;
  return (
    Row.SHOWN |
    ('emissive' in material || (vertexShader && lights) ? Row.LIT : 0) |
    (transparent || (blending !== NormalBlending && blending !== NoBlending) ? Row.BLENDS : 0) |
    (depthTest && depthWrite && colorWrite ? 0 : Row.DEPTHLESS) |
    (isCustom ? Row.DEFORMS : 0)
  );
}

/** The switches of a material that games flip, as one number. */
const switchesOf = ({ visible, transparent, depthTest, depthWrite, blending }: Material): number =>
  +visible + 2 * +transparent + 4 * +depthTest + 8 * +depthWrite + 16 * blending;

/** All that the row of a mesh which three.js draws depends on. It reports nothing, so this is compared in every sort. */
export class MeshLook {
  /** The flags of its row that follow from its materials. */
  flags = 0;
  /** Its box may change with no sign, so it is measured in every sort. */
  private isVolatile = false;
  private material: Material | null = null;
  private switches = 0;
  private geometry: BufferGeometry | null = null;
  private vertices: unknown = null;
  private version = 0;
  private layerMask = 0;
  private isCulled = true;
  /** A THREE.Sprite's centre and rotation. */
  private readonly pose: number[] | null;

  constructor(private readonly object: Mesh) {
    this.pose = 'isSprite' in object ? [0, 0, 0] : null;
  }

  take(): this {
    const { object, pose } = this;
    const { material, geometry } = object;
    const many = Array.isArray(material);
    this.flags = many ? material.reduce((flags, each) => flags | flagsOf(each), 0) : flagsOf(material);
    if (!object.isMesh && this.flags & Row.BLENDS) this.flags |= Row.DEPTHLESS;
    if (!object.frustumCulled && (this.flags & Row.DEFORMS || 'instanceCount' in geometry)) this.flags |= Row.UNBOUNDED;
    this.isVolatile = many || !material || 'computeBoundingBox' in object || 'instanceCount' in geometry;
    this.material = material as Material;
    this.switches = this.isVolatile ? 0 : switchesOf(this.material);
    this.geometry = geometry;
    this.vertices = geometry.attributes.position;
    this.version = versionOf(this.vertices);
    this.layerMask = object.layers.mask;
    this.isCulled = object.frustumCulled;
    const sprite = object as unknown as Sprite;
    if (pose) sprite.center.toArray(pose)[2] = sprite.material.rotation;
    return this;
  }

  differs(): boolean {
    const { object, pose } = this;
    if (this.isVolatile || object.material !== this.material || switchesOf(this.material) !== this.switches)
      return true;
    if (object.layers.mask !== this.layerMask || object.frustumCulled !== this.isCulled) return true;
    if (pose) {
      const { center, material } = object as unknown as Sprite;
      return center.x !== pose[0] || center.y !== pose[1] || material.rotation !== pose[2];
    }
    const vertices = object.geometry.attributes.position;
    return object.geometry !== this.geometry || vertices !== this.vertices || versionOf(vertices) !== this.version;
  }
}
