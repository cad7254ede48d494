import { addressOf, type CellStyle, type SheetCell } from './sheet';

/** A cell to be: a constant, which is never read as a formula, or a formula. */
export type Entry = number | string | undefined | { formula: string };

/** The lower part of a calculator: steps down the first columns, and lists beside them. */
export interface Workings {
  /** In the order in which they can be worked out. */
  cells: SheetCell[];
  /** The address of a row that holds this entry. An entry that is there already is not repeated. */
  step(label: string, entry: number | string | { formula: string }): string;
  /** Rows under headings of their own, and the range of each of their columns after the labels. */
  table(headings: string[], rows: Entry[][]): string[];
  /** The range of a new column at the side. */
  list(heading: string, entries: readonly Entry[], style?: CellStyle): string;
  /** The address of a list's entry, from 0. */
  entryOf(range: string, place: number): string;
  /** A number as an operand. Excel keeps only 15 digits of one that is written in a formula. */
  number(value: number): string;
  /** While `test` holds or is an error, the message takes the prediction's place. The first such message wins. */
  refuse(test: string, message: string): void;
  /** While `test` holds, the message stands under the prediction. */
  warn(test: string, message: string): void;
  /** Operands that give those messages, or no text. */
  refusal: string;
  warning: string;
}

const FIRST_LIST_COLUMN = 5;
const LONGEST_NAME = 60;

/** Short enough for a message, since a text within a formula has at most 255 characters. */
export const shortName = (name: string): string =>
  name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME - 1)}…` : name;

export const quoted = (text: string): string =>
  `"${text.replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, ' ').replaceAll('"', '""')}"`;

/** `top` is the first row. */
export function openWorkings(top: number): Workings {
  const cells: SheetCell[] = [];
  const steps = new Map<string, string>();
  let row = top;
  let listColumn = FIRST_LIST_COLUMN;
  let checkRow = top;
  const put = (place: Pick<SheetCell, 'column' | 'row' | 'style'>, entry: Entry): string => {
    if (entry !== undefined)
      cells.push({
        ...place,
        style: place.style ?? 'working',
        ...(typeof entry === 'object' ? entry : { value: entry }),
      });
    return addressOf(place);
  };
  const range = (column: number, first: number, count: number): string =>
    `${addressOf({ column, row: first })}:${addressOf({ column, row: first + count - 1 })}`;
  const checkColumn = listColumn++;
  const check = (formula: string): string => put({ column: checkColumn, row: ++checkRow }, { formula });
  put({ column: checkColumn, row: top, style: 'heading' }, 'Checks');
  ['Step', 'Value'].forEach((heading, column) => put({ column, row, style: 'heading' }, heading));

  const workings: Workings = {
    cells,
    refusal: '""',
    warning: '""',
    step(label, entry) {
      const key = JSON.stringify(entry);
      if (!steps.has(key)) {
        put({ column: 0, row: ++row }, label);
        steps.set(key, put({ column: 1, row }, entry));
      }
      return steps.get(key) as string;
    },
    table(headings, rows) {
      row += 2;
      const first = row + 1;
      headings.forEach((heading, column) => put({ column, row, style: 'heading' }, heading));
      rows.forEach((entries, i) =>
        entries.forEach((entry, column) => put({ column, row: first + i }, entry)),
      );
      row += rows.length + 1;
      return headings.slice(1).map((_, j) => range(j + 1, first, rows.length));
    },
    list(heading, entries, style) {
      const column = listColumn++;
      put({ column, row: top, style: 'heading' }, heading);
      entries.forEach((entry, i) => put({ column, row: top + 1 + i, style }, entry));
      return range(column, top + 1, entries.length);
    },
    entryOf: (list, place) => list.replace(/\d+:.*/, (rest) => String(parseInt(rest) + place)),
    number(value) {
      if (!Number.isFinite(value)) return 'NA()';
      if (Number(value.toPrecision(15)) !== value) return workings.step('Constant', value);
      const text = String(value).toUpperCase();
      return value < 0 ? `(${text})` : text;
    },
    refuse(test, message) {
      const { refusal } = workings;
      workings.refusal = check(`IF(${refusal}<>"",${refusal},IF(IFERROR(${test},1),${quoted(message)},""))`);
    },
    warn(test, message) {
      const { warning } = workings;
      // A cell's text has a limit, and the inputs carry their own notes.
      workings.warning = check(
        `${warning}&IF(IFERROR(AND(LEN(${warning})<150,${test}),0),${quoted(`${message} `)},"")`,
      );
    },
  };
  return workings;
}
