import { grown } from '../data/growth.js';
import { ownOptions } from '../objects/options.js';
import type { SortGroup } from '../objects/SortGroup.js';
import type { SpriteSort } from '../objects/SpriteSort.js';
import { Actor, Inner, type Item } from './Actor.js';
import { Batch } from './Batch.js';
import type { Context, Settings } from './Context.js';
import type { Node } from './Node.js';
import { Part } from './Part.js';

const COLLIDER = /collider|collision|hitbox/i;

const isBlock = ({ object }: Node): boolean =>
  !!(object.isSpriteBatch || (object.isSortGroup && (object as SortGroup).order !== 'merged'));

function sortOf(node: Node): SpriteSort | null {
  const { object } = node;
  if (object.isSortGroup || object.isSpriteBatch || object.isSpriteSorter) return null;
  return (node.children.find((child) => child.object.isSpriteSort)?.object as SpriteSort) ?? null;
}

/** The first node of an actor that passes a test, not counting what belongs to actors and blocks inside it. */
function findIn(node: Node, test: (node: Node) => unknown): Node | null {
  if (test(node)) return node;
  for (const child of node.children) {
    const found = isBlock(child) || sortOf(child) ? null : findIn(child, test);
    if (found) return found;
  }
  return null;
}

/** Decides what each changed node is: a folder, a block or an actor, and which parts an actor has. */
export class Classifier {
  /** Redo every node, changed or not. */
  private everything = false;

  constructor(private readonly context: Context) {}

  run(root: Node, everything: boolean): void {
    this.everything = everything;
    this.mark(root);
    this.folder(root, null);
  }

  private mark(node: Node): void {
    const { object, children } = node;
    let marked = !!(object.isSpriteSort || object.isSortGroup || object.isSpriteBatch || object.isSpriteSorter);
    for (let i = 0; i < children.length; i++) {
      const child = children[i];
      if (child.reshaped) this.mark(child);
      marked ||= child.marked;
    }
    node.marked = marked;
  }

  /** `outer` is the actor that the folder lies in, if any. */
  private folder(node: Node, outer: Actor | null): void {
    // An actor above is rebuilt as a whole, so that those inside it always know it.
    const redoesAll = this.everything || outer !== null || node.enclosed || node.owner !== null;
    node.enclosed = outer !== null;
    node.reshaped = false;
    node.owner = null;
    node.actor?.release();
    node.part?.release();
    if (node.object.isSpriteBatch) node.batch ??= new Batch(node, this.context);
    this.checkDepth(node);
    const { children } = node;
    const slots = grown(node.childSlots ?? new Int32Array(0), children.length);
    node.childSlots = slots;
    for (let i = 0; i < children.length; i++) {
      const child = children[i];
      slots[i] = child.slot;
      if (!child.reshaped && !redoesAll) continue;
      const sort = sortOf(child);
      if (!sort && child.marked && !child.drawable) this.folder(child, outer);
      else this.actor(child, sort, outer);
    }
  }

  private actor(node: Node, sort: SpriteSort | null, outer: Actor | null): Actor {
    const { context } = this;
    const actor = node.actor ?? new Actor(node, context);
    actor.invalidate();
    const own = sort?._values ?? {};
    const given = (name: string): Node | null => {
      const named = node.mirror.find(own[name] as never);
      return named && findIn(node, (other) => other === named);
    };
    const old = actor.parts;
    node.actor = actor;
    if (sort !== actor.sort) actor.forgetOrigin();
    actor.sort = sort;
    actor.outer = outer;
    this.configure(actor);
    actor.rootNode =
      given('visualRoot') ??
      findIn(node, ({ object }) => object.isVisualRoot) ??
      findIn(node, (other) => other !== node && other.object.name === 'VisualRoot');
    actor.targetNode = given('targetPrimitive');
    const originNode = node.mirror.find(own.sortOrigin as never) ?? findIn(node, ({ object }) => object.isSortOrigin);
    if (originNode !== actor.originNode) actor.forgetOrigin();
    actor.originNode = originNode;

    actor.parts = [];
    actor.items = [];
    actor.loose = [];
    actor.hasInner = actor.hasNested = false;
    this.gather(actor, node, actor.items, !actor.rootNode, null);

    // Bounds outlast changes to the parts, but not the loss of them all.
    if (old.length > 0 && !old.some((part) => part.node.part === part)) {
      actor.forgetBounds();
    }
    const { settings, rootNode } = actor;
    const isOwnRoot = !rootNode || rootNode.lazy || rootNode.drawable;
    actor.simple =
      isOwnRoot &&
      !(actor.hasInner || actor.translucent) &&
      !(settings.footprint || settings.silhouette || settings.debugDraw);
    actor.epoch = -1;
    if (sort && settings.enabled && actor.items.length === 0) context.complain('missing-visual-root', node);
    if (settings.originMode === 'explicit' && !originNode && actor.items.length)
      context.complain('missing-origin', node);
    return actor;
  }

