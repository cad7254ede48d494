import { InputError } from '../../../notice/notice';
import { Cursor, damaged } from '../cursor';
import type { Offer, Reader } from '../frame';
import { decoderFor, isEncoding } from '../texts';
import { isFrame, wordsOf } from './attributes';
import { frameOf, isMatrix } from './frames';
import { Objects, type RObject } from './objects';
import { Stream } from './stream';
import { unpacked } from './unpack';

/** Lists longer than this are not searched for data frames, and no more tables are offered. */
const MOST_TABLES = 1000;
const CODE_PAGES: Partial<Record<string, string>> = {
  CP874: 'windows-874',
  CP932: 'shift_jis',
  CP936: 'gbk',
  CP949: 'euc-kr',
  CP950: 'big5',
};

interface Header {
  /** At the first object. */
  cursor: Cursor;
  /** Written by save(), which names its objects, rather than by saveRDS(). */
  isWorkspace: boolean;
  encoding?: string;
}

function headerOf(bytes: Uint8Array, fileName: string): Header {
  const cursor = new Cursor(bytes);
  const start = String.fromCharCode(...bytes.subarray(0, 7));
  if (/^(RDA[123]|A)\r?\n|^RD[BX]1\n/.test(start))
    throw new InputError(
      `${fileName} is in R’s text format or its oldest one, which cannot be read here. In R, load it and save it again with saveRDS.`,
    );
  const [lead, workspace, order] =
    /^(RD[BX][23]\n)?([BX])\n/.exec(start) ?? damaged('it does not begin as R’s files do');
  cursor.seek(lead.length).isLittleEndian = order === 'B';
  const version = cursor.int32();
  if (version !== 2 && version !== 3) damaged('its version is not 2 or 3');
  cursor.skip(8);
  const native = version === 3 ? cursor.part(cursor.int32()) : undefined;
  const name = native?.ascii(Math.min(native.remaining, 64)) ?? '';
  const encoding = CODE_PAGES[name] ?? name;
  // A session in UTF-8 or ASCII passes other bytes on untouched, so those are judged text by text.
  const isTelling = isEncoding(encoding) && !/^(UTF|ANSI|(US-)?ASCII)/i.test(encoding);
  return { cursor, isWorkspace: !!workspace, encoding: isTelling ? encoding : undefined };
}

/** A fitted model is a list too, but has a class, and the data frame inside it is not the user's. */
function* members(name: string, list: RObject): Generator<[string, RObject]> {
  if (!list.items || list.attribute('class') || list.length > MOST_TABLES) return;
  const names = wordsOf(list.attribute('names'));
  let i = 0;
  for (const item of list.items()) {
    const own = names[i++];
    yield [own ? `${name}${name && '$'}${own}` : `${name}[[${i}]]`, item];
  }
}

/** Offers the data frames, then those in plain lists. Matrices are offered only where there is no data frame. */
export const readR: Reader = async (packed, { fileName, encoding }) => {
  const bytes = await unpacked(packed, (start) => headerOf(start, fileName));
  const header = headerOf(bytes, fileName);
  const stream = new Stream(header.cursor);
  const start = stream.pass();
  const objects = new Objects(stream, decoderFor(encoding ?? header.encoding));
  const [frames, listed, matrices]: Offer[][] = [[], [], []];
  const offer = (name: string, object: RObject, offers: Offer[]): void => {
    const place = isFrame(object) ? offers : isMatrix(object) ? matrices : undefined;
    if (place && place.length < MOST_TABLES) place.push({ name, read: () => frameOf(object) });
  };
  for (const [name, position] of header.isWorkspace ? objects.pairs(start) : [['', start] as const]) {
    const object = objects.at(position);
    offer(name, object, frames);
    for (const member of members(name, object)) offer(...member, listed);
  }
  if (frames.length + listed.length) return [...frames, ...listed];
  if (matrices.length) return matrices;
  throw new InputError(
    `${fileName} holds no data frame. In R, make one with as.data.frame and save it with saveRDS.`,
  );
};
