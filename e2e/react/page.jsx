// Renders one of the scenes under StrictMode, by default on demand: a change that asks for no frame never shows.
import { Canvas } from '@react-three/fiber';
import { Component, StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { SpriteSorter } from 'three-sprite-sort/react';
import * as scenes from './scenes.jsx';

/** One unit is a pixel, and the top left corner is the origin. */
const CAMERA = { left: 0, right: 128, top: 0, bottom: -128, position: [0, 0, 5], rotation: [0, 0, 0] };

class ShowError extends Component {
  state = {};
  static getDerivedStateFromError = (error) => ({ error });
  render = () => (this.state.error ? <p role="alert">{this.state.error.message}</p> : this.props.children);
}

async function loadWebgpu() {
  const [{ WebGPURenderer }, library] = await Promise.all([import('three/webgpu'), import('three-sprite-sort/webgpu')]);
  return { gl: ({ canvas }) => new WebGPURenderer({ canvas }).init(), as: library.SpriteSorter };
}

const root = createRoot(document.getElementById('root'));
const webgpu = location.search === '?webgpu' ? await loadWebgpu() : {};

window.show = (name, { sorter, sorterKey, frameloop = 'demand', ...props } = {}) => {
  const Scene = { ...scenes }[name];
  root.render(
    <StrictMode>
      <ShowError>
        <Canvas
          orthographic
          camera={CAMERA}
          frameloop={frameloop}
          flat={Boolean(webgpu.gl)}
          gl={webgpu.gl}
          onCreated={(state) => Object.assign(window, { state })}
        >
          <color attach="background" args={[0]} />
          <SpriteSorter key={sorterKey} as={webgpu.as} name="world" {...sorter}>
            <Scene {...props} />
          </SpriteSorter>
        </Canvas>
      </ShowError>
    </StrictMode>,
  );
};
