import {
  Box2,
  Color,
  MathUtils,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  OrthographicCamera,
  PlaneGeometry,
  Scene,
  Vector2,
  WebGLRenderer,
} from 'three';
import { SpriteSorter } from 'three-sprite-sort';
import { toTexture } from '../art/atlas';
import type { Pixels } from '../art/Pixels';
import { element } from '../site/element';

/** The share of the view in which the player moves before the camera follows. Thumbs cover a phone's edges. */
const CAMERA_SLACK = matchMedia('(pointer: coarse)').matches ? 0.15 : 0.6;
/** Seconds. A hidden tab must not come back to one huge step. */
const LONGEST_STEP = 0.2;

function createRenderer(): WebGLRenderer {
  try {
    return new WebGLRenderer();
  } catch (cause) {
    throw new Error(
      'This demo needs WebGL 2. Turn on graphics acceleration, or try another browser. The docs work without it.',
      { cause },
    );
  }
}

/** The canvas, camera and frame loop that every page shares. One world unit is one pixel of art, and y points up. */
export class Stage {
  readonly element = element('main', { className: 'stage' });
  readonly renderer = createRenderer();
  readonly scene = new Scene();
  readonly camera = new OrthographicCamera();
  readonly world = new SpriteSorter();
  /** The camera stays inside this. */
  readonly bounds = new Box2();
  paused = false;
  private readonly notice = element('output', { className: 'notice', ariaLabel: 'Notice' });
  private readonly focus = new Vector2();
  private magnification = 1;
  private sharp = false;

  /** `viewSize` is the side of a square, in world units, with about the area that a screen of any size shows. */
  constructor(
    width: number,
    height: number,
    background: number,
    private readonly viewSize = 370,
  ) {
    this.bounds.set(new Vector2(0, 0), new Vector2(width, height)).getCenter(this.focus);
    this.scene.background = new Color(background);
    this.scene.add(this.world);
    this.camera.position.z = 200;
    this.element.append(this.renderer.domElement, this.notice);
    document.body.append(this.element);
    this.resize();
    new ResizeObserver(() => this.resize()).observe(this.element);
  }

  /** Lays a picture under the world, outside the sorter, with its bottom left corner at the origin. */
  addGround(picture: Pixels, lit = false): void {
    const { width, height } = picture;
    const Material = lit ? MeshLambertMaterial : MeshBasicMaterial;
    const ground = new Mesh(
      new PlaneGeometry(width, height),
      new Material({ map: toTexture(picture), alphaTest: 0.5 }),
    );
    ground.position.set(width / 2, height / 2, -1);
    this.scene.add(ground);
  }

  /** Shows a line of text over the picture, until the next. */
  say(text: string): void {
    this.notice.value = text;
  }

  /** Below 1, shows more of the world. */
  setZoom(zoom: number): void {
    this.magnification = zoom;
    this.resize();
  }

  /** Draws at the screen's resolution, for the debug view's text, and not at the art's. */
  setSharp(sharp: boolean): void {
    this.sharp = sharp;
    this.resize();
  }

  toNdc({ clientX, clientY }: PointerEvent): Vector2 {
    const { left, top, width, height } = this.renderer.domElement.getBoundingClientRect();
    return new Vector2(((clientX - left) / width) * 2 - 1, 1 - ((clientY - top) / height) * 2);
  }

  toWorld(ndc: Vector2): Vector2 {
    const { right, top, position } = this.camera;
    return new Vector2(position.x + ndc.x * right, position.y + ndc.y * top);
  }

  /** Calls `update` with the seconds that passed, follows any `target` and draws, in every frame. */
  run(target: Vector2 | null, update: (seconds: number) => void, afterDraw?: () => void): void {
    let previous: number | undefined;
    this.renderer.setAnimationLoop((now) => {
      update(this.paused ? 0 : Math.min((now - (previous ?? now)) / 1000, LONGEST_STEP));
      previous = now;
      if (target) this.follow(target, 'x', this.camera.right);
      if (target) this.follow(target, 'y', this.camera.top);
      // #region There is no call to sort: the sorter does it inside each render.
      this.renderer.render(this.scene, this.camera);
      // #endregion
      afterDraw?.();
    });
  }

  private follow(target: Vector2, axis: 'x' | 'y', halfView: number): void {
    const slack = Math.floor(halfView * CAMERA_SLACK);
    const low = this.bounds.min[axis] + halfView;
    const high = this.bounds.max[axis] - halfView;
    const near = MathUtils.clamp(this.focus[axis], target[axis] - slack, target[axis] + slack);
    this.focus[axis] = low > high ? (low + high) / 2 : MathUtils.clamp(near, low, high);
    this.camera.position[axis] = Math.round(this.focus[axis]);
  }

  /** The canvas has one pixel for each of the art's, and CSS enlarges it by a whole number of the screen's. */
  private resize(): void {
    const { clientWidth, clientHeight } = this.element;
    const fitting = Math.max(Math.sqrt(clientWidth * clientHeight) / this.viewSize, 1.6);
    const scale = Math.max(1, Math.round(fitting * devicePixelRatio)) / devicePixelRatio;
    const width = 2 * Math.ceil(clientWidth / scale / 2);
    const height = 2 * Math.ceil(clientHeight / scale / 2);
    if (this.sharp) this.renderer.setDrawingBufferSize(width * scale, height * scale, devicePixelRatio);
    else this.renderer.setDrawingBufferSize(width, height, Math.min(1 / this.magnification, scale * devicePixelRatio));
    Object.assign(this.renderer.domElement.style, { width: `${width * scale}px`, height: `${height * scale}px` });

    const right = width / 2 / this.magnification;
    const top = height / 2 / this.magnification;
    Object.assign(this.camera, { left: -right, right, top, bottom: -top }).updateProjectionMatrix();
    // Resizing clears the canvas, after this frame was drawn.
    this.renderer.render(this.scene, this.camera);
  }
}
