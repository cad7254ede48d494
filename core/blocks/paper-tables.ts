import { countText } from '../notice/phrases';
import { noteOnPage, type TableBlock, type TableColumn } from './block';
import { type PageCell, pageRows } from './page-table';

const MOST_PAPER_ROWS = 2000;
const WRAPPED_TEXT = 26;
const TIGHTLY_WRAPPED_TEXT = 16;
const WRAPPED_LABEL = 13;
/** Type of 9, 8 and 7 points. */
const SCALES = [1, 8 / 9, 7 / 9];
const COLUMN_GAP = 1.8;
const SHORT_LINES = 14;
/** A table of models is read from head to foot, so it is worth a larger gap on the page before. */
const SHORT_LINES_WITH_FOOT = 36;

/** Whether a label's words may have to be broken to fit its column. */
export const hasLongWord = (label: string): boolean =>
  label.split(/\s+/).some((word) => word.length > WRAPPED_LABEL);

/** Whether a table takes few enough lines to be kept on one page. */
export const isShort = (rows: readonly PageCell[][], { footFrom }: TableBlock): boolean =>
  rows
    .map((row) =>
      Math.max(
        ...row.map(({ text, below }) =>
          below ? 1 + below.split('\n').length : Math.ceil(text.length / WRAPPED_TEXT),
        ),
      ),
    )
    .reduce((sum, lines) => sum + lines, 0) <= (footFrom === undefined ? SHORT_LINES : SHORT_LINES_WITH_FOOT);

/** About how many digits wide a text is set. */
function setWidth(text: string): number {
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  return text.length - 0.5 * count(/[.,: ()]/g) - 0.15 * count(/[a-z]/g) + 0.15 * count(/[A-Z]/g);
}

/** Words among figures may take a line each. */
const wrapped = (text: string): number => Math.max(...text.split(' ').map(setWidth));

function columnLength(
  { label, format, isCentred }: TableColumn,
  cells: readonly PageCell[],
  wrapAt: number,
): number {
  const widest = cells.reduce(
    (most, cell) =>
      Math.max(
        most,
        (isCentred ? wrapped : setWidth)(cell.text) + cell.pad,
        ...cell.below.split('\n').map(setWidth),
      ),
    0,
  );
  const word = Math.max(...label.split(/\s+/).map(setWidth));
  // A label takes three lines if it can, and about six at most: Chromium repeats no header that is much taller.
  const header = Math.max(Math.min(WRAPPED_LABEL, Math.max(word, label.length / 3)), label.length / 6);
  return COLUMN_GAP + Math.max(header, Math.min(format === 'text' ? wrapAt : WRAPPED_TEXT, widest));
}

export interface PaperTable extends TableBlock {
  /** How many digits wide each column must be. */
  lengths: number[];
  /** Below 1 where smaller type keeps the table in one piece. */
  scale: number;
  /** A part after the first, which keeps the table's number. */
  isContinued: boolean;
}

/** A table in as many parts as a page needs that is `usual` characters wide. Each part repeats the first column. */
export function paperTables(whole: TableBlock, digits: number, usual: number): PaperTable[] {
  const table = { ...whole, rows: whole.rows.slice(0, MOST_PAPER_ROWS) };
  const rows = pageRows(table, digits);
  const lengthsAt = (wrapAt: number): number[] =>
    table.columns.map((column, j) =>
      columnLength(
        column,
        rows.map((row) => row[j]),
        wrapAt,
      ),
    );
  // Text wraps more tightly, and then the type shrinks, if that keeps the table in one piece.
  const [loose, tight] = [WRAPPED_TEXT, TIGHTLY_WRAPPED_TEXT].map(lengthsAt);
  const { lengths, scale } = SCALES.flatMap((scale) =>
    [loose, tight].map((lengths) => ({ lengths, scale })),
  ).find(({ lengths, scale }) => scale * lengths.reduce((sum, length) => sum + length, 0) <= usual) ?? {
    lengths: loose,
    scale: 1,
  };
  const across = usual / scale;
  const split = (room: number): number[][] => {
    const parts = [[0]];
    for (let j = 1; j < lengths.length; j++) {
      const part = parts[parts.length - 1];
      if (part.length > 1 && part.reduce((sum, k) => sum + lengths[k], lengths[j]) > room) parts.push([0, j]);
      else part.push(j);
    }
    return lengths.length ? parts : [];
  };
  // The least room that needs no more parts makes them equally full.
  let room = across;
  const count = split(across).length;
  while (count > 1 && room > 1 && split(room - 1).length === count) room--;
  const cut =
    whole.rows.length > MOST_PAPER_ROWS
      ? `These are the first ${countText(MOST_PAPER_ROWS)} of ${countText(whole.rows.length)} rows. CSV has them all.`
      : '';
  return split(room).map((part, k) => ({
    ...table,
    title: count > 1 ? `${table.title} (part ${k + 1} of ${count})` : table.title,
    columns: part.map((j) => table.columns[j]),
    scale,
    isContinued: k > 0,
    lengths: part.map((j) => lengths[j]),
    note: k === count - 1 ? `${noteOnPage(table)} ${cut}`.trim() : undefined,
    legend: undefined,
  }));
}
