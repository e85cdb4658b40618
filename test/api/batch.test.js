import * as THREE from 'three';
import { LIMITS, SpriteBatch } from 'three-sprite-sort';
import { describe, expect, test } from 'vitest';
import { BLUE, drawTexture, RED, solidTexture } from '../scenes/index.js';
import { Game, plain, reload } from './common.js';

const map = solidTexture(16, 32, RED);
const DEFAULTS = {
  ...{ x: 0, y: 0, map: null, frame: null, anchor: [0.5, 0], flipX: false, flipY: false, color: 0xffffff, opacity: 1 },
  ...{ scaleX: 1, scaleY: 1, rotation: 0, elevation: 0, sortOffset: 0, visible: true },
  ...{ flash: 0, effectData: [0, 0, 0, 0] },
};
const CHANGED = {
  ...{ x: 3, y: -4.5, map, frame: [1, 2, 3, 4], anchor: [0.25, 1], flipX: true, flipY: true, color: 0x3366cc },
  ...{ opacity: 0, scaleX: -2, scaleY: 0, rotation: 1.5, elevation: 7, sortOffset: -8, visible: false },
  ...{ flash: 0.5, effectData: [1, 2, 3, 4] },
};
const spriteAt = (batch, id) => plain(batch.getSpriteAt(id));

test.each(Object.keys(CHANGED))("a sprite's %s can be given, changed, cloned and saved", (name) => {
  const batch = new SpriteBatch();
  const change = { [name]: CHANGED[name] };
  const ids = [batch.addSprite(), batch.addSprite(change), batch.addSprite()];
  batch.setSpriteAt(ids[2], change);
  const expected = [DEFAULTS, { ...DEFAULTS, ...change }, { ...DEFAULTS, ...change }];
  const byUuid = (sprite) => ({ ...sprite, map: sprite.map?.uuid });
  for (const each of [batch, batch.clone(), reload(batch)]) {
    expect(ids.map((id) => byUuid(spriteAt(each, id)))).toEqual(expected.map(byUuid));
  }
  expect(Object.keys(batch.toJSON().object.spriteSort.sprites.columns)).toEqual([name]);
});

test('the short setters change one thing each, and getSpriteAt gives a copy that can be set again', () => {
  const batch = new SpriteBatch({ map });
  const [id, other] = [batch.addSprite(), batch.addSprite(CHANGED)];
  batch.setPositionAt(id, 5, 6);
  batch.setFrameAt(id, [0, 0, 8, 8]);
  batch.setColorAt(id, 'blue');
  batch.setVisibleAt(id, false);
  batch.getSpriteAt(id).frame.fill(1);
  expect(spriteAt(batch, id)).toEqual({ ...DEFAULTS, x: 5, y: 6, frame: [0, 0, 8, 8], color: BLUE, visible: false });
  batch.setSpriteAt(id, batch.getSpriteAt(other));
  expect(spriteAt(batch, id)).toEqual(CHANGED);
});

test('every 8-bit colour comes back as it was given', () => {
  const batch = new SpriteBatch();
  const greys = Array.from({ length: 256 }, (_, level) => level * 0x010101);
  expect(greys.map((color) => spriteAt(batch, batch.addSprite({ color })).color)).toEqual(greys);
});

test('ids are reused, start clean, and survive clone() and a file', () => {
  const batch = new SpriteBatch();
  const ids = [1, 2, 3].map((x) => batch.addSprite({ ...CHANGED, x }));
  batch.removeSprite(ids[1]);
  for (const each of [batch.clone(), reload(batch), new SpriteBatch({ capacity: 99 }).copy(batch), batch]) {
    expect([each.count, each.getSpriteAt(ids[2]).x]).toEqual([2, 3]);
    expect(each.addSprite()).toBe(ids[1]);
    expect(spriteAt(each, ids[1])).toEqual(DEFAULTS);
  }
  batch.clearSprites();
  expect([batch.count, batch.addSprite()]).toEqual([0, 0]);
  expect(() => batch.getSpriteAt(ids[2])).toThrow(RangeError);
});

test('capacity is a hint, and growth replaces positions', () => {
  const batch = new SpriteBatch({ capacity: 100 });
  const { positions } = batch;
  for (let x = 0; x < 100; x++) batch.addSprite({ x, y: 1 });
  expect(batch.positions).toBe(positions);
  batch.addSprite({ x: 100, y: 1 });
  expect(batch.positions).not.toBe(positions);
  expect([...batch.positions.subarray(198, 202)]).toEqual([99, 1, 100, 1]);
});

