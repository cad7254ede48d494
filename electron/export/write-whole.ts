import { writeFile } from 'atomically';
import { existsSync } from 'node:fs';
import { access, constants } from 'node:fs/promises';
import { Readable } from 'node:stream';

/** How long to wait out a scanner or an indexer that has the file open. */
const RETRY_MS = 1000;

/** Leaves either the whole new file or the old one, whatever happens. An array is written piece after piece. */
export async function writeWhole(
  path: string,
  content: string | Uint8Array | readonly (string | Uint8Array)[],
): Promise<void> {
  // Renaming would replace a read-only file too.
  if (existsSync(path)) await access(path, constants.W_OK);
  // Given bytes, `atomically` makes one write call, and misses the short write of a disk that fills up.
  await writeFile(path, Readable.from([content].flat()), { timeout: RETRY_MS });
}
