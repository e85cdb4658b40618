import {
  CanvasTexture,
  Mesh,
  NearestFilter,
  OrthographicCamera,
  PlaneGeometry,
  Scene,
  SRGBColorSpace,
  WebGLRenderer,
} from 'three';
import { LOOKS, POSES } from '../scenes/art.js';
import { HEIGHT, WIDTH } from '../scenes/catalogue.js';

/** The page's textures that are uploaded again in every frame. */
export const redrawn = [];

/** Radians by which a tilted camera looks up from straight down. */
export const TILT = Math.PI / 4;

/** A scene and the camera that people usually make: z = 5, far = 1000. A tilted one stands further back. */
export function createStage(simulation, renderer = new WebGLRenderer()) {
  renderer.setSize(WIDTH, HEIGHT);
  renderer.setClearColor(0x000000, 1);
  const scene = new Scene();
  const camera = new OrthographicCamera(0, WIDTH, HEIGHT, 0, 0.1, 1000);
  const { pan, spec } = simulation;
  if (spec.tilted) Object.assign(camera, { far: 2000 }).rotateX(TILT).translateZ(100).updateProjectionMatrix();
  return {
    renderer,
    scene,
    camera,
    canvas: renderer.domElement,
    graphics: renderer.backend?.device ?? renderer.getContext(),
    render() {
      if (!spec.tilted) camera.position.set(pan.x, pan.y, 5);
      for (const texture of redrawn) texture.needsUpdate = true;
      renderer.render(scene, camera);
    },
  };
}

export function createTextures(simulation) {
  const settings = { colorSpace: SRGBColorSpace, magFilter: NearestFilter, minFilter: NearestFilter };
  return simulation.sheets.map(({ canvas }) => {
    const texture = Object.assign(new CanvasTexture(canvas), settings, { generateMipmaps: false });
    if (simulation.spec.redrawn) redrawn.push(texture);
    return texture;
  });
}

/** A quad that stands on its origin and shows one frame of a sheet. */
export function createQuad({ width, height }, frame) {
  const quad = new PlaneGeometry(width, height).translate(0, height / 2, 0);
  const { uv } = quad.attributes;
  const [column, rowFromBottom] = [frame % POSES, LOOKS - 1 - Math.floor(frame / POSES)];
  for (let i = 0; i < uv.count; i++) uv.setXY(i, (column + uv.getX(i)) / POSES, (rowFromBottom + uv.getY(i)) / LOOKS);
  return quad;
}

/** Makes plain meshes that share a material for each sheet and a quad for each frame. */
export function createMeshFactory(simulation, createMaterial) {
  const materials = createTextures(simulation).map(createMaterial);
  const quads = simulation.sheets.map((sheet) => sheet.frames.map((_, frame) => createQuad(sheet, frame)));
  const quadOf = (id, piece) => quads[simulation.sheetOf(id)][simulation.frameOf(id, piece)];
  return { quadOf, createMesh: (id, piece) => new Mesh(quadOf(id, piece), materials[simulation.sheetOf(id)]) };
}

export function placeObject(object, x, y) {
  object.position.x = x;
  object.position.y = y;
}
