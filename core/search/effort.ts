import { InputError } from '../notice/notice';
import { counted } from '../notice/phrases';

/** Hears what share of a search is done. It may throw, to cancel. */
export type OnProgress = (fraction: number) => void;

/** Rows times pairs of columns: a minute or two. */
const MOST_PASS_WORK = 2e11;

export function checkPassSize(rows: number, columns: number): void {
  if ((rows * columns * columns) / 2 > MOST_PASS_WORK)
    throw new InputError(
      `A search of ${counted(columns, 'column')} on ${counted(rows, 'row')} would take too long. Use fewer candidates, or filter to fewer rows.`,
    );
}
