/** Bytes that are read a piece at a time, so that a large file is never in memory beside its table. */
export interface ByteSource {
  size: number;
  /** Tells this file and version from any other. If given, a slow parse is kept for the next reading. */
  identity?: string;
  /** Fills `target` with the bytes from `position` on. */
  read(target: Uint8Array, position: number): void;
}

export const sourceOf = (bytes: Uint8Array): ByteSource => ({
  size: bytes.length,
  read: (target, position) => target.set(bytes.subarray(position, position + target.length)),
});

export function bytesOf(source: ByteSource, start = 0, end = source.size): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(Math.max(0, Math.min(end, source.size) - start));
  source.read(bytes, start);
  return bytes;
}
