import { checkShape } from '../../import/limits';
import { pastedRows, startsWithHeader } from '../../import/pasted';
import type { ImportSettings } from '../../import/settings';
import { tidy } from '../../import/spelling/words';
import { InputError, type Notice } from '../../notice/notice';
import { counted, listText } from '../../notice/phrases';
import { indices } from '../../numeric/sums';
import { blankColumn, takeRows, withColumn } from '../../table/edit';
import { allRows } from '../../table/rows';
import { createTable, findColumn } from '../../table/table';
import { writeCells } from '../../table/write';
import { offeringAgain, readInto } from '../data/enter-cells';
import type { Project } from '../project';
import { enteredRows, matchingColumn, withRows } from './rows';

interface RowsEntry {
  /** The first row to write. Without one the rows are added at the end. */
  row?: number;
  /** The columns that cells go to from left to right, unless a paste starts with names. */
  columns: string[];
  text: string;
  /** Typed into one cell, so tabs and line ends in it part nothing. */
  isTyped: boolean;
  settings: ImportSettings;
}

/** Writes a block of texts under the given names, reading each as the data's column of that name would. */
export function writeRows(
  project: Project,
  { row, settings }: Pick<RowsEntry, 'row' | 'settings'>,
  names: readonly string[],
  block: readonly string[][],
): Project {
  const { table: before } = enteredRows(project);
  const from = row ?? before.rowCount;
  const count = Math.max(before.rowCount, from + block.length);
  checkShape(count, before.columns.length + names.length);
  const rows = indices(block.length).map((i) => from + i);
  const grown =
    count > before.rowCount
      ? before.columns.map((column) => takeRows(column, allRows(count)))
      : before.columns;
  let table = createTable(grown, count);
  const notices: Notice[] = [];
  names.forEach((name, at) => {
    if (!name) return;
    const old = findColumn(table, name);
    const target = old ?? blankColumn(name, count);
    const texts = block.map((cells) => cells[at] ?? '');
    const meaning = readInto(project, findColumn(project.table, name) ?? target, texts, settings, false);
    notices.push(...meaning.notices.filter((notice) => !notice.rows));
    const column = writeCells(target, rows, meaning.column);
    table = old ? withColumn(table, column) : { ...table, columns: [...table.columns, column] };
  });
  return withRows(project, table, notices.slice(0, 12));
}

/** Lines of a CSV file are recognised by the data's names in the first of them. */
function namedBlock({ table }: Project, text: string): { names: string[]; block: string[][] } | undefined {
  const [firstLine] = text.split(/[\r\n]/, 1);
  for (const delimiter of ['tab', 'semicolon', 'comma'] as const) {
    const [headings] = pastedRows(firstLine || ' ', delimiter);
    if (!headings.some((heading) => matchingColumn(table, heading))) continue;
    const names = headings.map((heading) => matchingColumn(table, heading)?.name ?? tidy(heading));
    return { names, block: pastedRows(text, delimiter).slice(1) };
  }
  return undefined;
}

/** A first row that holds levels of the columns it would go to is values, even if a level is also a column's name. */
function holdsValues({ table }: Project, columns: readonly string[], cells: readonly string[]): boolean {
  return cells.some((cell, at) => {
    const column = findColumn(table, columns[at]);
    return column?.kind === 'categorical' && tidy(cell) !== column.name && column.levels.includes(tidy(cell));
  });
}

function pastedBlock(project: Project, { text, columns }: RowsEntry): { names: string[]; block: string[][] } {
  const block = pastedRows(text);
  const named = holdsValues(project, columns, block[0]) ? undefined : namedBlock(project, text);
  if (named?.block.length) return named;
  const wanted = listText(columns, 6);
  if (named) throw new InputError('Only column names were pasted. Copy the rows below them too.');
  if (startsWithHeader(block))
    throw new InputError(
      `The pasted names, ${listText(block[0], 6)}, are not the data’s. This model needs ${wanted}.`,
    );
  const width = block.reduce((most, cells) => Math.max(most, cells.findLastIndex(tidy) + 1), 1);
  if (width > columns.length)
    throw new InputError(
      `${counted(width, 'column')} were pasted where there is room for only ${wanted}. Copy the columns’ names too, and they will be matched by name.`,
    );
  return { names: columns.slice(0, width), block };
}

export function enterRows(project: Project, entry: RowsEntry): Project {
  const placed = { ...entry, row: entry.row ?? enteredRows(project).table.rowCount };
  const { names, block } =
    entry.isTyped || !entry.text.trim()
      ? { names: entry.columns.slice(0, 1), block: [[entry.text]] }
      : pastedBlock(project, entry);
  const written = writeRows(project, placed, names, block);
  const { rows, notices } = written.prediction;
  return withRows(written, rows, offeringAgain(notices, 'enterPredictionCells', placed));
}
