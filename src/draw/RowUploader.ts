import { DataTexture, type PixelFormat, Vector3, type WebGPURenderer } from 'three/webgpu';

/** Each row costs a copy on the GPU, so with more than this many it is quicker to upload the whole texture. */
const MOST_ROWS = 64;

const corner = new Vector3();

/** WebGPURenderer ignores a texture's `updateRanges`. This sends only their rows, through a texture one row high. */
export class RowUploader {
  /** By texture type. */
  private readonly rows = new Map<number, DataTexture>();

  upload(table: DataTexture, renderer: WebGPURenderer): void {
    const { updateRanges, image, source, format, type } = table;
    // Tables of more than one row all have the same width.
    if (updateRanges.length <= Math.min(MOST_ROWS, image.height / 2)) {
      const row = this.rows.get(type) ?? new DataTexture(null, image.width, 1, format as PixelFormat, type);
      const length = image.width * 4;
      this.rows.set(type, row);
      // The renderer takes note of the table's new version without reading its data.
      source.dataReady = false;
      for (const { start } of updateRanges.splice(0)) {
        corner.y = Math.floor(start / length);
        row.image.data = (image.data as Float32Array).subarray(corner.y * length, (corner.y + 1) * length);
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
    this.rows.clear();
  }
}
