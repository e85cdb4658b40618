// Imports both renderers' entries with no DOM, and prints what that changed outside the package.
import * as THREE from 'three';
import * as TSL from 'three/tsl';
import * as GPU from 'three/webgpu';

const watched = { globalThis, ShaderChunk: THREE.ShaderChunk, Array: Array.prototype, Object: Object.prototype };
for (const [name, value] of Object.entries({ ...TSL, ...GPU, ...THREE })) {
  if (value?.prototype) Object.assign(watched, { [name]: value, [`${name}.prototype`]: value.prototype });
}

const properties = () =>
  new Map(
    Object.entries(watched).flatMap(([name, object]) =>
      Reflect.ownKeys(object).map((key) => {
        const { value, get } = Object.getOwnPropertyDescriptor(object, key);
        return [`${name}.${String(key)}`, get ?? value];
      }),
    ),
  );

const before = properties();
const main = await import('three-sprite-sort');
const webgpu = await import('three-sprite-sort/webgpu');
const changed = [...properties()].filter(([name, value]) => !before.has(name) || !Object.is(before.get(name), value));

console.log(
  JSON.stringify({
    changed: changed.map(([name]) => name),
    unshared: Object.keys({ ...main, ...webgpu }).filter((name) => main[name] !== webgpu[name]),
  }),
);
