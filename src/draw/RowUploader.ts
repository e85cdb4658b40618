import { DataTexture, type PixelFormat, Vector3, type WebGPURenderer } from 'three/webgpu';
import { TEXELS_IN_SEGMENT } from '../data/TexelArray.js';

/** Each segment costs a copy on the GPU, so with more than this many it is quicker to upload the whole texture. */
const MOST_SEGMENTS = 64;

const corner = new Vector3();

/** WebGPURenderer ignores a texture's `updateRanges`. This sends only their segments, through a texture of one. */
export class RowUploader {
  /** By texture type. */
  private readonly rows = new Map<number, DataTexture>();

  upload(table: DataTexture, renderer: WebGPURenderer): void {
    const { updateRanges, image, source, format, type } = table;
    // Tables of more than one row are made of whole segments.
    if (image.height > 1 && updateRanges.length <= MOST_SEGMENTS) {
      const row = this.rows.get(type) ?? new DataTexture(null, TEXELS_IN_SEGMENT, 1, format as PixelFormat, type);
      this.rows.set(type, row);
      // The renderer takes note of the table's new version without reading its data.
      source.dataReady = false;
      for (const { start } of updateRanges.splice(0)) {
        const first = start / 4 - ((start / 4) % TEXELS_IN_SEGMENT);
        corner.set(first % image.width, Math.floor(first / image.width), 0);
        row.image.data = (image.data as Float32Array).subarray(first * 4, (first + TEXELS_IN_SEGMENT) * 4);
        row.needsUpdate = true;
        renderer.copyTextureToTexture(row, table, null, corner);
      }
      source.dataReady = true;
      row.image.data = null;
    }
    table.clearUpdateRanges();
  }

  dispose(): void {
    for (const row of this.rows.values()) row.dispose();
  }
}
