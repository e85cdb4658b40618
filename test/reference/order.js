// Steps 2 to 4 of the order. The reference has no memory: it reads every origin and all bounds afresh.
import { Vector3 } from 'three';
import { copyingOnce, optionsOf } from './options.js';
import { originOf, sortValueOf } from './origins.js';
import { snap, toVector3, viewOf, worldMatrixOf, worldPositionOf } from './space.js';
import { actorsIn, anatomyOf, isDrawable, isShown, kindOf, membersOf, sortOf, sortOptionsOf, walk } from './tree.js';

/** Equal items keep their order, as JavaScript's sort is stable. */
function sortedBy(items, keysOf) {
  const compare = (a, b) => a.keys.map((key, index) => key - b.keys[index]).find((difference) => difference !== 0) ?? 0;
  return items
    .map((item) => ({ item, keys: keysOf(item) }))
    .sort(compare)
    .map(({ item }) => item);
}

function liveSpriteIds(batch) {
  const ids = [];
  for (let id = 0; ids.length < batch.count && id < batch.positions.length / 2; id++) {
    try {
      if (batch.getSpriteAt(id)) ids.push(id);
    } catch {
      // A removed sprite's id.
    }
  }
  return ids;
}

class Painter {
  constructor(sorter, camera) {
    this.sorter = sorter;
    this.view = viewOf(camera);
    this.actors = new Set(actorsIn(sorter));
    this.hosts = new Map();
    for (const actor of this.actors) {
      const host = sortOptionsOf(actor)?.host;
      const place = host?.type === 'SpriteSort' ? host.parent : host;
      if (this.actors.has(this.actorAround(place))) this.hosts.set(actor, place);
    }
  }

  actorAround(node) {
    return !node || this.actors.has(node) ? node : this.actorAround(node.parent);
  }

  /** The outermost actor that this one is drawn with, as a part or as a guest. */
  unitOf(actor) {
    const outer = this.actorAround(this.hosts.get(actor) ?? actor.parent);
    return outer ? this.unitOf(outer) : actor;
  }

  /** An actor inside another is part of that one's silhouette or outline, unless it has its own or is a guest. */
  ownerOf(option, actor) {
    if (!actor || sortOptionsOf(actor)?.[option]) return actor;
    return this.hosts.has(actor) ? null : this.ownerOf(option, this.actorAround(actor.parent));
  }

  /** A guest inherits from its host, and everything else from its parent. */
  levelOf(node) {
    if (node === this.sorter) return { layer: node.defaults.sortLayer ?? 0, z: 0 };
    const outer = this.levelOf(this.hosts.get(node) ?? node.parent);
    const sort = sortOptionsOf(node);
    return {
      layer: node.sortLayer ?? sort?.sortLayer ?? outer.layer,
      z: outer.z + (node.zIndex ?? 0) + (sort?.zIndex ?? 0),
    };
  }

  /** An actor inside another is lifted with it. A guest is not lifted with its host. */
  elevationOf(node) {
    if (!node || node === this.sorter) return 0;
    return this.elevationOf(node.parent) + (this.actors.has(node) ? (this.rulesFor(node)('elevation') ?? 0) : 0);
  }

  rulesFor(node) {
    return (name) => sortOptionsOf(node)?.[name] ?? this.sorter.defaults[name] ?? this.sorter[name];
  }

  pointOf(node) {
    if (node.type === 'SortGroup') return worldPositionOf(node).add(toVector3(optionsOf(node).sortOffset));
    const option = this.rulesFor(node);
    const { drawables, sortOrigin, visualRoot } = anatomyOf(node);
    const measured = drawables.filter((part) => this.levelOf(part).layer === this.levelOf(node).layer);
    const fallback = drawables.slice(0, 1);
    return originOf(
      { actor: node, option, sortOrigin, visualRoot, measured: measured.length ? measured : fallback },
      this.view,
    );
  }

  valueFor(node) {
    return sortValueOf(this.pointOf(node), this.rulesFor(node), this.view);
  }

  /** Where a point is among solids. */
  placeOf(point, node) {
    return { x: this.view.project(point).x, value: sortValueOf(point, this.rulesFor(node), this.view) };
  }

