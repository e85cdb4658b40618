/**
 * Sits between every engine and the browser's graphics interfaces. It counts draw calls and, while muted, sends each
 * with no vertices: the engine and the browser still do all their main-thread work, and nothing is rasterised.
 */
export const tap = { muted: false, drawCalls: 0 };

function vertices(count) {
  tap.drawCalls++;
  return tap.muted ? 0 : count;
}

// One wrapper for each place of the vertex count, with named arguments, so that a call allocates nothing.
const countFirst = (draw) =>
  function (count, a, b, c, d) {
    draw.call(this, vertices(count), a, b, c, d);
  };
const countSecond = (draw) =>
  function (mode, count, a, b, c) {
    draw.call(this, mode, vertices(count), a, b, c);
  };
const countThird = (draw) =>
  function (mode, first, count, a) {
    draw.call(this, mode, first, vertices(count), a);
  };
const mutedClear = (clear) =>
  function (mask) {
    clear.call(this, tap.muted ? 0 : mask);
  };

const WRAPPERS = {
  draw: countFirst,
  drawIndexed: countFirst,
  drawElements: countSecond,
  drawElementsInstanced: countSecond,
  drawElementsInstancedANGLE: countSecond,
  drawArrays: countThird,
  drawArraysInstanced: countThird,
  drawArraysInstancedANGLE: countThird,
  clear: mutedClear,
};

const tapped = new WeakSet();

function tapPrototype(prototype) {
  if (!prototype || tapped.has(prototype)) return;
  tapped.add(prototype);
  for (const [name, wrap] of Object.entries(WRAPPERS)) if (name in prototype) prototype[name] = wrap(prototype[name]);
}

tapPrototype(WebGL2RenderingContext.prototype);
tapPrototype(WebGLRenderingContext.prototype);
tapPrototype(globalThis.GPURenderPassEncoder?.prototype);

// WebGL 1 keeps its instanced draws on an extension, whose prototype has no global name.
const { getExtension } = WebGLRenderingContext.prototype;
WebGLRenderingContext.prototype.getExtension = function (name) {
  const extension = getExtension.call(this, name);
  if (extension && name === 'ANGLE_instanced_arrays') tapPrototype(Object.getPrototypeOf(extension));
  return extension;
};

const onePixel = new Uint8Array(4);

/** Waits until a WebGL context or a WebGPU device has done all it was given. Chromium's `gl.finish` does not. */
export function drain(graphics) {
  if (graphics.queue) return graphics.queue.onSubmittedWorkDone();
  graphics.readPixels(0, 0, 1, 1, graphics.RGBA, graphics.UNSIGNED_BYTE, onePixel);
}

export function rendererName(graphics) {
  const adapter = graphics.adapterInfo;
  if (adapter) return `WebGPU: ${adapter.vendor} ${adapter.architecture} ${adapter.description}`.trim();
  return graphics.getParameter(graphics.getExtension('WEBGL_debug_renderer_info').UNMASKED_RENDERER_WEBGL);
}
