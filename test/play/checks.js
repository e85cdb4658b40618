// What must hold after every step. Each check throws a plain Error, so that they run in Node and in a page.
import { Box2, Vector3 } from 'three';
import { drawnPositionOf } from '../drawn.js';
import { paintersOrder, worldMatrixOf } from '../reference/index.js';
import { quadOf } from '../reference/quads.js';
import { rasterize } from '../reference/raster.js';
import { viewOf } from '../reference/space.js';
import { isInside, sortOf } from '../reference/tree.js';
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

/** Of two parts that overlap, the later one is nearer. With depth for no more than one step they may be level. */
function checkDepths({ sorter }, parts, view) {
  const margin = sorter.stats.steps > 1 && sorter.depthScale === 'auto' ? 1e-12 : -1e-12;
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

function checkPicks(game, parts, view, column) {
  const { width, height, random } = game;
  const topmost = [];
  for (const { live, quad } of parts) {
    const raster = rasterize(quad, view, width, height);
    if (column < raster.left || column >= raster.right) continue;
    for (const { row, unsure } of raster.fragmentsIn(column)) topmost[row] = { live, unsure };
  }
  for (let row = random.int(0, 7); row < height; row += 8) {
    const [expected, actual] = [topmost[row]?.live, game.sorter.pick(game.ndcAt(column, row), game.camera)].map(
      labelOf,
    );
    demand(
      topmost[row]?.unsure || expected === actual,
      () => `(${column}, ${row}) shows ${expected} but picks ${actual}.`,
    );
  }
}

/** Compares the sort that has just been made with the reference's order in one random column of the screen. */
export function checkOrder(game) {
  const { sorter } = game.twin();
  const [nodes, twins] = [nodesIn(game.sorter), nodesIn(sorter)];
  const view = viewOf(game.camera);
  const column = game.random.int(8, game.width - 8);
  const parts = paintersOrder(sorter, game.camera, game.ndcAt(column, 0).x).map((part) => ({
    live: { object: nodes[twins.indexOf(part.object)], spriteId: part.spriteId },
    quad: quadOf(part, view),
    // What is drawn with a wall has no one place in the order.
    isWhole: !twins.some((wall) => sortOf(wall)?.footprint && isInside(part.unit, wall)),
  }));
  const whole = parts.filter(({ isWhole }) => isWhole);
  try {
    checkWorldMatrices(nodes);
    checkDepths(
      game,
      whole.filter(({ live }) => live.spriteId === undefined),
      view,
    );
    checkExplanations(game, whole);
    checkPicks(game, parts, view, column);
  } catch (error) {
    error.message += `\nSeed ${game.seed}, after:\n${game.log.slice(-8).join('\n')}`;
    throw error;
  }
}