  /** The `top` and the `line` of an actor that is a solid. */
  solidOf(actor) {
    const option = this.rulesFor(actor);
    const [footprint, height] = [option('footprint'), option('height') ?? null];
    if (kindOf(actor) !== 'actor' || (!footprint && height === null)) return {};
    const offset = toVector3(option('sortOffset') ?? [0, 0, 0]);
    const points = footprint?.map((point) => toVector3(point).applyMatrix4(worldMatrixOf(actor)));
    return {
      top: this.elevationOf(actor) + (height ?? Infinity),
      line: points?.map((point) => ({
        x: this.view.project(point).x,
        value: this.placeOf(point.add(offset), actor).value,
      })) ?? [this.placeOf(this.pointOf(actor), actor)],
    };
  }

  /** Each part is left with the `things` that it is drawn with: a member of each list that it is in, outermost first. */
  drawList(list) {
    const things = membersOf(list)
      .filter((node) => !this.hosts.has(node))
      .flatMap((node) => {
        if (kindOf(node) === 'batch') return this.batchThings(node);
        return {
          ...this.placeOf(this.pointOf(node), node),
          ...this.levelOf(node),
          ...(list.order !== 'tree' && this.solidOf(node)),
          elevation: this.elevationOf(node),
          parts: kindOf(node) === 'block' ? this.drawList(node) : this.drawActor(node),
        };
      })
      .map((thing, index) => ({ ...thing, index, list }));
    // On a tie, batch sprites are behind actors.
    const ordered = list.order === 'tree' ? things : sortedBy(things, ({ value, isSprite }) => [value, +!isSprite]);
    return ordered.flatMap((thing, turn) => {
      thing.turn = turn;
      for (const part of thing.parts) part.things.unshift(thing);
      return thing.parts;
    });
  }

  batchThings(batch) {
    const matrix = worldMatrixOf(batch);
    const level = this.levelOf(batch);
    return liveSpriteIds(batch).flatMap((spriteId) => {
      const { x, y, sortOffset, elevation, visible } = batch.getSpriteAt(spriteId);
      const thing = {
        x: this.view.project(new Vector3(x, y, 0).applyMatrix4(matrix)).x,
        value: this.placeOf(new Vector3(x, y + sortOffset, 0).applyMatrix4(matrix), batch).value,
        elevation: elevation * new Vector3().setFromMatrixColumn(matrix, 1).length(),
        isSprite: true,
        parts: [{ object: batch, actor: batch, unit: batch, spriteId, things: [], ...level }],
      };
      return visible ? thing : [];
    });
  }

  /** Scenes note a part's `renderOrder` in `userData`, because the 'render-order' mode overwrites the real one. */
  drawParts(parts, actor) {
    const keysOf = (part) => [
      part.userData.renderOrder ?? part.renderOrder,
      snap(worldPositionOf(part).dot(this.view.toward)),
    ];
    return sortedBy(parts, keysOf).flatMap((part) => {
      if (part.type === 'UsePoint') return this.drawUsePoint(part, actor);
      if (part !== actor && this.actors.has(part)) return this.hosts.has(part) ? [] : this.drawActor(part);
      const level = this.levelOf(part);
      const [figure, liner] = ['silhouette', 'outline']
        .map((option) => this.ownerOf(option, actor))
        .map((owner) => (owner && level.layer === this.levelOf(owner).layer ? owner : null));
      const elevation = this.elevationOf(actor);
      return [{ object: part, actor, unit: this.unitOf(actor), figure, liner, elevation, things: [], ...level }];
    });
  }

  drawActor(actor) {
    return [...this.drawParts(anatomyOf(actor).parts, actor), ...this.drawGuests(actor)];
  }

  guestsAt(place) {
    return [...this.hosts.keys()].filter((guest) => this.hosts.get(guest) === place);
  }

  drawGuests(place) {
    return sortedBy(this.guestsAt(place), (guest) => [this.valueFor(guest)]).flatMap((guest) => this.drawActor(guest));
  }

  drawUsePoint(usePoint, actor) {
    if (!this.guestsAt(usePoint).some((guest) => isShown(guest))) return this.drawGuests(usePoint);
    const overlay = walk(usePoint, sortOf).filter((node) => isDrawable(node) || sortOf(node));
    return [...this.drawGuests(usePoint), ...this.drawParts(overlay, actor)];
  }
}

/**
 * All that a sorter draws, back to front by sort value, as `{ object, actor, unit, spriteId?, layer, z }`.
 * Solids have no place in one order: `Pairs` applies their rules at each pixel.
 */
export const paintersOrder = copyingOnce((sorter, camera) => {
  // What is hidden keeps its place, since it may host something that shows.
  const parts = new Painter(sorter, camera).drawList(sorter).filter(({ object }) => isShown(object));
  return sortedBy(parts, ({ layer, z }) => [layer, z]).filter(({ object }) => object.layers.test(camera.layers));
});
