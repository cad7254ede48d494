// Files that no program at hand writes: big-endian ones, Stata's floats, and SPSS's unknown count of rows.

function encoders(isLittleEndian: boolean) {
  const of =
    (Type, toValue = (value) => value) =>
    (...values) =>
      Buffer.concat(
        values.map((value) => {
          const bytes = Buffer.from(Type.of(toValue(value)).buffer);
          return isLittleEndian ? bytes : bytes.reverse();
        }),
      );
  return {
    i8: of(Int8Array),
    i16: of(Int16Array),
    i32: of(Int32Array),
    i64: of(BigInt64Array, BigInt),
    f32: of(Float32Array),
    f64: of(Float64Array),
  };
}

const join = (...parts) =>
  Buffer.concat(
    parts.flat(Infinity).map((part) => (typeof part === 'string' ? Buffer.from(part, 'latin1') : part)),
  );
const field = (text: string, width: number) => text.padEnd(width, '\0');

function savDictionary(isLittleEndian: boolean, compression: number, rowCount: number) {
  const { i8, i32, f64 } = encoders(isLittleEndian);
  return join(
    [
      (compression === 2 ? '$FL3@(#)' : '$FL2@(#)').padEnd(64),
      i32(2, 3, compression, 0, rowCount),
      f64(100),
      ' '.repeat(84),
    ],
    [i32(2, 0, 0, 0, 0x50802, 0x50802), 'X       '],
    [i32(2, 0, 0, 1, 0x50800, 0x50800), 'G       ', f64(9)],
    [i32(2, 3, 0, 0, 0x10300, 0x10300), 'S       '],
    [i32(3, 2), f64(1), i8(3), 'One    ', f64(2), i8(3), 'Two    ', i32(4, 1, 2)],
    i32(999, 0),
  );
}

export function savFile({ isLittleEndian = true, isPacked = false, rowCount = 3 }) {
  const { i8, f64 } = encoders(isLittleEndian);
  const [first, last] = ['é'.padEnd(8), 'abc'.padEnd(8)];
  const data = isPacked
    ? [i8(253, 102, 253, 107, 101, 254, 255, 109), f64(1.5), first, i8(253, 252, 0, 0, 0, 0, 0, 0), last]
    : [f64(1.5, 2), first, f64(7, 1), ' '.repeat(8), f64(-Number.MAX_VALUE, 9), last];
  return join(savDictionary(isLittleEndian, Number(isPacked), rowCount), data);
}

/** With one block, which claims to unpack to `statedSize`. */
export function zsavFile(block: Uint8Array, statedSize: number) {
  const { i32, i64 } = encoders(true);
  const dictionary = savDictionary(true, 2, -1);
  const start = dictionary.length;
  const trailer = [i64(-100, 0), i32(0x3ff000, 1), i64(start, start + 24), i32(statedSize, block.length)];
  return join(dictionary, i64(start, start + 24 + block.length, 48), block, trailer);
}

export function dtaFile(release: number, isLittleEndian: boolean) {
  const { i8, i16, i32, i64, f32, f64 } = encoders(isLittleEndian);
  const isTagged = release >= 117;
  const [nameWidth, formatWidth, labelWidth] = release >= 118 ? [129, 57, 321] : [33, 49, 81];
  const low = (value, length) =>
    isLittleEndian ? i64(value).subarray(0, length) : i64(value).subarray(8 - length);
  const split = { 117: 4, 118: 2, 119: 3 }[release];
  const reference = (variable, row) => (isTagged ? [low(variable, split), low(row, 8 - split)] : []);
  const names = ['byte', 'int', 'long', 'typed', 'computed', 'double', ...(isTagged ? ['text'] : [])];
  const count = release === 119 ? i32 : i16;
  const described = {
    variable_types: isTagged
      ? i16(65530, 65529, 65528, 65527, 65527, 65526, 32768)
      : i8(251, 252, 253, 254, 254, 255),
    varnames: names.map((name) => field(name, nameWidth)),
    sortlist: count(0, ...names.map(() => 0)),
    formats: names.map(() => field('%9.0g', formatWidth)),
    value_label_names: names.map((name) => field(name === 'long' ? 'ends' : '', nameWidth)),
    variable_labels: names.map(() => field('', labelWidth)),
  };
  const data = [
    [i8(100), i16(32740), i32(70000), f32(0.1, 0.1), f64(0.1), reference(7, 1)],
    [i8(-127), i16(-32767), i32(-1), f32(-1234.567, 1 / 3), f64(-1e300), reference(0, 0)],
    [i8(101), i16(32767), i32(2147483621), f32(2 ** 127, 2.5), f64(2 ** 1023), reference(7, 1)],
  ];
  const labels = [i32(33), field('ends', nameWidth + 3), i32(2, 9, 0, 4, -1, 70000), 'Low\0High\0'];
  if (!isTagged)
    return join(
      i8(release, isLittleEndian ? 2 : 1, 1, 0),
      i16(6),
      i32(3),
      field('', 99),
      Object.values(described),
      [i8(1), i32(2), 'ab', field('', 5)],
      data,
      labels,
    );
  const tagged = (parts) => Object.entries(parts).map(([tag, part]) => [`<${tag}>`, part, `</${tag}>`]);
  const [rows, length] = release === 117 ? [i32, i8] : [i64, i16];
  const header = tagged({
    release: String(release),
    byteorder: isLittleEndian ? 'LSF' : 'MSF',
    K: count(7),
    N: rows(3),
    label: length(0),
    timestamp: i8(0),
  });
  const characteristics = tagged({ ch: [i32(2), 'ab'] });
  const strls = ['GSO', i32(7), rows(1), i8(130), i32(5), 'long\0'];
  const body = {
    header,
    map: field('', 112),
    ...described,
    characteristics,
    data,
    strls,
    value_labels: tagged({ lbl: labels }),
  };
  return join(tagged({ stata_dta: tagged(body) }));
}
