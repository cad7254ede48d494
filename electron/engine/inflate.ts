import { createGunzip, createInflate } from 'node:zlib';

const MOST_PIECE_BYTES = 2 ** 22;

/** DecompressionStream hands over 16 kB at a time, and so takes over twice as long. */
export function inflate(packed: Uint8Array, format: 'gzip' | 'deflate'): AsyncIterable<Uint8Array> {
  const chunkSize = Math.min(MOST_PIECE_BYTES, 2 ** 14 + 8 * packed.length);
  return (format === 'gzip' ? createGunzip : createInflate)({ chunkSize }).end(packed);
}
