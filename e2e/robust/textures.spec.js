// Textures as users have them. Each is compared with the same texture on a plain three.js mesh.
import { expect, test } from '../harness/index.js';
import { pngUrl } from '../harness/png.js';

test('an image, a bitmap, a canvas and data, with flipY and premultiplyAlpha either way', async ({ stage }) => {
  await stage.run(async ({ THREE, figureCanvas, readPicture, createGallery }) => {
    const gallery = createGallery();
    for (const soft of [false, true]) {
      const canvas = figureCanvas({ soft });
      const { data, width, height } = readPicture(canvas);
      const sources = {
        image: () => new THREE.TextureLoader().loadAsync(canvas.toDataURL()),
        bitmap: async () => new THREE.Texture(await createImageBitmap(canvas, { premultiplyAlpha: 'none' })),
        canvas: () => new THREE.CanvasTexture(canvas),
        data: () => new THREE.DataTexture(new Uint8Array(data), width, height),
      };
      for (const [name, create] of Object.entries(sources)) {
        for (const flipY of [false, true]) {
          const { SRGBColorSpace: colorSpace, NearestFilter: filter } = THREE;
          const settings = { flipY, colorSpace, magFilter: filter, minFilter: filter, needsUpdate: true };
          // A plain mesh would multiply premultiplied colours by their alpha once more.
          const straight = Object.assign(await create(), settings);
          gallery.setMap(Object.assign(await create(), settings, { premultiplyAlpha: soft && flipY }), straight);
          gallery.check(`${name}, flipY ${flipY}, soft ${soft}`);
        }
      }
    }
  });
  expect(stage.warnings).toEqual([]);
});

test('pick and rays find the pixels that a bitmap shows, with flipY either way', async ({ stage }) => {
  const misses = await stage.run(async ({ THREE, figureCanvas, createWorld, draw, colorAt }) => {
    const misses = [];
    for (const flipY of [false, true]) {
      const map = new THREE.Texture(await createImageBitmap(figureCanvas()));
      Object.assign(map, { flipY, magFilter: THREE.NearestFilter, minFilter: THREE.NearestFilter, needsUpdate: true });
      const world = createWorld();
      const sprite = world.add(world.sprite({ map, anchor: [0, 1] }), 0, 0);
      const picture = draw(world);
      const raycaster = new THREE.Raycaster();
      for (let y = 0; y < 24; y++) {
        const shows = colorAt(picture, 1, y) !== world.background;
        raycaster.setFromCamera(world.ndcAt(1, y), world.camera);
        const found = [world.sorter.pick(world.ndcAt(1, y), world.camera), raycaster.intersectObject(sprite)[0]];
        if (found.some((hit) => Boolean(hit) !== shows)) misses.push({ flipY, y });
      }
    }
    return misses;
  });
  expect(misses).toEqual([]);
});

test('indexed, grey and 16-bit PNGs, a JPEG, an SVG and odd sizes', async ({ stage }) => {
  const alphaAt = (x, y) => (x + y < 5 ? 0 : x > 11 ? 128 : 255);
  const png = (options) => pngUrl({ width: 16, height: 24, ...options });
  const urls = {
    indexed: png({
      colorType: 3,
      chunks: { PLTE: [0, 0, 0, 255, 0, 0, 0, 255, 0], tRNS: [0] },
      bytesAt: (x, y) => (x + y < 5 ? 0 : 1 + (x > y)),
    }),
    grey: png({ colorType: 0, bytesAt: (x, y) => x * 5 + y * 7 }),
    'grey with alpha': png({ colorType: 4, bytesAt: (x, y) => [y * 10, alphaAt(x, y)] }),
    '16-bit': png({ colorType: 6, depth: 16, bytesAt: (x, y) => [x * 9, 7, y * 9, 7, 200, 7, alphaAt(x, y), 99] }),
    SVG: `data:image/svg+xml,<svg xmlns="http://www.w3.org/2000/svg" width="16" height="24"><circle cx="7" cy="11" r="7" fill="red"/></svg>`,
  };
  await stage.run(async ({ THREE, figureCanvas, createGallery }, urls) => {
    const gallery = createGallery();
    urls.JPEG = figureCanvas().toDataURL('image/jpeg');
    for (const size of [
      [13, 21],
      [29, 11],
    ])
      urls[size] = figureCanvas({ size }).toDataURL();
    urls['one pixel'] = figureCanvas({ size: [1, 1] }).toDataURL('image/jpeg');
    for (const [name, url] of Object.entries(urls)) {
      const map = await new THREE.TextureLoader().loadAsync(url);
      map.magFilter = map.minFilter = THREE.NearestFilter;
      gallery.setMap(map);
      gallery.check(name, [map.image.naturalWidth, map.image.naturalHeight]);
    }
  }, urls);
  expect(stage.warnings).toEqual([]);
});

