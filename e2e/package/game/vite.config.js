export default { build: { rolldownOptions: { input: ['webgl.html', 'webgpu.html'] } } };