  private configure(actor: Actor): void {
    const { context } = this;
    const { sort, node } = actor;
    const own = sort ? ownOptions(sort as never) : [];
    const settings: Settings = own.length ? { ...context.defaults, ...Object.fromEntries(own) } : context.defaults;
    if (settings.originMode !== actor.settings.originMode) actor.forgetOrigin();
    actor.settings = settings;
    actor.translucent = settings.sortingMode === 'render-order';
    if (sort?._values.host && settings.enabled) context.guests.add(actor);
    else context.guests.delete(actor);
    actor.host = null;
    const readsLate =
      settings.updateMode !== 'when-moved' || settings.movementThreshold || settings.whenMovedTickInterval;
    if (readsLate && !actor.onAdded) {
      actor.onAdded = () => actor.forgetOrigin();
      node.object.addEventListener('added', actor.onAdded);
    }
  }

  /** `visual` says that the node is under the visual root, and `groups` lists what passes a layer and z down to it. */
  private gather(actor: Actor, node: Node, items: Item[], visual: boolean, groups: Node[] | null): void {
    const { context } = this;
    const { object } = node;
    const add = <T extends Item>(item: T): T => {
      item.treeOrder = items.length;
      item.groups = groups;
      items.push(item);
      if (item instanceof Inner) actor.hasInner = true;
      return item;
    };
    if (node !== actor.node) {
      const sort = sortOf(node);
      if (sort || isBlock(node)) {
        if (sort) this.actor(node, sort, actor);
        else this.folder(node, actor);
        add(new Inner(node));
        actor.hasNested = true;
        return;
      }
      node.actor?.release();
    }

    node.reshaped = false;
    node.owner = actor;
    this.checkDepth(node);
    if (node === actor.rootNode) visual = true;
    else if (visual && node !== actor.node) {
      const isCollider = object.userData.collider || COLLIDER.test(object.name);
      if (isCollider && (actor.rootNode || node.drawable)) context.complain('collider-under-visual-root', node);
      if (node === actor.originNode && actor.rootNode) context.complain('origin-under-visual-root', node);
    }

    if (node.drawable && visual && actor.settings.enabled) {
      node.part ??= new Part(node, actor, context);
      const part = add(node.part);
      part.actor = actor;
      part.overlays = items !== actor.items;
      actor.parts.push(part);
      const ranked = actor.translucent && (!actor.targetNode || actor.targetNode === node);
      if (part.ranked && !ranked) node.setRenderOrder();
      part.ranked = ranked;
    } else {
      node.part?.release();
      if (node.drawable || object.isLight) actor.loose.push(node);
    }

    const isSeat = object.isUsePoint && actor.settings.enabled;
    const into = isSeat ? add(new Inner(node)).overlay : items;
    const passesDown = object.isSortGroup || (object.isSpriteMesh && node !== actor.node && node.children.length > 0);
    const below = passesDown ? [...(groups ?? []), node] : groups;
    for (const child of node.children) this.gather(actor, child, into, visual || !!isSeat, below);
    if (object.isSortGroup) actor.hasInner = actor.hasNested = true;
  }

  private checkDepth(node: Node): void {
    if (node.childCount > node.children.length) this.context.complain('too-deep', node);
  }
}
