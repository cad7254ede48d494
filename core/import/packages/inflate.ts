import { InputError } from '../../notice/notice';
import { checkpoint, inflated } from '../../runtime/host';
import { MOST_UNPACKED_BYTES } from '../limits';
import { damaged } from './cursor';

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
  const pieces = inflated(packed, format)[Symbol.asyncIterator]();
  try {
    for (;;) {
      const { done, value } = await pieces
        .next()
        .catch(() => damaged('its compressed data cannot be unpacked'));
      if (done) return;
      checkpoint();
      take(value as Uint8Array);
    }
  } finally {
    await pieces.return?.().catch(() => undefined);
  }
}
