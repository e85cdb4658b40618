// Builds a level in Tiled's terms (bottom left corners, y down) from actors and from batches.
import { createRandom } from '../../test/scenes/index.js';

const BACKGROUND = '#406080';
const TEXTURES_A_BATCH = 8;

const orderKeyOf = ({ layer, sortY }) => `${layer}/${sortY}`;

/** Sprites that tie keep their order. */
function shuffle(sprites) {
  const queues = Map.groupBy(sprites, orderKeyOf);
  return createRandom(1)
    .shuffled(sprites)
    .map((sprite) => queues.get(orderKeyOf(sprite)).shift());
}

// A flip mirrors about the anchor, so the anchor moves to the far edge to keep the sprite in its place.
const lookOf = ({ image, frame, flipX, flipY }, maps) => ({
  map: maps.get(image),
  frame,
  flipX,
  flipY,
  anchor: [Number(flipX), Number(flipY)],
});

function addAsActors(world, sprites, maps) {
  for (const sprite of sprites) {
    const part = world.sprite({ ...lookOf(sprite, maps), at: [0, sprite.y - sprite.sortY] });
    world.actor(sprite.x, sprite.sortY, part, { originMode: 'actor', sortLayer: sprite.layer });
  }
}

/** Batches keep tree order on a tie, so a sprite never joins an earlier batch than the last one it ties with. */
function addAsBatches(world, sprites, maps) {
  const batches = [];
  const earliest = new Map();
  for (const sprite of sprites) {
    const { x, y, sortY, layer, image } = sprite;
    const fits = (each, index) =>
      index >= (earliest.get(orderKeyOf(sprite)) ?? 0) &&
      each.batch.sortLayer === layer &&
      (each.images.has(image) || each.images.size < TEXTURES_A_BATCH);
    if (!batches.some(fits)) {
      batches.push({ batch: world.batch({ map: maps.get(image), sortLayer: layer }), images: new Set() });
    }
    const index = batches.findIndex(fits);
    earliest.set(orderKeyOf(sprite), index);
    batches[index].images.add(image);
    batches[index].batch.addSprite({ ...lookOf(sprite, maps), x, y: -y, sortOffset: y - sortY });
  }
}

function overBackground({ readPicture }, image) {
  const context = new OffscreenCanvas(image.width, image.height).getContext('2d', { willReadFrequently: true });
  context.fillStyle = BACKGROUND;
  context.fillRect(0, 0, image.width, image.height);
  context.drawImage(image, 0, 0);
  return readPicture(context.canvas);
}

export async function checkLevel(kit, { width, height, images, sprites, picture }) {
  const { THREE } = kit;
  // Tiled blends sRGB values. With no conversion in or out, a renderer that blends in linear space does the same.
  const renderer = await kit.useRenderer();
  const unconverted = kit.blending === 'linear';
  if (unconverted) renderer.outputColorSpace = THREE.LinearSRGBColorSpace;
  const colorSpace = unconverted ? THREE.NoColorSpace : THREE.SRGBColorSpace;
  const settings = { colorSpace, minFilter: THREE.NearestFilter, magFilter: THREE.NearestFilter };
  const load = async ([id, url]) => [id, Object.assign(await new THREE.TextureLoader().loadAsync(url), settings)];
  const maps = new Map(await Promise.all(images.map(load)));
  const expected = overBackground(kit, await new THREE.ImageLoader().loadAsync(picture));

  for (const [name, add] of Object.entries({ actors: addAsActors, batches: addAsBatches })) {
    const world = kit.createWorld({ width, height });
    world.scene.background.setStyle(BACKGROUND, renderer.outputColorSpace);
    add(world, shuffle(sprites), maps);
    kit.compare(name, expected, kit.draw(world));
  }
}
