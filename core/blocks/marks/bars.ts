import { InputError } from '../../notice/notice';
import { countsOf } from '../../numeric/sums';
import { remember } from '../../runtime/remember';

/** Which bar each row is in. */
interface Bars {
  rows: Uint32Array;
  codes: Int32Array;
  count: number;
}

/** Keeps the rows behind some bars, so that a selection can pass between them and other charts. Equal bars get the same name. */
export function keepBars(rows: Uint32Array, codes: Int32Array, count: number): string {
  let [first, second] = [0, 0];
  for (let i = 0; i < rows.length; i++) {
    first = Math.imul(Math.imul(first ^ rows[i], 0x01000193) ^ codes[i], 0x5bd1e995);
    first ^= first >>> 15;
    second = (second + first) | 0;
  }
  const name = [rows.length, count, first, second].join();
  remember(keepBars, [name], () => ({ rows, codes, count }));
  return name;
}

const barsNamed = (name: string): Bars =>
  remember(keepBars, [name], (): Bars => {
    throw new InputError('The rows behind these bars are no longer at hand. Open their pane again.');
  });

/** The table positions of the rows in some of the bars. */
export function rowsInBars(name: string, chosen: readonly number[]): Uint32Array {
  const { rows, codes, count } = barsNamed(name);
  const isChosen = new Uint8Array(count);
  for (const bar of chosen) isChosen[bar] = 1;
  return rows.filter((_, i) => isChosen[codes[i]]);
}

/** For each set of bars, the part of each bar's rows that is selected. */
export function selectedShares(names: readonly string[], selected: Uint32Array): number[][] {
  const isSelected = new Uint8Array(selected.reduce((most, row) => Math.max(most, row), 0) + 1);
  for (const row of selected) isSelected[row] = 1;
  return names.map(barsNamed).map(({ rows, codes, count }) => {
    const picked = countsOf(
      codes.filter((_, i) => isSelected[rows[i]]),
      count,
    );
    return Array.from(countsOf(codes, count), (total, bar) => total && picked[bar] / total);
  });
}
