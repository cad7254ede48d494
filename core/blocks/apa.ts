import type { Block, TableBlock, TableColumn } from './block';

/** APA gives no leading zero to a figure that cannot pass 1. */
export const withoutLeadingZero = (text: string): string => text.replace(/(?<![\d.])0(?=\.\d)/g, '');

const pValuesInApa = (text?: string): string | undefined =>
  text?.replace(/\bp\s[<=]\s0\.\d/g, withoutLeadingZero);

/** Marks a table for the writers. A row of figures becomes a numbered table like any other. */
export function inApaStyle(block: Block): Block {
  if (block.type !== 'table') return block;
  return {
    ...block,
    isApa: true,
    layout: undefined,
    note: pValuesInApa(block.note),
    legend: pValuesInApa(block.legend),
  };
}

export interface Run {
  text: string;
  isItalic: boolean;
}

/** Latin letters that stand for a statistic. Greek ones stay upright. */
const SYMBOL = /((?<![\p{L}\p{N}_’'-])(?:[ptzFnNr]|SE|SD|df|R(?=²))(?![\p{L}\d_]))/u;

const plainRuns = (text: string): Run[] => [{ text, isItalic: false }];

const symbolRuns = (text: string): Run[] =>
  text.split(SYMBOL).flatMap((part, k) => (part ? [{ text: part, isItalic: k % 2 === 1 }] : []));

/** A column of one model is headed by the user's own words. */
export const headRuns = ({ label, format, below }: TableColumn, isApa?: boolean): Run[] =>
  isApa && format !== 'text' && !below ? symbolRuns(label) : plainRuns(label);

/** Of a table's body, only the names of the statistics at its foot hold symbols. */
export const cellRuns = (
  text: string,
  { isApa, footFrom = Infinity }: TableBlock,
  row: number,
  column: number,
): Run[] => (isApa && !column && row >= footFrom && /^n$|R²/.test(text) ? symbolRuns(text) : plainRuns(text));

/** The lines below a figure may give its p-value. */
export const belowRuns = (text: string, isApa?: boolean): Run[] => (isApa ? symbolRuns : plainRuns)(text);

export const noteRuns = (note: string, isApa?: boolean): Run[] =>
  isApa ? [{ text: 'Note. ', isItalic: true }, ...symbolRuns(note)] : plainRuns(note);