test('filters, mipmaps, anisotropy and wrapping', async ({ stage }) => {
  await stage.run(({ THREE, figureCanvas, createGallery }) => {
    const gallery = createGallery();
    const { NearestFilter, LinearFilter, RepeatWrapping } = THREE;
    const settings = {
      defaults: {},
      'nearest when magnified': { magFilter: NearestFilter },
      'no mipmaps': { minFilter: LinearFilter, generateMipmaps: false },
      'nearest when shrunk': { minFilter: NearestFilter },
      anisotropy: { anisotropy: 8 },
      repeating: { wrapS: RepeatWrapping, wrapT: RepeatWrapping },
    };
    for (const [name, options] of Object.entries(settings)) {
      gallery.setMap(Object.assign(new THREE.CanvasTexture(figureCanvas()), options));
      gallery.check(name);
    }
  });
});

test('data in one channel, in half floats and in floats', async ({ stage }) => {
  await stage.run(async ({ THREE, figureCanvas, readPicture, createGallery, useRenderer }) => {
    const { data, width, height } = readPicture(figureCanvas({ soft: true }));
    const floats = Float32Array.from(data, (byte) => byte / 255);
    const kinds = {
      red: [Uint8Array.from({ length: width * height }, (_, i) => data[4 * i + 1]), THREE.RedFormat],
      half: [Uint16Array.from(floats, THREE.DataUtils.toHalfFloat), THREE.RGBAFormat, THREE.HalfFloatType],
      float: [floats, THREE.RGBAFormat, THREE.FloatType],
    };
    for (const [name, [array, ...format]] of Object.entries(kinds)) {
      // WebGPURenderer would give the plain mesh a shader that it built for another format.
      await useRenderer();
      const map = Object.assign(new THREE.DataTexture(array, width, height, ...format), { needsUpdate: true });
      createGallery(map).check(name);
    }
  });
});

test('an offset, a repeat and a rotation, which may change in any frame', async ({ stage }) => {
  await stage.run(({ THREE, figureCanvas, createGallery }) => {
    for (const minFilter of [THREE.NearestFilter, THREE.LinearMipmapLinearFilter]) {
      const map = Object.assign(new THREE.CanvasTexture(figureCanvas()), { minFilter, magFilter: THREE.NearestFilter });
      map.wrapS = map.wrapT = THREE.RepeatWrapping;
      const gallery = createGallery(map);
      const changes = {
        none: () => {},
        offset: () => map.offset.set(0.125, 0.125),
        scrolled: () => map.offset.set(0.25, 0),
        repeat: () => map.repeat.set(5, 5),
        rotation: () => Object.assign(map, { rotation: Math.PI }).repeat.set(1, 1),
        'none again': () => Object.assign(map, { rotation: 0 }).offset.set(0, 0),
      };
      for (const [name, change] of Object.entries(changes)) {
        change();
        gallery.check(`${name} with filter ${minFilter}`);
      }
    }
  });
  expect(stage.warnings).toEqual([]);
});

test('a texture that is loading, arrives, is swapped, redrawn, resized, disposed of or fails', async ({ stage }) => {
  await stage.run(async ({ THREE, scenes, figureCanvas, createGallery }) => {
    const crisp = (map) => Object.assign(map, { magFilter: THREE.NearestFilter, minFilter: THREE.NearestFilter });
    const gallery = createGallery();
    const load = (url) =>
      new Promise((resolve) => {
        gallery.setMap(crisp(new THREE.TextureLoader().load(url, resolve, undefined, resolve)));
        gallery.check('loading', [0, 0]);
      });
    await load(figureCanvas().toDataURL());
    gallery.check('arrived');

    const canvas = figureCanvas({ color: scenes.RED });
    const map = crisp(new THREE.CanvasTexture(canvas));
    gallery.setMap(map);
    gallery.check('swapped');
    figureCanvas({ canvas, soft: true });
    map.needsUpdate = true;
    gallery.check('redrawn with soft edges');
    map.dispose();
    gallery.check('disposed of');
    for (const image of [canvas, document.createElement('canvas')]) {
      const size = [canvas.width + 4, canvas.height - 4];
      map.dispose();
      Object.assign(map, { image: figureCanvas({ canvas: image, size }), needsUpdate: true });
      gallery.check(image === canvas ? 'resized' : 'replaced', size);
    }
    await load('data:image/png;base64,AAAA');
    gallery.check('failed', [0, 0]);
  });
  expect(stage.warnings).toEqual([]);
});

