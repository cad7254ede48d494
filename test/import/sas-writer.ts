/** Builds the sorts of sas7bdat file that haven cannot write. */
export interface SasColumn {
  name: string;
  width: number;
  format?: string;
  label?: string;
  /** Texts are given a character for each byte. */
  values: (number | string)[];
}

export interface SasLayout {
  word: 4 | 8;
  isLittleEndian: boolean;
  compression?: 'runs' | 'ross';
  encodingCode?: number;
  deleted?: number[];
  /** Rows of a compressed file that are kept on a last page of their own. */
  moved?: number[];
  pageLength?: number;
}

interface Subheader {
  bytes: number[];
  state: number;
  forward?: number;
}

const ascii = (text: string): number[] => [...Buffer.from(text, 'latin1')];
const zeros = (count: number): number[] => Array(count).fill(0);

function repeats(row: number[], at: number, from: number, most: number): number {
  let count = 0;
  while (count < most && at + count < row.length && row[at + count] === row[from + count]) count++;
  return count;
}

function packRuns(row: number[]): number[] {
  const packed: number[] = [];
  const long = (command: number, count: number) => [16 * command + (count >> 8), count & 255];
  for (let at = 0, count: number; at < row.length; at += count) {
    count = 1 + repeats(row, at + 1, at, 4000);
    const filler = [0x40, 0x20, 0].indexOf(row[at]);
    if (count > 1 && filler >= 0)
      packed.push(...(count > 17 ? long(5 + filler, count - 17) : [16 * (13 + filler) + count - 2]));
    else if (count > 2) packed.push(...(count > 18 ? long(4, count - 18) : [0xc0 + count - 3]), row[at]);
    else {
      while (at + count < row.length && row[at + count] !== row[at + count + 1]) count++;
      if (count <= 64) packed.push(0x80 + count - 1);
      else if (count >= 96 && count < 112) packed.push(0x20 + count - 96);
      else packed.push(...long(0, count - 64));
      packed.push(...row.slice(at, at + count));
    }
  }
  return packed;
}

function packRoss(row: number[]): number[] {
  const packed: number[] = [];
  for (let at = 0, step = 0, flags = 0, count: number; at < row.length; at += count, step++) {
    if (step % 16 === 0) flags = packed.push(0, 0) - 2;
    const run = 1 + repeats(row, at + 1, at, 4000);
    let [back, match] = [0, 0];
    for (let distance = 3; distance <= at; distance++) {
      const length = repeats(row, at, at - distance, Math.min(distance, 271));
      if (length > match) [back, match] = [distance - 3, length];
    }
    count = run > 2 ? run : match > 2 ? match : 1;
    if (count > 1) packed[flags + ((step >> 3) & 1)] |= 0x80 >> (step & 7);
    if (run > 18) packed.push(0x10 + ((run - 19) & 15), (run - 19) >> 4, row[at]);
    else if (run > 2) packed.push(run - 3, row[at]);
    else if (match > 15) packed.push(0x20 + (back & 15), back >> 4, match - 16);
    else if (match > 2) packed.push(16 * match + (back & 15), back >> 4);
    else packed.push(row[at]);
  }
  return packed;
}

