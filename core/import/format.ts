import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { InputError } from '../notice/notice';

const exportFrom = (program: string, how: string): string =>
  `is ${program} data file, which cannot be read here. Export it as CSV first: ${how}.`;

/** By the file's extension or its first bytes. */
const REFUSED: [RegExp, RegExp, string][] = [
  [/\.(z?sav|por)$/i, /^\$FL[23]@/, exportFrom('an SPSS', 'in SPSS, choose File > Export > CSV Data')],
  [/\.dta$/i, /^<stata_dta>/, exportFrom('a Stata', 'in Stata, run export delimited using data.csv')],
  [
    /\.(sas7bdat|xpt)$/i,
    /^HEADER RECORD\*{7}|^\0{12}\xC2\xEA\x81/,
    exportFrom('a SAS', 'in SAS, run proc export data=mydata outfile="data.csv" dbms=csv'),
  ],
  [
    /\.(rds|rda|rdata)$/i,
    /^RD[AX][23]\n/,
    exportFrom('an R', 'in R, run write.csv(data, "data.csv", row.names = FALSE)'),
  ],
  [
    /\.(jmp|mtw|mwx|mpx|omv|jasp|gdtb?)$/i,
    /^<gretldata/,
    exportFrom('another program’s', 'use its Export or Save As command'),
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

/** Web applications export HTML and XML tables under workbook names. A header such as <DATE>,<OPEN> is no markup. */
function isMarkup(firstBytes: Uint8Array, fileName: string): boolean {
  const start = legacyHookDecode(firstBytes, 'utf-8').trimStart();
  if (/^<(\?xml|!doctype|!--|(html|head|body|meta|style|table)[\s>](?![,;\t|]))/i.test(start)) return true;
  return /\.(xlsx?|html?)$/i.test(fileName) && /^<[a-z][^>]*>(?![,;\t|])|<table[\s>]/i.test(start);
}

export function formatOf(
  firstBytes: Uint8Array,
  fileName: string,
): 'text' | 'utf-16' | 'workbook' | 'parquet' {
  const start = String.fromCharCode(...firstBytes);
  const refusal = REFUSED.find(([extension, signature]) => extension.test(fileName) || signature.test(start));
  if (refusal) throw new InputError(`${fileName} ${refusal[2]}`);
  if (isArchive(firstBytes) || isMarkup(firstBytes, fileName)) return 'workbook';
  if (start.startsWith('PAR1') && firstBytes[4] < 32 && firstBytes[4] > 13) return 'parquet';
  return getBOMEncoding(firstBytes)?.startsWith('utf-16') ? 'utf-16' : 'text';
}
