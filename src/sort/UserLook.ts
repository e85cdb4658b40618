import type { BufferAttribute, Material, Mesh, Sprite } from 'three';

const switchesOf = ({ visible, depthTest, depthWrite, transparent }: Material): number =>
  (visible ? 1 : 0) | (depthTest ? 2 : 0) | (depthWrite ? 4 : 0) | (transparent ? 8 : 0);

/** All that the measuring of a user's plain mesh or sprite depends on. Comparing it is far quicker than measuring. */
export class UserLook {
  private isPlain = false;
  private material: Material | null = null;
  private vertices: BufferAttribute | null = null;
  private version = 0;
  private switches = 0;
  /** A THREE.Sprite's centre and rotation. */
  private readonly pose: number[] | null;

  constructor(private readonly object: Mesh) {
    this.pose = 'isSprite' in object ? [0.5, 0.5, 0.5] : null;
  }

  /** Notes the look. Returns false if there is more to it, so that it must be measured in every sort. */
  take(): boolean {
    const { object, pose } = this;
    const { material, geometry } = object;
    const vertices = geometry.attributes.position as BufferAttribute | undefined;
    const isRigid = !('skeleton' in object || 'computeBoundingBox' in object);
    const isPlainMesh = object.isMesh && isRigid && vertices?.version !== undefined;
    this.isPlain = (pose !== null || isPlainMesh) && object.frustumCulled && !!material && !Array.isArray(material);
    if (!this.isPlain) return false;
    this.material = material as Material;
    this.switches = switchesOf(this.material);
    this.vertices = vertices ?? null;
    this.version = vertices?.version ?? 0;
    const sprite = object as unknown as Sprite;
    if (pose) sprite.center.toArray(pose)[2] = sprite.material.rotation;
    return true;
  }

  differs(): boolean {
    if (!this.isPlain) return false;
    const { object, pose } = this;
    const { material } = object;
    if (material !== this.material || switchesOf(material) !== this.switches || !object.frustumCulled) return true;
    if (pose === null) {
      const vertices = object.geometry.attributes.position;
      return vertices !== this.vertices || vertices.version !== this.version;
    }
    const sprite = object as unknown as Sprite;
    return sprite.center.x !== pose[0] || sprite.center.y !== pose[1] || sprite.material.rotation !== pose[2];
  }
}
