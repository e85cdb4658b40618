/** A red player below a green tree. Each key press takes the player a pixel up the screen. */
export function play(THREE, { SpriteSorter, SpriteSort, SpriteMesh, VisualRoot }, renderer) {
  const actor = (color, x, y) => {
    const object = new THREE.Object3D();
    object.position.set(x, y, 0);
    return object.add(new VisualRoot().add(new SpriteMesh({ frame: [0, 0, 16, 32], color })), new SpriteSort());
  };
  const player = actor('red', 30, 15.5);
  const scene = new THREE.Scene().add(new SpriteSorter().add(player, actor('lime', 34, 16)));
  const camera = new THREE.OrthographicCamera(0, 64, 64, 0);
  camera.position.z = 5;

  renderer.setSize(64, 64);
  document.body.append(renderer.domElement);
  renderer.setAnimationLoop(() => renderer.render(scene, camera));
  addEventListener('keydown', () => player.translateY(1));
  document.title = renderer.backend?.isWebGPUBackend ? 'webgpu' : 'webgl';
}
