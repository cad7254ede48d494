import { pipeline } from 'node:stream';
import { createGunzip, createInflate } from 'node:zlib';

const MOST_PIECE_BYTES = 2 ** 22;

/** DecompressionStream hands over 16 kB at a time, and so takes over twice as long. */
export function inflate(
  packed: Uint8Array | Generator<Uint8Array>,
  format: 'gzip' | 'deflate',
): AsyncIterable<Uint8Array> {
  const create = format === 'gzip' ? createGunzip : createInflate;
  if (packed instanceof Uint8Array)
    return create({ chunkSize: Math.min(MOST_PIECE_BYTES, 2 ** 14 + 8 * packed.length) }).end(packed);
  // A failure reaches whoever reads the result.
  return pipeline(packed, create({ chunkSize: MOST_PIECE_BYTES }), () => undefined);
}
