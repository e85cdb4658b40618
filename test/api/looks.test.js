import * as THREE from 'three';
import * as lib from 'three-sprite-sort';
import * as gpu from 'three-sprite-sort/webgpu';
import { describe, expect, test, vi } from 'vitest';
import { paint } from '../reference/index.js';
import {
  BLUE,
  createEffect,
  drawTexture,
  figure,
  GREEN,
  packSheet,
  RED,
  randomScene,
  solidTexture,
} from '../scenes/index.js';
import { Game, plain, reload, warnings } from './common.js';

describe('a packed frame', () => {
  const pictures = [0, 1, 2, 3].map((index) => (x, y) => figure(12, 20, RED)(x - 2 * index, y - 3 * index));
  const { map, frames } = packSheet(24, 32, pictures);
  const picksOf = (game) =>
    Array.from({ length: 40 * 44 }, (_, i) => +!!game.pickAt(44 + (i % 40), 40 + Math.floor(i / 40))).join('');

  test.each(['auto', 'visual-bounds', 'opaque-bounds'])(
    'sorts and is picked as the untrimmed one in %s',
    (originMode) => {
      for (const [index, frame] of frames.entries()) {
        for (const flips of [{}, { flipX: true }, { flipY: true }]) {
          const [expected, actual] = [{ map: drawTexture(24, 32, pictures[index]) }, { map, frame }].map((look) => {
            const game = new Game();
            const person = game.person(
              'walker',
              64,
              64,
              { originMode },
              game.sprite({ ...look, ...flips, anchor: [0.25, 0.5] }),
            );
            return [game.sortValue(person), picksOf(game)];
          });
          expect(actual).toEqual(expected);
        }
      }
    },
  );

  test('takes its anchor from its pivot, unless one is set, in a clone and a file too', () => {
    const frame = { ...frames[1], pivot: { x: 0.25, y: 0.25 } };
    const picksWith = (look, isBatch, copy) => {
      const game = new Game();
      const object = isBatch ? new lib.SpriteBatch({ map }) : new lib.SpriteMesh({ map, ...look });
      if (isBatch) object.addSprite(look);
      game.add(copy(object), 64, 64);
      return picksOf(game);
    };
    const expected = [
      [0.25, 0.75],
      [0.5, 0],
    ].map((anchor) => picksWith({ frame: frames[1], anchor }, false, (same) => same));
    for (const isBatch of [false, true]) {
      for (const copy of [(same) => same, (object) => object.clone(), reload]) {
        expect([{ frame }, { frame, anchor: [0.5, 0] }].map((look) => picksWith(look, isBatch, copy))).toEqual(
          expected,
        );
      }
    }
  });

  test("needs only `frame`, and leaves out Aseprite's inner padding and other keys", () => {
    const recordOf = (frame) => new lib.SpriteMesh({ frame }).frame;
    expect(recordOf({ frame: { x: 1, y: 2, w: 3, h: 4 } })).toMatchObject({
      rotated: false,
      sourceSize: { w: 3, h: 4 },
    });
    const padded = {
      ...{ filename: 'walk 0.aseprite', duration: 100, rotated: false, trimmed: true, sourceSize: { w: 16, h: 16 } },
      ...{ frame: { x: 0, y: 0, w: 12, h: 14 }, spriteSourceSize: { x: 4, y: 3, w: 8, h: 10 } },
    };
    expect(recordOf(padded).frame).toEqual({ x: 2, y: 2, w: 8, h: 10 });
  });

  test('is read again when its record has been edited, and gives way to a plain frame', () => {
    const record = { frame: { x: 0, y: 0, w: 3, h: 4 } };
    const [sprite, batch] = [new lib.SpriteMesh({ frame: record }), new lib.SpriteBatch()];
    batch.addSprite({ frame: { ...record, pivot: { x: 0, y: 0 } } });
    record.frame.w = 5;
    sprite.frame = record;
    expect(sprite.frame.frame.w).toBe(5);
    sprite.frame = [0, 0, 5, 4];
    batch.setFrameAt(0, [0, 0, 5, 4]);
    expect([plain(sprite.frame), batch.getSpriteAt(0)]).toMatchObject([
      [0, 0, 5, 4],
      { frame: [0, 0, 5, 4], anchor: [0.5, 0] },
    ]);
  });

  test.each([
    [{ x: 0, y: 0, w: 4, h: 4 }, /frame must be .*a packer's record/],
    [{ frame: { x: 0, y: 0, w: '4', h: 4 } }, /frame must be .*a packer's record/],
    [{ frame: { x: 0, y: 0, w: 4, h: 4 }, sourceSize: { w: 0, h: 4 } }, /frame must be .*a packer's record/],
    [{ frame: { x: 0, y: 0, w: 8, h: 4 }, rotated: true }, /inside the 8x4 image/],
  ])('%j is refused', (frame, message) => {
    const map = solidTexture(8, 4, RED);
    expect(() => new lib.SpriteMesh({ map, frame })).toThrow(message);
    expect(() => new lib.SpriteBatch({ map }).addSprite({ frame })).toThrow(message);
  });
});

describe('a SpriteEffect', () => {
  test('is shared by clones, and comes back from a file once, with its uniforms', () => {
    const uniforms = { time: { value: 2 }, palette: { value: solidTexture(2, 1, RED) } };
    const effect = new lib.SpriteEffect({ name: 'sway', uniforms, vertex: 'code', padding: 3 });
    const group = new THREE.Group().add(new lib.SpriteMesh({ effect }), new lib.SpriteBatch({ effect }));
    expect(group.clone().children.map((child) => child.effect)).toEqual([effect, effect]);
    const [first, second] = reload(group).children.map((child) => child.effect);
    expect(first).toBe(second);
    expect(first).toMatchObject({ name: 'sway', vertex: 'code', fragment: null, padding: 3 });
    expect([first.uniforms.time.value, first.uniforms.palette.value.image.width]).toEqual([2, 2]);
  });

  test('in TSL is found again by its name, and one that is missing is named and kept', () => {
    const error = vi.spyOn(console, 'error').mockImplementation(() => {});
    const effect = createEffect(gpu, 'lean');
    const text = JSON.stringify(new gpu.SpriteMesh({ effect }));
    const load = (text) => new gpu.SpriteSortLoader().parse(JSON.parse(text));
    expect(load(text).effect).toBe(effect);
    expect(JSON.stringify(load(text.replace('"lean"', '"gone"')))).toContain('"gone"');
    expect(error.mock.calls).toEqual([
      [expect.stringMatching(/"gone" is left out.*Make a SpriteEffect of the same name/)],
    ]);
    error.mockRestore();
  });

  test.each([
    [lib, { vertex: () => {} }, /"wind": vertex must be GLSL.*three-sprite-sort\/webgpu/],
    [gpu, { fragment: 'code' }, /"wind": fragment must be a TSL function/],
    [lib, { padding: -1 }, /padding must be a finite number, 0 or more, but got -1/],
    [lib, { uniforms: { time: 0 } }, /uniforms must be an object such as/],
    [lib, { vertexShader: '' }, /must be one of name, uniforms, vertex, fragment, padding, but got 'vertexShader'/],
  ])('refuses bad options (%#)', ({ SpriteEffect }, options, message) => {
    expect(() => new SpriteEffect({ name: 'wind', ...options })).toThrow(message);
  });
});

describe('a look that cannot show says why', () => {
  const expectWarning = (pattern) => expect(warnings).toEqual([expect.stringMatching(`ignored-option.*${pattern}`)]);

  test('an effect on a sprite that three.js draws', () => {
    const game = new Game();
    game.add(game.sprite({ effect: createEffect(lib, 'lean') }), 0, 0).onBeforeRender = () => {};
    game.update();
    expectWarning('effect, since three.js draws it');
  });

  test.each([() => new lib.SpriteMesh({ flash: 1 }), () => new lib.VisualRoot({ opacity: 0.5 })])(
    'outside a sorter (%#)',
    (create) => {
      new THREE.Scene().add(create()).updateMatrixWorld();
      expectWarning('Add it below a SpriteSorter');
    },
  );
});

describe('getOccluders', () => {
  const namesOver = (game, { actor }) => {
    game.update();
    return game.sorter.getOccluders(actor).map(({ name }) => name);
  };

  test('lists what covers a pixel, front first, and not what is behind, clear there, or only light', () => {
    const game = new Game();
    const player = game.person('player', 64, 64);
    player.root.add(game.block(60, 4, BLUE, { sortLayer: -1 }));
    game.person('behind', 64, 60);
    game.person('roof', 64, 100, {}, game.block(64, 64, GREEN));
    game.person('bush', 70, 70);
    game.person('over the shadow', 90, 70);
    game.person(
      'arch',
      64,
      80,
      {},
      game.sprite({ map: drawTexture(48, 64, (x) => (Math.abs(x - 23.5) > 8 ? GREEN : null)) }),
    );
    game.person('glow', 64, 70, {}, game.block(32, 32, RED, { blending: THREE.AdditiveBlending }));
    expect(namesOver(game, player)).toEqual(['roof', 'bush']);
  });

  test('keeps listing what has faded out, and follows a move', () => {
    const game = new Game();
    const player = game.person('player', 64, 64);
    const tree = game.person('tree', 64, 70);
    tree.root.opacity = tree.mesh.opacity = 0;
    expect(namesOver(game, player)).toEqual(['tree']);
    game.place(player.actor, 80, 64);
    expect(namesOver(game, player)).toEqual([]);
  });

  test.each([false, true])('finds models and batch sprites, in perspective: %s', (isPerspective) => {
    const game = new Game({ distance: 64 });
    if (isPerspective) game.camera = game.place(new THREE.PerspectiveCamera(90), 64, 64, 64);
    const player = game.person('player', 64, 64);
    const ball = () => new THREE.Mesh(new THREE.SphereGeometry(8));
    game.person('ball', 64, 66, {}, ball());
    game.person('far ball', 100, 66, {}, ball());
    Object.assign(game.batch({ map: solidTexture(8, 32, GREEN) }), { name: 'reeds' }).addSprite({ x: 60, y: -90 });
    expect(namesOver(game, player)).toEqual(['reeds', 'ball']);
  });

  test('has nothing before a sort or for a stranger, and refuses what is no object', () => {
    const game = new Game();
    const { actor } = game.person('player', 64, 64);
    expect([actor, new THREE.Group()].map((each) => game.sorter.getOccluders(each))).toEqual([[], []]);
    expect(() => game.sorter.getOccluders('player')).toThrow(/actor must be an Object3D, but got 'player'/);
  });

  test.each([1, 2, 3, 4])('has every actor that the reference shows over one of random scene %d', (seed) => {
    const world = randomScene(lib, seed, ['parts', 'userMeshes', 'soft', 'flips', 'packed', 'batches'], {
      count: 14,
      width: 64,
      height: 64,
    });
    const all = [...world.actors, ...world.batches];
    const pixelsOf = (actor) => {
      for (const each of all) each.visible = each === actor;
      return paint(world).topmost;
    };
    const pixels = new Map(all.map((actor) => [actor, pixelsOf(actor)]));
    const isOver = (other, actor) => {
      for (const each of all) each.visible = each === actor || each === other;
      return paint(world).topmost.some((part, pixel) => part?.actor === other && pixels.get(actor)[pixel]);
    };
    const asked = world.actors.slice(0, 3);
    const expected = asked.map((actor) =>
      all
        .filter((other) => other !== actor && isOver(other, actor))
        .map(({ name }) => name)
        .sort(),
    );
    for (const each of all) each.visible = true;
    world.sorter.update(world.camera);
    expect(
      asked.map((actor) =>
        world.sorter
          .getOccluders(actor)
          .map(({ name }) => name)
          .sort(),
      ),
    ).toEqual(expected);
  });
});
