// What a renderer is drawing to, and what its device allows.
import {
  type Camera,
  type Object3D,
  type Scene,
  type SpotLight,
  UnsignedShortType,
  Vector4,
  VSMShadowMap,
  type WebGLRenderer,
} from 'three';
import { GUESSED_SURFACE, type Surface } from '../list/View.js';

/** What only WebGPURenderer has. */
interface NodeRenderer {
  samples?: number;
  depth?: boolean;
  highPrecision?: boolean;
  reversedDepthBuffer?: boolean;
  backend?: { device?: { limits: { maxTextureDimension2D: number } }; gl?: WebGL2RenderingContext };
  getRenderObjectFunction?(): unknown;
}

type Renderer = WebGLRenderer & NodeRenderer;
type Device = Pick<Surface, 'depthBits' | 'multisampled' | 'textureSize'>;

const viewport = new Vector4();
const devices = new WeakMap<object, Device>();

/** The depth and the samples are those of its canvas. */
function readDevice(renderer: Renderer): Device {
  const { backend } = renderer;
  const gl = backend ? null : renderer.getContext();
  const device = {
    depthBits: Math.min(24, gl ? gl.getParameter(gl.DEPTH_BITS) : renderer.depth ? 24 : 0),
    multisampled: (gl ? gl.getParameter(gl.SAMPLES) : renderer.samples) > 0,
    textureSize:
      renderer.capabilities?.maxTextureSize ??
      backend?.device?.limits.maxTextureDimension2D ??
      backend?.gl?.getParameter(backend.gl.MAX_TEXTURE_SIZE) ??
      GUESSED_SURFACE.textureSize,
  };
  // A lost context answers null.
  if (!gl?.isContextLost()) devices.set(renderer, device);
  return device;
}

/** The textures that a lit material takes for the lights of a scene. Of the sorter's, only those in `loose` can be lights. */
export function countLightUnits(root: Object3D, sorter: Object3D, loose: Iterable<Object3D>): number {
  let units = Number(!!(root as Scene).environment);
  const count = (light: Partial<SpotLight>): void => {
    if (light.isLight) units += Number(light.castShadow) + Number(!!light.map) + 2 * Number('isRectAreaLight' in light);
  };
  const visit = (object: Object3D): void => {
    if (!object.visible || object === sorter) return;
    count(object as SpotLight);
    object.children.forEach(visit);
  };
  visit(root);
  for (const object of loose) count(object as SpotLight);
  return units;
}

export function readSurface(renderer: Renderer, camera: Camera): Surface {
  const target = renderer.getRenderTarget();
  const pixelRatio = renderer.getPixelRatio();
  if (target) viewport.copy(target.viewport);
  else renderer.getViewport(viewport).multiplyScalar(pixelRatio).round();
  renderer.getCurrentViewport?.(viewport);
  // A view of an ArrayCamera has its own, which WebGPURenderer takes in CSS pixels.
  if (camera.viewport) viewport.copy(camera.viewport).multiplyScalar(renderer.backend && !target ? pixelRatio : 1);
  const device = devices.get(renderer) ?? readDevice(renderer);
  const targetBits = !target?.depthBuffer ? 0 : target.depthTexture?.type === UnsignedShortType ? 16 : 24;
  return {
    ...GUESSED_SURFACE,
    width: viewport.z || 1,
    height: viewport.w || 1,
    depthBits: target ? targetBits : device.depthBits,
    reversedDepth: !!(renderer.capabilities ?? renderer).reversedDepthBuffer,
    multisampled: target ? target.samples > 0 : device.multisampled,
    pixelRatio,
    textureUnits: renderer.capabilities?.maxTextures ?? GUESSED_SURFACE.textureUnits,
    textureSize: device.textureSize,
    perObject: !!renderer.getRenderObjectFunction?.(),
    roundsMeshes: !!renderer.backend && !renderer.highPrecision,
    receiversCast: renderer.shadowMap.type === VSMShadowMap,
  };
}

/** Keeps the last one if it is no different, so that surfaces can be compared by identity. */
export function latestOf(last: Surface, now: Surface): Surface {
  for (const name in now) if (now[name as keyof Surface] !== last[name as keyof Surface]) return now;
  return last;
}
