// The oldest three.js reads these when its WebGPU build is imported.
globalThis.self ??= globalThis;
globalThis.navigator ??= { userAgent: '' };
