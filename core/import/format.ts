import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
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
  [/\.jsonl?$/i, /^\s*\[?\s*\{\s*"/, 'is JSON, not a table. Convert it to CSV first.'],
];

export function formatOf(
  firstBytes: Uint8Array,
  fileName: string,
): 'text' | 'utf-16' | 'workbook' | 'parquet' {
  const start = String.fromCharCode(...firstBytes);
  const refusal = REFUSED.find(([extension, signature]) => extension.test(fileName) || signature.test(start));
  if (refusal) throw new InputError(`${fileName} ${refusal[2]}`);
  if (start.startsWith('PK\x03\x04') || start.startsWith('\xD0\xCF\x11\xE0')) return 'workbook';
  // Web applications export HTML and XML tables under workbook names.
  if (/^(\xEF\xBB\xBF)?\s*<(\?xml|!doctype|html|table)/i.test(start)) return 'workbook';
  if (start.startsWith('PAR1') && firstBytes[4] < 32 && firstBytes[4] > 13) return 'parquet';
  return getBOMEncoding(firstBytes)?.startsWith('utf-16') ? 'utf-16' : 'text';
}
