import { checkShape } from '../../import/limits';
import { pastedCells, pastedRows, startsWithHeader } from '../../import/pasted';
import { tidy } from '../../import/spelling/words';
import { InputError, type Notice } from '../../notice/notice';
import { counted, listText } from '../../notice/phrases';
import { indices } from '../../numeric/sums';
import { blankColumn, takeRows, withColumn } from '../../table/edit';
import { allRows } from '../../table/rows';
import { type Column, createTable, findColumn, lengthOf } from '../../table/table';
import { writeCells } from '../../table/write';
import { readEntry, spellingFor, spellingNotices } from '../data/read-entry';
import { typedSpelling, withSpelling } from '../data/typed-spelling';
import { cellName } from '../data/write-block';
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
}

interface Block {
  names: string[];
  block: string[][];
  notices?: Notice[];
}

/** Writes each of `sources` down the column of its name, from row `from` or else at the end. */
export function writeRows(
  project: Project,
  sources: readonly Column[],
  from?: number,
  notices?: Notice[],
): Project {
  const { table: before } = enteredRows(project);
  const first = from ?? before.rowCount;
  const rows = indices(sources.length && lengthOf(sources[0])).map((i) => first + i);
  const count = Math.max(before.rowCount, first + rows.length);
  checkShape(count, before.columns.length + sources.length);
  const grown =
    count > before.rowCount
      ? before.columns.map((column) => takeRows(column, allRows(count)))
      : before.columns;
  let table = createTable(grown, count);
  for (const source of sources) {
    const old = findColumn(table, source.name);
    const column = writeCells(old ?? blankColumn(source.name, count), rows, source);
    table = old ? withColumn(table, column) : { ...table, columns: [...table.columns, column] };
  }
  return withRows(project, table, notices);
}

/** Lines of a CSV file are recognised by the data's names in the first of them. */
function namedBlock({ table }: Project, text: string): Block | undefined {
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

function pastedBlock(project: Project, { text, columns, row = Infinity }: RowsEntry): Block {
  const isAtEnd = row >= enteredRows(project).table.rowCount;
  const { block, notices } = pastedCells(
    text,
    typedSpelling(project),
    (_, width) => isAtEnd && width <= columns.length,
  );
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
  return { names: columns.slice(0, width), block, notices };
}

/** Each text is read as the data's column of that name would read it. */
export function enterRows(project: Project, entry: RowsEntry): Project {
  const { table } = enteredRows(project);
  const from = entry.row ?? table.rowCount;
  const {
    names,
    block,
    notices = [],
  }: Block = entry.isTyped || !entry.text.trim()
    ? { names: entry.columns.slice(0, 1), block: [[entry.text]] }
    : pastedBlock(project, entry);
  const entries = names.flatMap((name, at) => {
    const column = findColumn(project.table, name) ?? findColumn(table, name) ?? blankColumn(name, 0);
    return name ? { column, texts: block.map((cells) => cells[at] ?? '') } : [];
  });
  const spelling = spellingFor(project, entries);
  const sources = entries.map((each) =>
    readEntry(project, each, spelling, (index) => cellName(from + index, each.column.name)),
  );
  return writeRows(withSpelling(project, spelling), sources, from, [
    ...notices,
    ...spellingNotices(typedSpelling(project), spelling),
  ]);
}
