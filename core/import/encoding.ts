import { InputError } from '../notice/notice';
import { MOST_UNPACKED_BYTES } from './limits';
import { type ByteSource, bytesOf } from './source';

/** A byte-order mark outranks `encoding`. The tables of the rarer encodings load only here. */
export async function decode(source: ByteSource, encoding: string): Promise<string> {
  const { legacyHookDecode, normalizeEncoding } = await import('@exodus/bytes/encoding.js');
  if (!normalizeEncoding(encoding)) throw new InputError(`There is no text encoding named ${encoding}.`);
  if (source.size > MOST_UNPACKED_BYTES)
    throw new InputError('Text of over 500 MB must be in UTF-8 or Windows-1252. Save it again as UTF-8.');
  return legacyHookDecode(bytesOf(source), encoding);
}
