import { InputError } from '../../notice/notice';
import { checkpoint } from '../../runtime/host';
import { MOST_UNPACKED_BYTES } from '../limits';
import { damaged } from './cursor';

/** Small, since a piece can unpack to a thousand times its size before any of it is seen. */
const PIECE_BYTES = 2 ** 16;

export function checkUnpacked(bytes: number): void {
  if (bytes > MOST_UNPACKED_BYTES)
    throw new InputError('The file unpacks to more than the limit of 500 MB. Save it without compression.');
}

/** Hands the unpacked bytes to `take` in pieces, which may throw to stop the work. Checksums are verified. */
export async function inflate(
  packed: Uint8Array,
  format: 'gzip' | 'deflate',
  take: (piece: Uint8Array) => void,
): Promise<void> {
  const { readable, writable } = new DecompressionStream(format);
  const writer = writable.getWriter();
  const reader = readable.getReader();
  const feed = async (): Promise<void> => {
    for (let at = 0; at < packed.length; at += PIECE_BYTES)
      await writer.write(packed.slice(at, at + PIECE_BYTES));
    await writer.close();
  };
  // The reader meets the same failure, and reports it.
  feed().catch(() => undefined);
  try {
    for (;;) {
      const { done, value } = await reader
        .read()
        .catch(() => damaged('its compressed data cannot be unpacked'));
      if (done) return;
      checkpoint();
      take(value as Uint8Array);
    }
  } finally {
    await reader.cancel().catch(() => undefined);
  }
}
