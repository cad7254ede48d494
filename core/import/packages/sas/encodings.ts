const run = (first: number, names: string[]): [number, string][] => names.map((name, i) => [first + i, name]);

const ENCODINGS = new Map([
  ...run(
    29,
    [1, 2, 3, 4, 5, 6, 7, 8, 9].map((part) => `iso-8859-${part}`),
  ),
  ...run(39, ['iso-8859-11', 'iso-8859-15']),
  ...run(
    60,
    [0, 1, 2, 3, 4, 5, 6, 7, 8].map((digit) => `windows-125${digit}`),
  ),
  ...run(125, ['gb18030', 'gbk']),
  ...run(140, ['euc-kr', 'euc-kr', 'euc-kr']),
  [49, 'ibm866'],
  [51, 'windows-874'],
  [69, 'macintosh'],
  [118, 'big5'],
  [123, 'big5'],
  [134, 'euc-jp'],
  [136, 'euc-kr'],
  [138, 'shift_jis'],
  [167, 'iso-2022-jp'],
  [205, 'gb18030'],
  [227, 'iso-8859-14'],
  [242, 'iso-8859-13'],
  [246, 'x-mac-cyrillic'],
  [248, 'shift_jis'],
]);

/** Unstated, ASCII and "any". */
const OPEN_CODES = [0, 28, 204];
const UTF_8 = 20;

export const encodingOf = (code: number): string | undefined =>
  code === UTF_8 ? 'utf-8' : ENCODINGS.get(code);

export const isKnownEncoding = (code: number): boolean => OPEN_CODES.includes(code) || !!encodingOf(code);
