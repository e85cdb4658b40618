const HABITS = [
  'compile',
  'materials',
  'vectors',
  'zoom',
  'canvas',
  'second-view',
  'minimap',
  'silhouettes',
  'fades',
  'outlines',
];

/** Every contender, by name: its module in this folder, and the options given to that module's `mount`. */
export const CONTENDERS = {
  ours: { module: 'ours' },
  'ours-bare': { module: 'ours', options: { bare: true } },
  'ours-equipped': { module: 'ours', options: { equipped: true } },
  'ours-every-frame': { module: 'ours', options: { movingMode: 'every-frame', stillMode: 'every-frame' } },
  'ours-once': { module: 'ours', options: { stillMode: 'once' } },
  'ours-manual': { module: 'ours', options: { stillMode: 'manual' } },
  ...Object.fromEntries(HABITS.map((habit) => [`ours-${habit}`, { module: 'ours', options: { habit } }])),
  'ours-react': { module: 'ours-react' },
  'ours-meshes': { module: 'ours-meshes' },
  'ours-webgpu': { module: 'ours-webgpu' },
  pixi: { module: 'pixi-sprites' },
  'pixi-loose': { module: 'pixi-sprites', options: { loose: true } },
  'pixi-culled': { module: 'pixi-sprites', options: { culled: true } },
  'pixi-particles': { module: 'pixi-particles' },
  phaser: { module: 'phaser' },
  'phaser-loose': { module: 'phaser', options: { loose: true } },
  'three-ez': { module: 'three-ez' },
  unsorted: { module: 'unsorted' },
  'three-plain': { module: 'three-plain' },
  'three-render-order': { module: 'three-render-order' },
};

export const isOurs = (name) => name.startsWith('ours');
