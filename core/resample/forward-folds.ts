import { InputError } from '../notice/notice';
import { firstRowsText } from '../notice/phrases';
import { remember } from '../runtime/remember';
import { sharedCodes } from '../runtime/shared';
import { cellText } from '../table/cell-text';
import { filterRows, type RowSet } from '../table/rows';
import { numberColumn, type NumberColumn } from '../table/table';
import { distinctTimes } from '../table/time-step';
import { blankRows } from '../table/timeline';
import { affordsEveryRow, type Folds } from './folds';

function drawForward(rows: RowSet, time: NumberColumn, most: number): Folds {
  const blank = blankRows(time, rows);
  if (blank.length)
    throw new InputError(
      `The folds go forwards in ${time.name}, which is blank in ${firstRowsText(blank, 5)}. Fill in what is missing, or exclude ${blank.length > 1 ? 'those rows' : 'that row'}.`,
    );
  const times = distinctTimes(Float64Array.from(rows, (row) => time.values[row]));
  if (times.length < 2)
    throw new InputError(`${time.name} has one value on all these rows, so no fold can follow another.`);
  const later = times.subarray(Math.ceil(times.length / 2));
  const count = Math.min(most, later.length);
  const ends = Array.from({ length: count }, (_, fold) => Math.floor(((fold + 1) * later.length) / count));
  const starts = [0, ...ends.slice(0, -1)];
  const firstTimes = starts.map((start) => later[start]);
  const assignment = sharedCodes(rows.length);
  rows.forEach((row, i) => (assignment[i] = bisectRight(firstTimes, time.values[row]) - 1));
  const named = numberColumn(time.name, later, time.kind);
  const label = (fold: number): string =>
    [...new Set([starts[fold], ends[fold] - 1])].map((place) => cellText(named, place)).join(' to ');
  const tested = filterRows(rows, (_, i) => assignment[i] >= 0);
  return { rows, count, assignments: [assignment], label, forward: { time: time.name, tested } };
}

/** How many of the increasing `limits` are at most `value`. */
function bisectRight(limits: readonly number[], value: number): number {
  let low = 0;
  let high = limits.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (limits[middle] <= value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The first half of the distinct times, rounded up, is never tested. The j-th of the other M is in fold ⌈jk/M⌉. */
export function forwardFolds(rows: RowSet, time: NumberColumn, count: number): Folds {
  const folds = remember(forwardFolds, [rows, time, count], () => drawForward(rows, time, count));
  if (!affordsEveryRow(folds))
    throw new InputError(
      'Each forward fold is a fit of its own, and so many would take too long. Choose 20 folds or fewer.',
    );
  return folds;
}
