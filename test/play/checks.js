// What must hold after every step. Each check throws a plain Error, so that they run in Node and in a page.
import { Box2, Vector3 } from 'three';
import { drawnPositionOf, isBackToFront } from '../drawn.js';
import { paintersOrder, worldMatrixOf } from '../reference/index.js';
import { pairsOf } from '../reference/Pairs.js';
import { quadOf } from '../reference/quads.js';
import { rasterize } from '../reference/raster.js';
import { viewOf } from '../reference/space.js';
import { nodesIn } from './Game.js';

const SCREEN = new Box2().setFromPoints([new Vector3(-1, -1), new Vector3(1, 1)]);

const labelOf = (part) =>
  part ? `"${part.object.name}"${part.spriteId === undefined ? '' : ` sprite ${part.spriteId}`}` : 'nothing';

function demand(isTrue, describe) {
  if (!isTrue) throw new Error(describe());
}

/** No object ever shows an offset. */
function checkWorldMatrices(nodes) {
  for (const node of nodes) {
    const isSame = worldMatrixOf(node).elements.every(
      (value, i) => Math.abs(value - node.matrixWorld.elements[i]) < 1e-9,
    );
    demand(isSame, () => `The world matrix of "${node.name || node.type}" is wrong.`);
  }
}

/** Of two parts that overlap, the later one is nearer. Once depth has run out they may be level. */
function checkDepths({ sorter }, parts, view) {
  const margin = !isBackToFront(sorter) && sorter.depthScale === 'auto' ? 1e-12 : -1e-12;
  const placed = parts.map(({ live, quad }) => {
    const corners = [view.project(quad.corner(0, 0)), view.project(quad.corner(1, 1))];
    const box = new Box2().setFromPoints(corners).intersect(SCREEN).expandByScalar(-1e-6);
    return { live, box, depth: drawnPositionOf(live.object).dot(view.toward) };
  });
  placed.forEach((front, index) => {
    for (const back of placed.slice(0, index)) {
      const isRight = front.depth - back.depth > margin || back.box.clone().intersect(front.box).isEmpty();
      demand(
        isRight,
        () => `${labelOf(front.live)} at ${front.depth} is not over ${labelOf(back.live)} at ${back.depth}.`,
      );
    }
  });
}

function checkExplanations({ sorter }, parts) {
  for (let index = 1; index < parts.length; index++) {
    const [back, front] = [parts[index - 1].live, parts[index].live];
    const sentence = sorter.explain(back, front);
    const start = `${labelOf(front)} is in front of ${labelOf(back)}`;
    demand(sentence.startsWith(start), () => `Expected ${start}, but: ${sentence}`);
  }
}

function checkPicks(game, topmostAt, column) {
  for (let row = game.random.int(0, 7); row < game.height; row += 8) {
    const { live, unsure } = topmostAt(row) ?? {};
    const [expected, actual] = [live, game.sorter.pick(game.ndcAt(column, row), game.camera)].map(labelOf);
    demand(unsure || expected === actual, () => `(${column}, ${row}) shows ${expected} but picks ${actual}.`);
  }
}

function checkSequence(game, all, view) {
  // What is drawn with a footprint may be cut where another crosses it, and then has no one place in the order.
  const parts = all.filter(({ part }) => !(part.things.at(-1).line?.length > 1));
  const ofActors = parts.filter(({ live }) => live.spriteId === undefined);
  checkDepths(game, ofActors, view);
  checkExplanations(game, parts);
}

/** Compares the sort that has just been made with the reference's order, and its picks in one random column. */
export function checkOrder(game) {
  const { sorter } = game.twin();
  const [nodes, twins] = [nodesIn(game.sorter), nodesIn(sorter)];
  const view = viewOf(game.camera);
  const column = game.random.int(8, game.width - 8);
  const drawn = paintersOrder(sorter, game.camera).map((part) => {
    const quad = quadOf(part, view);
    const live = { object: nodes[twins.indexOf(part.object)], spriteId: part.spriteId };
    return { part, quad, live, raster: rasterize(quad, view, game.width, game.height) };
  });
  const pairs = pairsOf(
    drawn.map(({ part }) => part),
    view,
    game.width,
    game.height,
  );
  const stacks = Array.from({ length: game.height }, () => []);
  for (const each of drawn.filter(({ raster }) => column >= raster.left && column < raster.right)) {
    for (const { row, unsure } of each.raster.fragmentsIn(column)) stacks[row].push({ ...each, unsure });
  }
  for (const stack of stacks) pairs?.sort(stack, column);
  try {
    checkWorldMatrices(nodes);
    // Among solids only what overlaps has an order.
    const sequences = pairs ? stacks.filter((_, row) => row % 4 === 0) : [drawn];
    for (const parts of sequences) checkSequence(game, pairs ? parts.filter(({ unsure }) => !unsure) : parts, view);
    checkPicks(game, (row) => stacks[row].at(-1), column);
  } catch (error) {
    error.message += `\nSeed ${game.seed}, after:\n${game.log.slice(-8).join('\n')}`;
    throw error;
  }
}
