import type { Notice } from '../notice/notice';
import type { Chart } from './chart';

/** Null is a figure that does not exist. NaN and infinities are shown as such too, never printed raw. */
export type Cell = string | number | null;

/**
 * `number`: significant digits, with decimals lined up down the column. `count`: a whole number.
 * `statistic`: t, F and AIC, to two decimals. `proportion`: R² and its kin, to four. `p`: with "< 0.001".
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
}

export interface TableBlock {
  type: 'table';
  /** The table's name for `--tables` and `--json`. */
  id: string;
  title: string;
  columns: TableColumn[];
  /** Raw values. Keys without a column, such as `model` and R's `term`, appear only in `--json`. */
  rows: Record<string, Cell>[];
  /** `figures` shows a one-row table as large numbers with their labels below. */
  layout?: 'figures';
  /** Positions in `rows` to emphasise. */
  highlight?: number[];
  note?: string;
}

export interface ChartBlock extends Chart {
  type: 'chart';
  id: string;
  title: string;
  note?: string;
}

/** Plain text, never markup. */
export type Phrase = string | { strong: string };

export interface SentenceBlock {
  type: 'sentence';
  parts: Phrase[];
}

export interface EquationBlock {
  type: 'equation';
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
