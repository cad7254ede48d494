import type { Fix, Notice } from '../notice/notice';
import type { Addressed } from './address';
import type { Chart, Mark } from './chart';
import type { Remarks } from './remarks';

/** Null and NaN are a figure that does not exist, shown as "n/a". For a blank cell, give '' or leave the key out. */
export type Cell = string | number | null;

/**
 * `number`: significant digits, with decimals lined up down the column. `count`: a whole number.
 * `statistic`: t, F and AIC, to two or three decimals. `proportion`: R² and its kin, to four. `p`: with "< 0.001".
 * `percent`: a fraction, so that 0.25 reads 25.0%.
 */
export type Format = 'text' | 'number' | 'count' | 'statistic' | 'proportion' | 'p' | 'percent';

export interface TableColumn {
  key: string;
  label: string;
  format: Format;
  /** One line that explains the statistic, shown on hover or focus. */
  help?: string;
  /** The key of an interval's upper end. A page shows "a to b"; a spreadsheet gets two columns. */
  to?: string;
  /** A standard error, or with `to` an interval. A page shows it in brackets below; a spreadsheet gives it columns. */
  below?: { key: string; label: string; to?: string };
  /** The keys of the stars that follow the figure, and of a p-value on a line below it. */
  stars?: string;
  p?: string;
  /** For figures in different units, which share no decimals. */
  hasManySizes?: boolean;
  /** For a column that mixes figures and words. */
  isCentred?: boolean;
}

export interface TableBlock extends Addressed {
  type: 'table';
  /** The table's name for `--tables` and `--json`. */
  id: string;
  title: string;
  columns: TableColumn[];
  /** Raw values. Keys without a column, such as `model` and R's `term`, appear only in `--json`. */
  rows: Record<string, Cell>[];
  /** `figures` shows a one-row table as large numbers with their labels below. */
  layout?: 'figures';
  /** By position in `rows`: a format for that row's numbers, in place of their columns' own. */
  rowFormats?: Record<number, Format>;
  /** The first of the rows that describe the columns, which stand below a rule. */
  footFrom?: number;
  isApa?: boolean;
  /** Positions in `rows` to emphasise. */
  highlight?: number[];
  /** Each line is about the data's row whose number, from 1, is its `row`. It is then named and selected as a chart's point is. */
  listsRows?: boolean;
  /** By position in `rows`: a button at the row's end, in the window only. `name` is for screen readers. */
  actions?: (Fix & { name: string; isDone: boolean })[];
  note?: string;
  /** What bold type or brackets mean. A spreadsheet has neither, and leaves this out. */
  legend?: string;
}

export interface ChartBlock extends Chart, Addressed {
  type: 'chart';
  id: string;
  title: string;
  /** What it is called without its bands and error bars, if `title` promises them. */
  bareTitle?: string;
  note?: Remarks;
  /** Stands in for the sentence above it, where the chart is an item of the report. */
  noteAlone?: Remarks;
  /** The headings of its panels, which share its axes. Each mark then says which it is in. */
  panels?: readonly string[];
  marks: (Mark & { panel?: number })[];
  /** How the predictors that are not shown are set. It is written on a picture, which leaves its page behind. */
  held?: string;
  /** Where an item of the report has taken `title` for its caption. One that the user typed outranks an edited title. */
  captioned?: { ownTitle: string; ownBareTitle?: string; isTyped: boolean };
}

/** Plain text, never markup. */
export type Phrase = string | { strong: string };

export interface SentenceBlock {
  type: 'sentence';
  parts: Phrase[];
}

export interface EquationBlock extends Addressed {
  type: 'equation';
  id?: string;
  title?: string;
  /** A line may break between pieces. Users' names in `tex` are escaped. */
  pieces: { tex: string; text: string }[];
}

export interface HeadingBlock {
  type: 'heading';
  level: 1 | 2 | 3;
  text: string;
}

export interface NoticeBlock extends Notice {
  type: 'notice';
  /** For `--json`: the id of the one model that it is about. */
  model?: number;
}

/** What the screen and every export draw. */
export type Block = TableBlock | ChartBlock | SentenceBlock | EquationBlock | HeadingBlock | NoticeBlock;

export const sentence = (...parts: Phrase[]): SentenceBlock => ({ type: 'sentence', parts });
export const heading = (level: HeadingBlock['level'], text: string): HeadingBlock => ({
  type: 'heading',
  level,
  text,
});
export const noticeBlocks = (notices: readonly Notice[]): NoticeBlock[] =>
  notices.map((notice) => ({ type: 'notice', ...notice }));

export const alignmentOf = ({ format, isCentred }: TableColumn): 'left' | 'center' | 'right' =>
  format === 'text' ? 'left' : isCentred ? 'center' : 'right';

export const noteOnPage = ({ legend, note }: TableBlock): string => `${legend ?? ''} ${note ?? ''}`.trim();
/** A table that was asked for by name, with the reason if it has no rows. */
export function unlessEmpty(table: TableBlock, why: string): Block[] {
  const message = `The table ${table.id} is empty: ${why}.`;
  return [table, ...noticeBlocks(table.rows.length ? [] : [{ code: 'empty-table', tone: 'info', message }])];
}

export const sentenceText = ({ parts }: SentenceBlock): string =>
  parts.map((part) => (typeof part === 'string' ? part : part.strong)).join('');
export const equationText = ({ pieces }: EquationBlock): string =>
  pieces.map(({ text }) => text.trim()).join(' ');
