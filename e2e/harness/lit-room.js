// Two figures in a tile-unit room, as plain three.js meshes or in a sorter, under one kind of light.
const FEET = [
  [24, 52],
  [62, 56],
];

function shadowLight({ THREE }, world) {
  const light = world.place(new THREE.DirectionalLight(0xffffff, 3), 8, 0, 3);
  world.place(light.target, 48, 32);
  light.castShadow = true;
  light.shadow.bias = -0.002;
  light.shadow.mapSize.set(256, 256);
  Object.assign(light.shadow.camera, { near: 0.1, far: 12 });
  return [light, light.target];
}

const LIGHTING = {
  none: () => [],
  point: ({ THREE }, world) => [world.place(new THREE.PointLight(0xffe0c0, 3), 40, 36, 1)],
  directional: ({ THREE }, world) => [world.place(new THREE.DirectionalLight(0xc0e0ff, 3), 40, 0, 2)],
  spot({ THREE }, world) {
    const light = world.place(new THREE.SpotLight(0xffffff, 12, 0, 0.7, 0.5), 30, 30, 2);
    return [light, world.place(light.target, 44, 40)];
  },
  fog({ THREE }, world) {
    world.scene.fog = new THREE.Fog(0xff80ff, 4, 6);
    return [];
  },
  'cast shadow'(kit, world) {
    const ground = world.userMesh('lit', kit.scenes.solidTexture(96, 64, 0xffffff));
    return [...shadowLight(kit, world), Object.assign(world.place(ground, 48, 64, -0.5), { receiveShadow: true })];
  },
  'received shadow'(kit, world) {
    const beam = new kit.THREE.Mesh(new kit.THREE.BoxGeometry(8, 0.5, 0.1), new kit.THREE.MeshBasicMaterial());
    return [...shadowLight(kit, world), Object.assign(world.place(beam, 32, 16, 2), { castShadow: true })];
  },
};

function addFigures(world, kind, map, shadows) {
  if (kind === 'SpriteBatch') {
    const batch = Object.assign(world.batch({ map, lit: true }), shadows);
    for (const [x, y] of FEET) batch.addSprite({ x: world.offset(x, y).x, y: world.offset(x, y).y });
    return;
  }
  for (const [x, y] of FEET) {
    const part = kind === 'SpriteMesh' ? world.sprite({ map, lit: true }) : world.userMesh('lit', map);
    // A flat front-side mesh casts from its back, which no light in front of it can see.
    if (kind !== 'SpriteMesh') part.material.shadowSide = part.material.side;
    if (kind === 'plain') world.add(Object.assign(part, shadows), x, y, world.scene);
    else world.actor(x, y, Object.assign(part, shadows));
  }
}

/** `world.pileUp()` hides a tall stack of parts behind each figure, which sends the figures far forward. */
export function litRoom(kit, kind, lighting) {
  const world = kit.createWorld({ width: 96, height: 64, pixelsPerUnit: 16, far: 20_000 });
  world.ambient.intensity = 0.4;
  for (const object of LIGHTING[lighting](kit, world)) world.scene.add(object);
  const shadows = { castShadow: lighting === 'cast shadow', receiveShadow: lighting === 'received shadow' };
  addFigures(world, kind, kit.scenes.figureTexture(28, 40, 0xe0c0a0), shadows);

  world.pileUp = () => {
    const speck = kit.scenes.solidTexture(2, 2, 0);
    for (let index = 0; index < 160; index++) {
      const [x, y] = FEET[index % 2];
      world.actor(x, y - 10, world.userMesh('masked', speck));
    }
  };
  return world;
}
