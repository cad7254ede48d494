import xz from 'xz-decompress';
import { Cursor, damaged } from '../cursor';

const HEADER_BYTES = 12;

/** Seven bits to a byte, lowest first. */
function indexNumber(index: Cursor): number {
  let value = 0;
  for (let scale = 1; ; scale *= 128) {
    const byte = index.uint8();
    value += scale * (byte & 127);
    if (byte < 128) return value;
  }
}

/** The library stops after one stream. Each ends in an index of its blocks' sizes, which leads back to its start. */
function streamsOf(packed: Uint8Array): Uint8Array[] {
  const file = new Cursor(packed);
  const streams: Uint8Array[] = [];
  for (let end = packed.length; end > 0;) {
    while (file.seek(end - 4).uint32() === 0) end -= 4;
    if (!file.seek(end - 2).isAt('YZ')) damaged('it ends too soon');
    const indexLength = 4 * (file.seek(end - 8).uint32() + 1);
    const indexStart = end - HEADER_BYTES - indexLength;
    const index = file.seek(indexStart).part(indexLength).seek(1);
    let start = indexStart - HEADER_BYTES;
    for (let blocks = indexNumber(index); blocks > 0; blocks--) {
      start -= 4 * Math.ceil(indexNumber(index) / 4);
      indexNumber(index);
    }
    streams.push(file.seek(start).take(end - start));
    end = start;
  }
  return streams.reverse();
}

export async function unpackXz(packed: Uint8Array, take: (piece: Uint8Array) => void): Promise<void> {
  for (const stream of streamsOf(packed)) {
    const input = new ReadableStream<Uint8Array>({
      start(controller) {
        controller.enqueue(stream);
        controller.close();
      },
    });
    const reader = new xz.XzReadableStream(input).getReader();
    try {
      for (let next = await reader.read(); !next.done; next = await reader.read()) take(next.value);
    } finally {
      // Until then the library starts no other stream.
      await reader.cancel().catch(() => undefined);
    }
  }
}