test('one canvas that is redrawn for each new texture', async ({ stage }) => {
  await stage.run(({ THREE, figureCanvas, createGallery }) => {
    const canvas = document.createElement('canvas');
    const gallery = createGallery();
    for (const soft of [false, true]) {
      const map = new THREE.CanvasTexture(figureCanvas({ canvas, soft }));
      gallery.setMap(Object.assign(map, { magFilter: THREE.NearestFilter, minFilter: THREE.NearestFilter }));
      gallery.check(`soft ${soft}`);
    }
  });
});

test("'opaque-bounds' follows a texture's offset and repeat @once", async ({ stage }) => {
  const values = await stage.run(({ scenes, createWorld, draw }) => {
    // The upper cell has 4 clear rows below its art, and the lower one none.
    const map = scenes.drawTexture(8, 32, (_, y) => (y >= 12 && y < 16 ? null : scenes.RED));
    map.repeat.y = 0.5;
    return [0, 0.5].map((offset) => {
      const world = createWorld();
      const actor = world.actor(50, 50, world.sprite({ map }), { originMode: 'opaque-bounds' });
      map.offset.y = offset;
      draw(world);
      return world.sortOf(actor).getCurrentSortValue();
    });
  });
  expect(values).toEqual([50, 42]);
});

test('a bitmap that is closed once it has been uploaded', async ({ stage }) => {
  await stage.run(async ({ THREE, renderer, figureCanvas, createGallery }) => {
    for (const closesFirst of [false, true]) {
      const map = new THREE.Texture(await createImageBitmap(figureCanvas({ soft: true })));
      renderer.initTexture(Object.assign(map, { name: 'sheet', needsUpdate: true }));
      if (closesFirst) map.image.close();
      const gallery = createGallery(map);
      map.image.close();
      for (const frame of [1, 2]) gallery.check(`frame ${frame}`, closesFirst ? [0, 0] : undefined);
    }
  });
  expect(stage.warnings).toEqual([expect.stringMatching(/"sheet".*ImageBitmap.*closed/)]);
});

test('a video, frame by frame', async ({ stage }) => {
  await stage.run(async ({ THREE, figureCanvas, createGallery, nextFrame }) => {
    const canvas = figureCanvas();
    const video = Object.assign(document.createElement('video'), { muted: true, srcObject: canvas.captureStream() });
    const map = Object.assign(new THREE.VideoTexture(video), { colorSpace: THREE.SRGBColorSpace });
    const gallery = createGallery(map);
    gallery.check('before it plays', [0, 0]);
    video.play();
    for (const color of [0x808040, 0x4060c0]) {
      for (const { version } = map; map.version < version + 2; await nextFrame()) figureCanvas({ canvas, color });
      gallery.check(`colour ${color}`);
    }
    video.srcObject.getTracks()[0].stop();
    map.dispose();
  });
});

test('a render target, redrawn and resized', async ({ stage }) => {
  await stage.run(({ THREE, backend, renderer, scenes, createWorld, createGallery }) => {
    const target = new (backend === 'webgl' ? THREE.WebGLRenderTarget : THREE.RenderTarget)(16, 24);
    const gallery = createGallery(scenes.solidTexture(16, 24, scenes.RED));
    gallery.check('data before it');
    gallery.setMap(target.texture);
    for (const [width, height] of [
      [16, 24],
      [20, 20],
    ]) {
      const inner = createWorld({ width, height });
      inner.scene.background = null;
      inner.add(inner.sprite({ map: scenes.figureTexture(width, height, scenes.CYAN) }), width / 2, height);
      target.setSize(width, height);
      const alpha = renderer.getClearAlpha();
      renderer.setClearAlpha(0);
      renderer.setRenderTarget(target);
      renderer.render(inner.scene, inner.camera);
      renderer.setRenderTarget(null);
      renderer.setClearAlpha(alpha);
      gallery.check(`${width}x${height}`, [width, height]);
    }
    target.dispose();
  });
});

test('a compressed texture', async ({ stage }) => {
  await stage.run(({ THREE, createGallery }) => {
    // A DXT3 block is 8 bytes of alpha, two colours, and 4 bytes that choose between them.
    const block = (i) => [...Array(8).fill([255, 0, 0x88, 255, 255][i % 5]), 0, 0xf8, 0xe0, 7, 0x1b, i, 0xe4, 0];
    const data = Uint8Array.from(Array.from({ length: 24 }, (_, i) => block(i)).flat());
    const map = new THREE.CompressedTexture([{ data, width: 16, height: 24 }], 16, 24, THREE.RGBA_S3TC_DXT3_Format);
    Object.assign(map, { magFilter: THREE.NearestFilter, minFilter: THREE.NearestFilter, needsUpdate: true });
    createGallery(map).check('DXT3');
  });
  expect(stage.warnings).toEqual([]);
});

