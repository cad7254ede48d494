/** NaN stands for an error, and undefined for a blank cell. */
export type Value = number | string | undefined;

export type CellStyle =
  | 'title'
  | 'heading'
  | 'label'
  | 'remark'
  | 'hint'
  | 'working'
  | 'wrapped'
  | 'warning'
  | 'answer'
  | 'numberInput'
  | 'textInput'
  | 'dateInput'
  | 'timeInput'
  | 'date'
  | 'time'
  | 'stubHead'
  | 'head'
  | 'figure'
  | 'ruledStub'
  | 'ruledFigure';

export interface SheetCell {
  /** From 0. */
  column: number;
  /** From 1, as in an address. */
  row: number;
  /** With a formula, its result. */
  value?: Value;
  /** In Excel's syntax, without the opening equals sign. */
  formula?: string;
  style?: CellStyle;
  /** A number format, in place of its style's. */
  format?: string;
  /** The range that its drop-down list offers. */
  choices?: string;
  /** How many columns it covers, and how many lines of text it needs there. */
  span?: { columns: number; lines: number };
}

/** A sheet of live formulas that predicts from one model. */
export interface Calculator {
  /** What it predicts. */
  response: string;
  cells: SheetCell[];
}

export const columnLetters = (column: number): string =>
  (column >= 26 ? columnLetters(Math.floor(column / 26) - 1) : '') + String.fromCharCode(65 + (column % 26));

export const addressOf = ({ column, row }: Pick<SheetCell, 'column' | 'row'>): string =>
  columnLetters(column) + row;
