import { InputError } from '../../core/notice/notice';
import { countText } from '../../core/notice/phrases';
import { hiddenCells } from '../../core/project/data/hidden-cells';
import type { Project } from '../../core/project/project';
import { checkpoint } from '../../core/runtime/host';
import { daysToSerial } from '../../core/import/spelling/dates';
import { cellText } from '../../core/table/cell-text';
import { isMissing } from '../../core/table/edit';
import type { Column } from '../../core/table/table';
import { delimited } from './csv';

const MOST_WORKBOOK_CELLS = 5_000_000;
const MOST_WORKBOOK_ROWS = 1_048_575;
const CELLS_IN_A_PIECE = 100_000;

interface Dialect {
  delimiter: string;
  mark: '.' | ',';
}

/** A lone sign, as in a two-level design, can run nothing. */
const field = (text: string, { delimiter, mark }: Dialect): string =>
  text === '+' || text === '-' ? text : delimited([[text]], mark, delimiter).slice(0, -2);

function fieldWriter(column: Column, dialect: Dialect): (row: number) => string {
  if (column.kind === 'categorical') {
    const fields = new Map<number, string>([[-1, '']]);
    return (row) => {
      const code = column.codes[row];
      if (!fields.has(code)) fields.set(code, field(column.levels[code], dialect));
      return fields.get(code) ?? '';
    };
  }
  if (column.kind === 'date' || dialect.mark === '.') return (row) => cellText(column, row);
  return (row) => cellText(column, row).replace('.', ',');
}

export const headerLine = (columns: readonly Column[], dialect: Dialect): string =>
  `${columns.map(({ name }) => field(name, dialect)).join(dialect.delimiter)}\r\n`;

/** Lines of delimited text, some thousands at a time. Sealed cells are empty. */
export function* linesOf(
  project: Project,
  rows: Uint32Array,
  columns: readonly Column[],
  dialect: Dialect,
): Generator<string> {
  const hidden = hiddenCells(project);
  const writers = columns.map((column) => {
    const write = fieldWriter(column, dialect);
    return hidden.columns.has(column.name)
      ? (row: number) => (hidden.has(column.name, row) ? '' : write(row))
      : write;
  });
  const step = Math.ceil(CELLS_IN_A_PIECE / columns.length);
  for (let from = 0; from < rows.length; from += step) {
    checkpoint({ label: 'Writing the data', fraction: from / rows.length });
    const lines = Array.from(rows.subarray(from, from + step), (row) =>
      writers.map((write) => write(row)).join(dialect.delimiter),
    );
    yield `${lines.join('\r\n')}\r\n`;
  }
}

export async function dataWorkbook(project: Project, rows: Uint32Array): Promise<Uint8Array> {
  const { columns } = project.table;
  if (rows.length > MOST_WORKBOOK_ROWS || rows.length * columns.length > MOST_WORKBOOK_CELLS)
    throw new InputError(
      `A workbook can take ${countText(MOST_WORKBOOK_ROWS)} rows and ${countText(MOST_WORKBOOK_CELLS)} cells. Export this table as CSV.`,
    );
  const { utils, write } = await import('@e965/xlsx');
  const hidden = hiddenCells(project);
  const cellOf = (column: Column, row: number): unknown => {
    if (isMissing(column, row) || hidden.has(column.name, row)) return null;
    if (column.kind === 'numeric') return column.values[row];
    // Spreadsheets have no dates before 1900.
    if (column.kind === 'categorical' || daysToSerial(column.values[row]) < 1)
      return cellText(column, row).slice(0, 32_767);
    const days = column.values[row];
    return {
      t: 'n',
      v: daysToSerial(days),
      z: Number.isInteger(days) ? 'yyyy-mm-dd' : 'yyyy-mm-dd hh:mm:ss',
    };
  };
  const cells = Array.from(rows, (row) => columns.map((column) => cellOf(column, row)));
  const sheet = utils.aoa_to_sheet([columns.map(({ name }) => name), ...cells], { dense: true });
  sheet['!cols'] = columns.map(({ name }) => ({ wch: Math.min(40, Math.max(12, name.length + 2)) }));
  return write(utils.book_new(sheet, 'Data'), {
    type: 'buffer',
    bookType: 'xlsx',
    compression: true,
    bookSST: true,
  }) as Uint8Array;
}
