// The differences between the three renderer set-ups, as far as tests care.

/** Loads three.js and the library from the entry points that a user of this back end would. */
export async function loadEntries(backend) {
  const [THREE, lib] = await Promise.all(
    backend === 'webgl'
      ? [import('three'), import('three-sprite-sort')]
      : [import('three/webgpu'), import('three-sprite-sort/webgpu')],
  );
  return { THREE, lib };
}

export async function createRenderer(backend, parameters = {}) {
  if (backend === 'webgl') return new (await import('three')).WebGLRenderer(parameters);
  const { WebGPURenderer } = await import('three/webgpu');
  return new WebGPURenderer({ forceWebGL: backend === 'webgpu-on-webgl2', ...parameters }).init();
}

/** Returns a function that logs a WebGPU error made since now. By itself, one may come after its test has passed. */
export function watchForErrors(renderer) {
  const device = renderer.backend?.device;
  device?.pushErrorScope('validation');
  return async () => {
    const error = await device?.popErrorScope();
    if (error) console.error(error.message);
  };
}

/** What a renderer really runs on: WebGPURenderer falls back to WebGL 2 without a word. */
export function describeRenderer(renderer) {
  if (renderer.backend?.isWebGPUBackend) {
    const { vendor, architecture, description } = renderer.backend.device.adapterInfo;
    return { backend: 'webgpu', device: [vendor, architecture, description].filter(Boolean).join(' ') };
  }
  const gl = renderer.getContext();
  const device = gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
  return { backend: renderer.isWebGLRenderer ? 'webgl' : 'webgpu-on-webgl2', device };
}