describe('bad input', () => {
  test.each([
    [{ x: NaN }, 'x must be a finite number, but got NaN'],
    [{ y: 1e300 }, 'y must be'],
    [{ rotation: '1' }, 'rotation must be'],
    [{ opacity: NaN }, 'opacity must be a number from 0 to 1'],
    [{ anchor: [1] }, 'anchor must be'],
    [{ flipX: 1 }, 'flipX must be true or false'],
    [{ frame: [0, 0, 17, 32] }, 'inside the 16x32 image'],
    [{ frame: [0.5, 0, 4, 4] }, 'whole pixels'],
    [{ map: solidTexture(4, 4, RED), frame: [0, 0, 8, 8] }, 'inside the 4x4 image'],
    [{ zIndex: 1 }, 'zIndex must be set on the batch'],
  ])('is refused, and changes nothing: %#', (bad, message) => {
    const batch = new SpriteBatch({ map });
    const id = batch.addSprite();
    expect(() => batch.addSprite({ elevation: 5, ...bad })).toThrow(message);
    expect(() => batch.setSpriteAt(id, { elevation: 5, ...bad })).toThrow(message);
    expect([batch.count, spriteAt(batch, id)]).toEqual([1, DEFAULTS]);
  });

  test('is refused by every call that takes an id', () => {
    const batch = new SpriteBatch();
    const [kept, removed] = [batch.addSprite(), batch.addSprite()];
    batch.removeSprite(removed);
    const calls = { setPositionAt: [1, 1], setFrameAt: [null], setColorAt: [RED], setVisibleAt: [true] };
    for (const [call, rest] of Object.entries({ ...calls, setSpriteAt: [{}], getSpriteAt: [], removeSprite: [] })) {
      for (const id of [removed, -1, 0.5, 99, NaN, '0', undefined]) {
        expect(() => batch[call](id, ...rest), `${call}(${id})`).toThrow('id must be one from addSprite()');
      }
    }
    expect(() => batch.setPositionAt(kept, null, 1)).toThrow('must be finite');
    expect(() => batch.addSprite(5, 6)).toThrow('must be an object');
    expect(() => new SpriteBatch({ capacity: LIMITS.batchSprites + 1 })).toThrow(`0 to ${LIMITS.batchSprites}`);
    expect([batch.count, spriteAt(batch, kept)]).toEqual([1, DEFAULTS]);
  });

  test("does not include a game's own fields", () => {
    const batch = new SpriteBatch();
    expect(spriteAt(batch, batch.addSprite({ x: 1, speed: 9, constructor: 1 }))).toEqual({ ...DEFAULTS, x: 1 });
  });
});

test('a batch mixes eight textures, and has room again when one is no longer used', () => {
  const batch = new SpriteBatch();
  const maps = Array.from({ length: 10 }, () => solidTexture(1, 1, RED));
  const ids = maps.slice(0, 8).map((map) => batch.addSprite({ map }));
  expect(() => batch.addSprite({ map: maps[8] })).toThrow('at most 8');
  batch.setSpriteAt(ids[0], { map: maps[8] });
  batch.removeSprite(ids[1]);
  batch.addSprite({ map: maps[9] });
  expect(ids.map((id) => maps.indexOf(batch.getSpriteAt(id).map))).toEqual([8, 9, 2, 3, 4, 5, 6, 7]);
});

describe('among actors', () => {
  function createScene() {
    const game = new Game();
    const batch = game.batch({ map });
    const { actor } = game.person('a', 50, 60);
    return { game, batch, id: batch.addSprite({ x: 50, y: -55 }), top: () => game.pickAt(50, 40)?.spriteId ?? actor };
  }

  test('a sprite sorts by y + sortOffset, and elevation lifts only its picture', () => {
    const { game, batch, id, top } = createScene();
    expect(top()).not.toBe(id);
    batch.setSpriteAt(id, { sortOffset: -6 });
    expect(game.pickAt(50, 40)).toEqual({ actor: batch, object: batch, spriteId: id });
    batch.setSpriteAt(id, { y: -90, elevation: 40, sortOffset: 0 });
    expect([top(), game.pickAt(50, 80)]).toEqual([id, null]);
  });

  test("the batch's layer, z, map and visibility are live", () => {
    const { game, batch, id, top } = createScene();
    const { actor } = game.pickAt(50, 40);
    for (const [name, value, shows] of [
      ['zIndex', 1, id],
      ['sortLayer', -1, actor],
      ['sortLayer', 1, id],
      ['pixelsPerUnit', 4, actor],
      ['map', solidTexture(64, 128, RED), id],
      ['visible', false, actor],
    ]) {
      batch[name] = value;
      expect(top(), name).toBe(shows);
    }
  });

  test('positions move in bulk', () => {
    const { game, batch, id, top } = createScene();
    game.update();
    batch.positions[id * 2 + 1] = -65;
    batch.positionsNeedUpdate = true;
    expect([top(), batch.positionsNeedUpdate]).toEqual([id, false]);
  });

  test('a NaN among the positions hides that sprite alone, in a clone and a file too', () => {
    const { game, batch, id } = createScene();
    const lost = [batch.addSprite(), batch.addSprite()];
    batch.positions.set([NaN, 0, 0, Infinity], lost[0] * 2);
    batch.positionsNeedUpdate = true;
    for (const each of [batch, batch.clone(), reload(batch)]) {
      game.sorter.clear();
      game.add(each, 8, 40);
      expect([each.count, game.pickAt(58, 80).spriteId, game.pickAt(8, 30)]).toEqual([3, id, null]);
    }
  });

  test('a texture with an offset is picked where it shows, with no warning', () => {
    const { game, batch } = createScene();
    batch.map = drawTexture(16, 32, (x, y) => (x < 8 && y < 16 ? RED : null));
    batch.map.wrapS = batch.map.wrapT = THREE.RepeatWrapping;
    batch.zIndex = 1;
    const corners = () => [30, 50].flatMap((y) => [45, 55].map((x) => game.pickAt(x, y).object === batch));
    expect(corners()).toEqual([true, false, false, false]);
    batch.map.offset.set(0.5, 0.5);
    expect(corners()).toEqual([false, false, false, true]);
    expect(game.sorter.validate()).toEqual([]);
  });
});
