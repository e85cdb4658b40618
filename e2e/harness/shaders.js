/** Calls `work`, and returns what `read` makes of the arguments of each call to a method in that time. */
function callsDuring(prototype, name, read, work) {
  const calls = [];
  const own = prototype[name];
  prototype[name] = function (...parameters) {
    calls.push(read(...parameters));
    return own.apply(this, parameters);
  };
  try {
    work();
  } finally {
    prototype[name] = own;
  }
  return calls;
}

/** The source of each shader, in either language, that is compiled during `work`. */
export function shadersDuring(work) {
  let glsl;
  const wgsl = callsDuring(
    globalThis.GPUDevice?.prototype ?? {},
    'createShaderModule',
    ({ code }) => code,
    () => {
      glsl = callsDuring(WebGL2RenderingContext.prototype, 'shaderSource', (_, source) => source, work);
    },
  );
  return [...glsl, ...wgsl];
}