test('an atlas with no gutter does not bleed at fractional zoom', async ({ stage }) => {
  const strays = await stage.run(({ THREE, scenes, createWorld, draw, colorAt }) => {
    const { GREEN, RED } = scenes;
    const { NearestFilter, LinearFilter, LinearMipmapLinearFilter } = THREE;
    const strays = [];
    for (const minFilter of [NearestFilter, LinearFilter, LinearMipmapLinearFilter]) {
      const map = scenes.drawTexture(64, 64, (x, y) => (x >> 4 === 0 && y >> 4 === 2 ? GREEN : RED));
      const magFilter = minFilter === NearestFilter ? NearestFilter : LinearFilter;
      Object.assign(map, { minFilter, magFilter, generateMipmaps: true, wrapS: THREE.RepeatWrapping });
      // Wrapping gives it a neighbour on the left too.
      const frame = [0, 32, 16, 16];
      const world = createWorld({ width: 48, height: 48, background: GREEN });
      const batch = world.batch({ map });
      for (let i = 0; i < 8; i++) {
        const [x, y] = [16 * (i % 4), 16 * (i >> 2) + 8];
        world.add(world.sprite({ map, frame, flipX: i % 2 === 1 }), x, y);
        batch.addSprite({ x, y: -y - 32, frame, rotation: i === 1 ? 0.4 : 0 });
      }
      for (const zoom of [0.3, 0.5, 0.77, 1, 1.37, 2.5]) {
        world.camera.zoom = zoom;
        world.camera.updateProjectionMatrix();
        world.place(world.camera, 24.5, 24.5, 5);
        const picture = draw(world);
        const colors = Array.from({ length: 48 * 48 }, (_, i) => colorAt(picture, i % 48, Math.floor(i / 48)));
        if (colors.some((color) => color >> 16 > 3)) strays.push({ minFilter, zoom });
        if (world.sorter.stats.partsInView === 0) throw new Error('Nothing is in view.');
      }
    }
    return strays;
  });
  expect(strays).toEqual([]);
});

for (const [title, view] of Object.entries({ level: {}, tilted: { plane: 'xz', tilt: 45, distance: 500 } })) {
  test(`nor does it bleed on turned sprites between pixels, under a ${title} camera`, async ({ stage }) => {
    const strays = await stage.run(({ scenes, createWorld, draw }, view) => {
      const map = scenes.drawTexture(48, 48, (x, y) => (x >> 4 === 1 && y >> 4 === 1 ? null : scenes.RED));
      const world = createWorld({ width: 256, height: 256, background: 0, ...view });
      const { next } = scenes.createRandom(1);
      for (let i = 0; i < 3000; i++) {
        const sprite = world.sprite({ map, frame: [16, 16, 16, 16], anchor: [next(), next()] });
        world.add(sprite, 256 * next(), 256 * next()).rotateZ(i % 2 && 7 * next());
      }
      return draw(world).data.filter((value, i) => i % 4 === 0 && value > 0).length;
    }, view);
    expect(strays).toBe(0);
  });
}

test("a 4096 px sheet's alpha is read once, whatever its sprites do later @once", async ({ stage }) => {
  const counts = await stage.run(async ({ THREE, figureCanvas, createWorld, renderer }) => {
    const sheet = Object.assign(document.createElement('canvas'), { width: 4096, height: 4096 });
    const figure = figureCanvas({ soft: true });
    for (let i = 0; i < 20; i++) sheet.getContext('2d').drawImage(figure, 200 * i, 200 * i);
    const map = new THREE.Texture(await createImageBitmap(sheet, { imageOrientation: 'flipY' }));
    Object.assign(map, { flipY: false, needsUpdate: true });
    Object.assign(map, { magFilter: THREE.NearestFilter, minFilter: THREE.NearestFilter, generateMipmaps: false });
    const world = createWorld();
    const batch = world.batch({ map });

    const { prototype } = OffscreenCanvasRenderingContext2D;
    const { getImageData } = prototype;
    const counts = [];
    prototype.getImageData = function (x, y, width, height) {
      counts[counts.length - 1] += width * height;
      return getImageData.call(this, x, y, width, height);
    };
    try {
      for (let i = 0; i < 20; i++) {
        counts.push(0);
        const frame = [200 * i, 200 * i, 16, 24];
        const sprite = world.sprite({ map: i === 5 ? map.clone() : map, frame });
        world.actor(6 * i, 60, sprite, { originMode: 'opaque-bounds' });
        batch.addSprite({ x: 6 * i, y: -90, frame });
        renderer.render(world.scene, world.camera);
        if (!world.sorter.pick(world.ndcAt(6 * i, 50), world.camera)) throw new Error('Nothing was picked.');
      }
    } finally {
      prototype.getImageData = getImageData;
      map.dispose();
    }
    return counts;
  });
  expect(counts).toEqual([4096 * 4096, ...Array(19).fill(0)]);
});
