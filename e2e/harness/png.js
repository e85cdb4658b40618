// PNG files of the kinds that a canvas cannot write.
import { crc32, deflateSync } from 'node:zlib';

function chunk(name, bytes) {
  const whole = Buffer.concat([Buffer.alloc(4), Buffer.from(name), Buffer.from(bytes), Buffer.alloc(4)]);
  whole.writeUInt32BE(bytes.length);
  whole.writeUInt32BE(crc32(whole.subarray(4, -4)), whole.length - 4);
  return whole;
}

/** `bytesAt(x, y)` gives a pixel's bytes, and `chunks` maps names such as PLTE to theirs. Returns a data URL. */
export function pngUrl({ width, height, depth = 8, colorType, chunks = {}, bytesAt }) {
  const rows = Array.from({ length: height }, (_, y) => [0, Array.from({ length: width }, (_, x) => bytesAt(x, y))]);
  const file = Buffer.concat([
    Buffer.from('89504e470d0a1a0a', 'hex'),
    chunk('IHDR', [0, 0, 0, width, 0, 0, 0, height, depth, colorType, 0, 0, 0]),
    ...Object.entries(chunks).map(([name, bytes]) => chunk(name, bytes)),
    chunk('IDAT', deflateSync(Buffer.from(rows.flat(3)))),
    chunk('IEND', []),
  ]);
  return `data:image/png;base64,${file.toString('base64')}`;
}
