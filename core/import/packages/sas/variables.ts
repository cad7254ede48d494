import { checkpoint } from '../../../runtime/host';
import { sharedFloats } from '../../../runtime/shared';
import { damaged } from '../cursor';
import { checkFrame, type DeclaredColumn } from '../frame';
import { type Decode, TextGatherer } from '../texts';

/** From 1 January 1960, where SAS counts from, to 1970. */
const EPOCH_DAYS = 3653;

const anyOf = (names: string): RegExp =>
  new RegExp(`^(${names.trim().split(/\s+/).join('|')})\\d*\\.?\\d*$`, 'i');

const DATE_FORMATS =
  anyOf(`DATE DAY DOWNAME JULDAY JULIAN MINGUO MONNAME MONTH MONYY NENGO PDJUL[GI] QTRR? YEAR YYMON
  (DDMMYY|MMDDYY|YYMMDD|MMYY|YYMM|YYQR?)[BCDNPS]? WEEK(DATE|DATX|DAY|[UVW]) YYWEEK[UVW] WORDDAT[EX] H(EB)?DATE
  (B|E|IS|ND)8601DA NLDATE[A-Z]{0,3} [A-Z]{3}DF(DD|DE|DN|DWN|MN|MY|WDX|WKX)`);
const DATETIME_FORMATS = anyOf(`DATETIME DATEAMPM MDYAMPM DT(DATE|MONYY|WKDATX|YEAR|YYQC|WEEKV)
  (B|E|IS|ND)8601(D[NTXZ]|LX) NLDATM[A-Z]{0,4} [A-Z]{3}DFDT`);
const TIME_FORMATS = anyOf('TIME TIMEAMPM TOD HHMM HOUR MMSS (B|E|IS|ND)8601(T[MXZ]|LZ) NLTIM(E|AP)');

export interface Variable {
  name: string;
  label: string;
  format: string;
  isText: boolean;
  /** Its bytes within a row. */
  offset: number;
  width: number;
}

/** Reads a number that is stored in its `width` most significant bytes. Every sort of missing value is NaN. */
export type NumberAt = (view: DataView, position: number, width: number) => number;

function meaningOf({ format, isText }: Variable): Partial<DeclaredColumn> {
  if (isText) return {};
  if (DATE_FORMATS.test(format)) return { toDays: (days) => days - EPOCH_DAYS };
  if (DATETIME_FORMATS.test(format)) return { toDays: (seconds) => (seconds - 86_400 * EPOCH_DAYS) / 86_400 };
  return { isSeconds: TIME_FORMATS.test(format) };
}

export function checkVariables(variables: readonly Variable[], rowLength: number): void {
  let used = 0;
  for (const { offset, width, isText } of variables) {
    used += width;
    if (offset < 0 || Math.max(offset + width, used) > rowLength || (!isText && (width < 2 || width > 8)))
      damaged('a column does not fit in its row');
  }
}

/** Both of SAS's formats store rows of fixed length. */
export class RowGatherer {
  readonly columns: DeclaredColumn[];
  private row = 0;

  constructor(
    private readonly variables: readonly Variable[],
    private readonly rowCount: number,
    decode: Decode,
    private readonly numberAt: NumberAt,
  ) {
    checkFrame(rowCount, variables.length);
    this.columns = variables.map((variable) => ({
      name: variable.name,
      label: variable.label,
      values: variable.isText ? new TextGatherer(rowCount, decode) : sharedFloats(rowCount),
      ...meaningOf(variable),
    }));
  }

  add({ bytes, view }: { bytes: Uint8Array; view: DataView }, start: number): void {
    const { variables, columns, numberAt } = this;
    const row = this.row++;
    if (row % 1024 === 0) checkpoint({ label: 'Reading the data', fraction: row / this.rowCount });
    for (let i = 0; i < variables.length; i++) {
      const { offset, width, isText } = variables[i];
      const { values } = columns[i];
      if (isText) (values as TextGatherer).set(row, bytes, start + offset, start + offset + width);
      else (values as Float64Array)[row] = numberAt(view, start + offset, width);
    }
  }
}
