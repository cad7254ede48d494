import { type OpenFile, readOpenFile } from '../runtime/host';

/** Bytes that are read a piece at a time, so that a large file is never in memory beside its table. */
export interface ByteSource {
  size: number;
  /** Tells this file and version from any other. If given, a slow parse is kept for the next reading. */
  identity?: string;
  /** Lets other threads read the same bytes. */
  file?: OpenFile;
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

/** A source in a form that can be sent to other threads. */
export type SharedSource = { size: number } & ({ file: OpenFile } | { bytes: Uint8Array });

export function shareSource(source: ByteSource): SharedSource {
  const { size, file } = source;
  if (file) return { size, file };
  const bytes = new Uint8Array(new SharedArrayBuffer(size));
  source.read(bytes, 0);
  return { size, bytes };
}

export function readShared(source: SharedSource, target: Uint8Array, position: number): void {
  if ('file' in source) readOpenFile(source.file, target, position);
  else sourceOf(source.bytes).read(target, position);
}
