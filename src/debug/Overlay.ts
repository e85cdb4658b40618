import { type Camera, CanvasTexture, Mesh, NearestFilter, PlaneGeometry, SRGBColorSpace, Vector3 } from 'three';
import { createPlainMaterial, type PlainMaterial } from '../objects/plainForm.js';
import type { Actor } from '../sort/Actor.js';
import type { Node } from '../sort/Node.js';
import type { Sorting } from '../sort/Sorting.js';
import type { Surface } from '../sort/View.js';

const AXES = [new Vector3(1, 0, 0), new Vector3(0, 1, 0), new Vector3(0, 0, 1)];
const point = new Vector3();

const actorsBelow = (node: Node): Actor[] =>
  [node.actor?.items.length ? node.actor : [], node.children.flatMap(actorsBelow)].flat();

/** The debug view: a 2D canvas laid over the picture. */
export class Overlay extends Mesh<PlaneGeometry, PlainMaterial> {
  private readonly canvas = document.createElement('canvas');

  constructor() {
    super(new PlaneGeometry(2, 2).translate(0, 0, 0.5), createPlainMaterial(false));
    const map = Object.assign(new CanvasTexture(this.canvas), {
      colorSpace: SRGBColorSpace,
      minFilter: NearestFilter,
      generateMipmaps: false,
    });
    Object.assign(this.material, { map, transparent: true, depthTest: false, depthWrite: false });
    this.renderOrder = Number.MAX_VALUE;
    this.frustumCulled = false;
    this.layers.enableAll();
  }

  /** Draws every actor, or only those with `debugDraw`. */
  paint(
    { context, collector, mirror }: Sorting,
    camera: Camera,
    { width, height }: Surface,
    everyActor: boolean,
  ): void {
    const { canvas } = this;
    const map = this.material.map as CanvasTexture;
    if (canvas.width !== width || canvas.height !== height) map.dispose();
    canvas.width = width;
    canvas.height = height;
    map.needsUpdate = true;
    this.matrixWorld.copy(camera.matrixWorldInverse).invert().multiply(camera.projectionMatrixInverse);

    const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
    const unit = Math.max(1, Math.round(Math.min(width, height) / 800));
    const toScreen = (world: Vector3): [number, number] => {
      world.project(camera);
      return [((world.x + 1) / 2) * width, ((1 - world.y) / 2) * height];
    };
    const stroke = (color: string, points: [number, number][]): void => {
      pen.beginPath();
      for (const [x, y] of points) pen.lineTo(x, y);
      pen.strokeStyle = color;
      pen.stroke();
    };
    pen.font = `${10 * unit}px monospace`;
    pen.textAlign = 'center';
    pen.lineJoin = 'round';
    pen.lineWidth = 2 * unit;

    const labelled: { x: number; y: number; half: number }[] = [];
    for (const actor of everyActor ? actorsBelow(mirror.root) : collector.special.items) {
      const { settings, origin, rules, node } = actor.catchUp();
      if (!node.shown || !(everyActor || settings.debugDraw)) continue;
      const feet = new Vector3(...AXES.map((axis) => origin.along(axis, actor, context)));
      const [x, y] = toScreen(point.copy(feet));
      if (!settings.footprint && !(x > -40 && x < width + 40 && y > -40 && y < height + 40)) continue;
      const across = rules.sortAxis
        .clone()
        .cross(context.view.back)
        .setLength(16 * unit * context.view.pixelSize);
      const line = settings.footprint?.map((corner) =>
        corner.clone().applyMatrix4(node.writeWorld(node.object.matrix.clone())).add(settings.sortOffset),
      );
      stroke('#0ff', (line ?? [feet.clone().sub(across), feet.clone().add(across)]).map(toScreen));
      pen.fillStyle = '#f0f';
      pen.fillRect(x - 2 * unit, y - 2 * unit, 4 * unit, 4 * unit);

      const root = (actor.rootNode ?? node).object;
      const offset = actor.depthOffset();
      const labels = [
        `${actor.value.toFixed(2)} ${settings.updateMode}`,
        `${root.name || root.type} ${offset < 0 ? '' : '+'}${offset.toFixed(4)}`,
      ];
      const half = Math.max(...labels.map((label) => pen.measureText(label).width)) / 2 + unit;
      // Text over text is unreadable. Labels that were asked for by `debugDraw` always show.
      const collides = labelled.some((at) => Math.abs(at.x - x) < at.half + half && Math.abs(at.y - y) < 20 * unit);
      if (collides && !settings.debugDraw) continue;
      labelled.push({ x, y, half });
      pen.strokeStyle = '#000';
      pen.fillStyle = '#fff';
      labels.forEach((label, row) => {
        pen.strokeText(label, x, y + (13 + 10 * row) * unit);
        pen.fillText(label, x, y + (13 + 10 * row) * unit);
      });
    }
  }

  override dispose(): void {
    this.geometry.dispose();
    this.material.map?.dispose();
    this.material.dispose();
  }
}
