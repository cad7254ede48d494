import type { Spelling } from '../../import/settings';
import { readNumber, spellingOfTexts, withMark } from '../../import/spelling/typed';
import { InputError } from '../../notice/notice';
import { hiddenCells } from '../../project/data/hidden-cells';
import type { Range } from '../../project/data/range';
import { rowsBetween, shownRows } from '../../project/data/shown-rows';
import { typedSpelling } from '../../project/data/typed-spelling';
import { editorText } from '../../project/data/typed-values';
import type { Project } from '../../project/project';
import { heldOutRows } from '../../project/validation/held-out-rows';
import { checkpoint } from '../../runtime/host';
import { cellText, dateText } from '../../table/cell-text';
import { maskOf, rowsWithIds } from '../../table/rows';
import type { Column } from '../../table/table';

const SHOWN_DIGITS = 7;
const MOST_DECIMALS = 6;
const MOST_PAGE_CELLS = 20_000;

export interface PageRow {
  position: number;
  state?: 'excluded' | 'held out';
  /** Null where the cell is sealed. `text` is all of it, for editing; `shown` may be rounded. */
  cells: ({ text: string; shown: string } | null)[];
}

const decimalsIn = (value: number): number =>
  String(Number(value.toPrecision(12))).split('.')[1]?.length ?? 0;

/** Numbers share the decimals of their column's first rows, so that their points line up. */
function displayer(
  column: Column,
  spelling: Spelling,
  isHidden: (row: number) => boolean,
): (row: number) => string {
  if (column.kind !== 'numeric') return (row) => cellText(column, row);
  const first = column.values
    .subarray(0, 200)
    .filter((value, row) => Number.isFinite(value) && !isHidden(row));
  const wanted = first.reduce((most, value) => Math.max(most, decimalsIn(value)), 0);
  const largest = first.reduce((most, value) => Math.max(most, Math.abs(value)), 1);
  const decimals =
    wanted <= MOST_DECIMALS ? wanted : Math.max(2, SHOWN_DIGITS - 1 - Math.floor(Math.log10(largest)));
  return (row) => {
    const value = column.values[row];
    if (Number.isNaN(value)) return '';
    const fixed = value.toFixed(decimals);
    const isFaithful =
      Number(fixed) === value || (wanted > MOST_DECIMALS && Math.abs(value) >= 10 ** (2 - decimals));
    const rounded = Number(value.toPrecision(SHOWN_DIGITS + 3));
    const text = isFaithful ? fixed : String(Number.isFinite(rounded) ? rounded : value);
    return withMark(text, spelling).replace(/^-/, '−');
  };
}

/** The cells that the grid is showing. */
export function gridPage(project: Project, { top, bottom, left, right }: Range): PageRow[] {
  const { table } = project;
  const spelling = typedSpelling(project);
  const hidden = hiddenCells(project);
  const columns = table.columns.slice(left, right + 1);
  const rows = rowsBetween(project, top, bottom);
  if (rows.length * columns.length > MOST_PAGE_CELLS)
    throw new InputError('That is too many cells for one page.');
  const displays = columns.map((column) =>
    displayer(column, spelling, (row) => hidden.has(column.name, row)),
  );
  const isExcluded = maskOf(rowsWithIds(table.rowIds, project.excluded), table.rowCount);
  const isHeldOut = maskOf(heldOutRows(project), table.rowCount);
  return Array.from(rows, (position) => ({
    position,
    state: isExcluded[position] ? 'excluded' : isHeldOut[position] ? 'held out' : undefined,
    cells: columns.map((column, k) =>
      hidden.has(column.name, position)
        ? null
        : { text: editorText(column, position, spelling), shown: displays[k](position) },
    ),
  }));
}

/** Whether a row's cell contains `sought`, which is in lower case. A number must equal it. */
function matcher(column: Column, sought: string, spelling: Spelling): ((row: number) => boolean) | undefined {
  if (column.kind === 'categorical') {
    const matches = column.levels.map((level) => level.toLowerCase().includes(sought));
    return matches.includes(true) ? (row) => matches[column.codes[row]] : undefined;
  }
  const { values } = column;
  if (column.kind === 'date')
    return /^\d{4}[-\d :]*$/.test(sought)
      ? (row) => !Number.isNaN(values[row]) && dateText(values[row]).startsWith(sought)
      : undefined;
  const number = readNumber(sought, spellingOfTexts([sought], spelling));
  // To as many decimals as were typed, so that a number can be found as it is shown.
  const typedDecimals = (spelling.decimal === 'comma' ? /,(\d+)$/ : /\.(\d+)$/).exec(sought)?.[1].length ?? 0;
  const slack = typedDecimals > 2 ? 0.5 * 10 ** -typedDecimals : 0;
  return Number.isFinite(number) ? (row) => Math.abs(values[row] - number) <= slack : undefined;
}

export interface Place {
  row: number;
  column: number;
}

/** The next matching place after `from` in reading order, round the end and back; with how many there are. */
export function findCell(
  project: Project,
  text: string,
  from: Place,
  backwards: boolean,
): { place?: Place; index: number; count: number } {
  const rows = shownRows(project);
  const hidden = hiddenCells(project);
  const { columns } = project.table;
  const start = from.row * columns.length + Math.min(from.column, columns.length - 0.5);
  const found = { first: Infinity, last: -1, next: Infinity, previous: -1, before: 0, upTo: 0, count: 0 };
  columns.forEach((column, place) => {
    checkpoint();
    const matches = text.trim()
      ? matcher(column, text.trim().normalize('NFC').toLowerCase(), typedSpelling(project))
      : undefined;
    for (let i = 0; matches && i < rows.length; i++) {
      if (!matches(rows[i]) || hidden.has(column.name, rows[i])) continue;
      const at = i * columns.length + place;
      found.count++;
      found.first = Math.min(found.first, at);
      found.last = Math.max(found.last, at);
      if (at > start) found.next = Math.min(found.next, at);
      else found.upTo++;
      if (at < start) [found.previous, found.before] = [Math.max(found.previous, at), found.before + 1];
    }
  });
  const { count, before, upTo } = found;
  if (!count) return { index: 0, count };
  const forward = upTo < count ? [found.next, upTo + 1] : [found.first, 1];
  const [at, index] = backwards ? (before ? [found.previous, before] : [found.last, count]) : forward;
  return { place: { row: Math.floor(at / columns.length), column: at % columns.length }, index, count };
}
