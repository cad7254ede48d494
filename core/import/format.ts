import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { InputError } from '../notice/notice';
import { packageFormatOf } from './packages/formats';

/** By the file's extension or its first bytes. */
const REFUSED: [RegExp, RegExp, string][] = [
  [
    /\.por$/i,
    /^.{40}ASCII SPSS PORT FILE/s,
    'is an SPSS portable file, which cannot be read here. Open it in SPSS or PSPP, and save it as .sav.',
  ],
  [
    /\.sas7bcat$/i,
    /^\0{12}\xC2\xEA\x81\x63/,
    'is a SAS catalog, which holds formats and no data. Open the .sas7bdat file that came with it.',
  ],
  [
    /\.(jmp|mtw|mwx|mpx|omv|jasp|gdtb?)$/i,
    /^<gretldata/,
    'is another program’s data file, which cannot be read here. Export it as CSV first: use its Export or Save As command.',
  ],
  [
    /\.(gz|bz2|xz|7z|zip)$/i,
    /^.\x8B.\0/s,
    'is a compressed archive. Unpack it first, then open the table inside.',
  ],
  [
    /\.pdf$/i,
    /^%PDF-/,
    'is a PDF document, not a table. Copy its table into a spreadsheet, or paste it here.',
  ],
  [
    /\.mht(ml)?$/i,
    /^MIME-Version:/,
    'is a web archive. Open it in a spreadsheet and save it as xlsx or CSV.',
  ],
  [/\.jsonl?$/i, /^\s*\[?\s*\{\s*"/, 'is JSON, not a table. Convert it to CSV first.'],
];

/** The zip of xlsx and ods, or the compound file of xls. */
export function isArchive(bytes: Uint8Array): boolean {
  const start = String.fromCharCode(...bytes.subarray(0, 4));
  return start === 'PK\x03\x04' || start === '\xD0\xCF\x11\xE0';
}

/** Enough for a signature, and for what a page may have before its first tag. */
export const FIRST_BYTES = 4096;

/** Markup in UTF-16 shows it by its opening bracket, with no byte-order mark. */
export const wideEncodingOf = ([first, second]: Uint8Array): string | undefined =>
  first === 60 && second === 0 ? 'utf-16le' : first === 0 && second === 60 ? 'utf-16be' : undefined;

/** Web applications export HTML and XML tables under workbook names. A header such as <DATE>,<OPEN> is no markup. */
function isMarkup(firstBytes: Uint8Array, fileName: string): boolean {
  const start = legacyHookDecode(firstBytes, wideEncodingOf(firstBytes) ?? 'utf-8').trimStart();
  if (/^<(\?xml|!doctype|!--|(html|head|body|meta|style|table)[\s>](?![,;\t|]))/i.test(start)) return true;
  return /\.(xlsx?|html?)$/i.test(fileName) && /^<[a-z][^>]*>(?![,;\t|])|<table[\s>]/i.test(start);
}

export function formatOf(
  firstBytes: Uint8Array,
  fileName: string,
): 'text' | 'utf-16' | 'workbook' | 'parquet' | 'package' {
  const start = String.fromCharCode(...firstBytes);
  // Before the refusals, since R's files are compressed as archives are.
  if (packageFormatOf(firstBytes, fileName)) return 'package';
  const refusal = REFUSED.find(([extension, signature]) => extension.test(fileName) || signature.test(start));
  if (refusal) throw new InputError(`${fileName} ${refusal[2]}`);
  if (isArchive(firstBytes) || isMarkup(firstBytes, fileName)) return 'workbook';
  if (start.startsWith('PAR1') && firstBytes[4] < 32 && firstBytes[4] > 13) return 'parquet';
  return getBOMEncoding(firstBytes)?.startsWith('utf-16') ? 'utf-16' : 'text';
}
