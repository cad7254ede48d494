import { formatOf } from './format';
import { type ByteSource, bytesOf } from './source';

const PREVIEWED_BYTES = 2 ** 21;

/** The first lines of a long text file, so that a preview follows each change of settings at once. */
export function beginningOf(source: ByteSource, fileName: string): ByteSource {
  if (source.size <= PREVIEWED_BYTES) return source;
  const bytes = bytesOf(source, 0, PREVIEWED_BYTES);
  const end = formatOf(bytes.subarray(0, 512), fileName) === 'text' ? bytes.lastIndexOf(10) : -1;
  return end < 0 ? source : { ...source, size: end + 1 };
}
