import { spyDuring } from './spy.js';

/** The source of each shader, in either language, that is compiled during `work`. */
export function shadersDuring(work) {
  const sources = [];
  const spies = [
    [WebGL2RenderingContext, 'shaderSource', (_, source) => sources.push(source)],
    [globalThis.GPUDevice, 'createShaderModule', ({ code }) => sources.push(code)],
  ];
  spyDuring(spies, work);
  return sources;
}
