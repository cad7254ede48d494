import { Uint8ArrayReader, ZipReader } from '@zip.js/zip.js';
import { InputError } from '../notice/notice';
import { MOST_UNPACKED_BYTES } from './limits';

function damaged(): never {
  throw new InputError('The workbook is damaged or cut short. Save or download it again.');
}

/** Refuses a workbook that is too large, from its zip directory and before any of it is held unpacked. */
export async function checkUnpackedSize(bytes: Uint8Array): Promise<void> {
  const isZip = bytes[0] === 0x50 && bytes[1] === 0x4b;
  const entries = isZip ? await new ZipReader(new Uint8ArrayReader(bytes)).getEntries().catch(damaged) : [];
  const size = Math.max(
    bytes.length,
    entries.reduce((sum, entry) => sum + entry.uncompressedSize, 0),
  );
  if (size > MOST_UNPACKED_BYTES)
    throw new InputError(
      `The workbook unpacks to ${Math.round(size / 1e6)} MB, and the limit is 500 MB. Save the sheet as CSV, which can be 2 GB.`,
    );
  // Unpacking into nothing fails as soon as an entry outgrows its stated size.
  for (const entry of entries)
    if (!entry.directory) await entry.getData(new WritableStream(), { useWebWorkers: false }).catch(damaged);
}
