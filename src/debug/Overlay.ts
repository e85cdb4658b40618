import { CanvasTexture, Matrix4, Mesh, NearestFilter, PlaneGeometry, SRGBColorSpace, Vector3 } from 'three';
import type { Collector } from '../collect/Collector.js';
import { Node } from '../collect/Tree.js';
import { offsetOf } from '../depth/offsets.js';
import type { Sequence } from '../list/Sequence.js';
import { createPlainMaterial, type PlainMaterial } from '../objects/plainMaterial.js';
import { originAlong, rulesOf, sortValueOf } from '../order/values.js';

const AXES = [new Vector3(1, 0, 0), new Vector3(0, 1, 0), new Vector3(0, 0, 1)];
const point = new Vector3();
const toClip = new Matrix4();

/** The debug view: a 2D canvas laid over the picture. */
export class Overlay extends Mesh<PlaneGeometry, PlainMaterial> {
  private readonly canvas = new OffscreenCanvas(1, 1);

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
  paint({ roles, mirror: { tree } }: Collector, sequence: Sequence, everyActor: boolean): void {
    const { canvas } = this;
    const { view, list } = sequence;
    const { width, height, pixelRatio } = view.surface;
    const map = this.material.map as CanvasTexture<OffscreenCanvas>;
    if (canvas.width !== width || canvas.height !== height) map.dispose();
    canvas.width = width;
    canvas.height = height;
    map.needsUpdate = true;
    toClip.copy(view.toWorld).invert().premultiply(view.projection);
    this.matrixWorld.copy(toClip).invert();

    const pen = canvas.getContext('2d') as OffscreenCanvasRenderingContext2D;
    const unit = Math.max(1, pixelRatio, Math.round(Math.min(width, height) / 800));
    const toScreen = (world: Vector3): [number, number] => {
      world.applyMatrix4(toClip);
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
    for (const actor of roles.actors) {
      if (!actor?.hasRows || !(tree.flags[actor.slot] & Node.SHOWN && (everyActor || actor.settings.debugDraw)))
        continue;
      const { settings, entry } = actor;
      const rules = rulesOf(sequence, entry);
      const feet = new Vector3(...AXES.map((axis) => originAlong(sequence, entry, axis, rules)));
      const [x, y] = toScreen(point.copy(feet));
      if (!settings.footprint && !(x > -40 && x < width + 40 && y > -40 && y < height + 40)) continue;
      const across = rules.sortAxis
        .clone()
        .cross(view.zAxis)
        .setLength(16 * unit * view.pixelSize);
      const points = list.entries.footprints.get(entry);
      const line =
        points && settings.footprint?.map((_, i) => new Vector3().fromArray(points, i * 3).add(settings.sortOffset));
      const base = line ?? [feet.clone().sub(across), feet.clone().add(across)];
      const atLevel = (ground: Vector3, level: number): [number, number] =>
        toScreen(point.copy(ground).addScaledVector(view.liftAxis, level));
      const { elevation, height: tall } = settings;
      if (elevation !== 0) stroke('#f0f', [atLevel(feet, 0), atLevel(feet, elevation)]);
      if (tall !== null)
        stroke(
          '#ff0',
          base.map((each) => atLevel(each, elevation + tall)),
        );
      stroke(
        '#0ff',
        base.map((each) => atLevel(each, 0)),
      );
      pen.fillStyle = '#f0f';
      pen.fillRect(x - 2 * unit, y - 2 * unit, 4 * unit, 4 * unit);

      const root = tree.objects[actor.visualRoot] ?? tree.objectAt(actor.slot);
      const offset = (offsetOf(sequence, entry) ?? 0) / rules.along;
      const labels = [
        `${sortValueOf(sequence, entry).toFixed(2)} ${settings.updateMode}`,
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
