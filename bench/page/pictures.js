import { HEIGHT, WIDTH } from '../scenes/catalogue.js';

const context = Object.assign(document.createElement('canvas'), { width: WIDTH, height: HEIGHT }).getContext('2d', {
  willReadFrequently: true,
});

/** The RGBA pixels of a canvas. Call it in the task that drew them, before the browser discards them. */
export function capture(canvas) {
  context.clearRect(0, 0, WIDTH, HEIGHT);
  context.drawImage(canvas, 0, 0);
  return context.getImageData(0, 0, WIDTH, HEIGHT).data;
}

/** An opaque PNG of RGBA values, in base 64. */
export function encodePng(colours) {
  const opaque = new Uint8ClampedArray(colours).map((value, at) => (at % 4 === 3 ? 255 : value));
  context.putImageData(new ImageData(opaque, WIDTH, HEIGHT), 0, 0);
  return context.canvas.toDataURL().split(',')[1];
}