export function sas7bdat(columns: SasColumn[], layout: SasLayout): Uint8Array {
  const { word, isLittleEndian, compression, deleted = [], moved = [], pageLength = 4096 } = layout;
  const ordered = (bytes: Uint8Array): number[] => (isLittleEndian ? [...bytes].reverse() : [...bytes]);
  const whole = (value: number, width: number = word): number[] => {
    const bytes = Buffer.alloc(8);
    bytes.writeBigInt64BE(BigInt(value));
    return ordered(bytes.subarray(8 - width));
  };
  const cell = (value: number | string, width: number): number[] => {
    if (typeof value === 'string') return ascii(value.padEnd(width));
    const bytes = Buffer.from('fffffe0000000000', 'hex');
    if (!Number.isNaN(value)) bytes.writeDoubleBE(value);
    return ordered(bytes.subarray(0, width));
  };
  const rows = columns[0].values.map((_, row) =>
    columns.flatMap(({ values, width }) => cell(values[row], width)),
  );
  const rowLength = rows[0].length;

  const text = [
    ...zeros(12),
    ...ascii({ runs: 'SASYZCRL', ross: 'SASYZCR2', none: '        ' }[compression ?? 'none']),
  ];
  const reference = (words = ''): number[] => {
    const start = words ? text.length : 0;
    text.push(...ascii(words), ...zeros(3 - ((words.length + 3) % 4)));
    return [0, start, words.length].flatMap((value) => whole(value, 2));
  };
  const listing = (signature: number, entries: number[]): number[] =>
    [whole(signature), whole(entries.length + 8, 2), zeros(6), entries, zeros(word + 4)].flat();
  const names = listing(
    -1,
    columns.flatMap(({ name }) => [...reference(name), 0, 0]),
  );
  let offset = 0;
  const places = listing(
    -4,
    columns.flatMap(({ width, values }) => {
      offset += width;
      return [whole(offset - width), whole(width, 4), 0, 0, typeof values[0] === 'string' ? 2 : 1, 0].flat();
    }),
  );
  const formats = columns.map(({ format, label }) =>
    [whole(-1026), zeros(2 * word + 22), reference(format), reference(label), zeros(6)].flat(),
  );
  text.push(...zeros(word + 4));
  text.splice(0, 2, ...whole(text.length - word - 4, 2));
  const mixRows = compression ? 0 : Math.min(rows.length, 3);
  const marked = (byte: number, values: number[]): number[] => [
    byte,
    byte,
    byte,
    byte,
    ...zeros(word - 4),
    ...values.flatMap((value) => whole(value)),
  ];
  const sizes = marked(0xf7, [0, 0, 0, 0, rowLength, rows.length, deleted.length, ...zeros(7), mixRows]);
  const method = [0, 12, compression ? 8 : 0].flatMap((value) => whole(value, 2));
  const description = [
    [...sizes, ...zeros((word === 8 ? 690 : 362) - sizes.length), ...method, ...zeros(112)],
    marked(0xf6, [columns.length, 0]),
    [...whole(-3), ...text],
    names,
    places,
    ...formats,
  ].map((bytes): Subheader => ({ bytes, state: 0 }));

  const pages: Uint8Array[] = [];
  const head = 4 * word + 8;
  const addPage = (type: number, subheaders: Subheader[], first = 0, count = 0): void => {
    const page = new Uint8Array(pageLength);
    let end = pageLength;
    subheaders.forEach(({ bytes, state, forward }, i) => {
      page.set(bytes, (end -= bytes.length));
      const place = forward ? [movedPage, forward] : [end, bytes.length];
      page.set([...place.flatMap((value) => whole(value)), state, compression ? 1 : 0], head + 3 * word * i);
    });
    const start = 8 * Math.ceil((head + 3 * word * subheaders.length) / 8);
    const flags = end - Math.ceil(count / 8);
    const gone = deleted.map((row) => row - first).filter((row) => row >= 0 && row < count);
    for (const row of gone) page[flags + (row >> 3)] |= 0x80 >> (row & 7);
    page.set(rows.slice(first, first + count).flat(), start);
    const counts = [type + (gone.length ? 0x80 : 0), subheaders.length + count, subheaders.length];
    page.set(
      [...whole(flags - start - count * rowLength), ...counts.flatMap((value) => whole(value, 2))],
      3 * word,
    );
    pages.push(page);
  };
  const perPage = Math.floor((pageLength - head) / (rowLength + 3 * word));
  const movedPage = 2 + Math.ceil(rows.length / perPage);
  const stored = (row: number, flag: number): Subheader => {
    const packed = (compression === 'ross' ? packRoss : packRuns)(rows[row]);
    return packed.length < rowLength ? { bytes: packed, state: 4 + flag } : { bytes: rows[row], state: flag };
  };
  addPage(compression ? 0 : 0x200, description, 0, mixRows);
  for (let first = mixRows; first < rows.length; first += perPage) {
    const count = Math.min(perPage, rows.length - first);
    const subheaderOf = (row: number): Subheader =>
      moved.includes(row)
        ? { bytes: [], state: 3, forward: moved.indexOf(row) + 1 }
        : stored(row, deleted.includes(row) ? 1 : 0);
    if (compression)
      addPage(
        0,
        Array.from({ length: count }, (_, i) => subheaderOf(first + i)),
      );
    else addPage(0x100, [], first, count);
  }
  if (moved.length)
    addPage(
      0,
      moved.map((row) => stored(row, 2)),
    );

  const header = new Uint8Array(1024);
  header.set(Buffer.from('c2ea8160b31411cfbd92080009c7318c181f1011', 'hex'), 12);
  header[32] = header[35] = word === 8 ? 0x33 : 0x22;
  header[37] = Number(isLittleEndian);
  header[70] = layout.encodingCode ?? 20;
  header.set(
    [whole(1024, 4), whole(pageLength, 4), whole(pages.length), zeros(8), ascii('9.0401M6')].flat(),
    192 + word,
  );
  return Buffer.concat([header, ...pages]);
}
