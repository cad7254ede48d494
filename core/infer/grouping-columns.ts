import { fUpperTail } from '../numeric/distributions';
import { mean, sumOfSquares } from '../numeric/sums';
import { groupsOf } from '../resample/groups';
import { remember } from '../runtime/remember';
import type { Data } from '../table/data';
import type { RowSet } from '../table/rows';
import { type Column, storedValues } from '../table/table';

const SAMPLED_ROWS = 200;
/** Beyond this, groups are not counted: among so many rows, codes all but always repeat. */
const MOST_COUNTED_ROWS = 20_000;
/** The most groups per row. Beyond it, a column's repeats look like chance. */
const MOST_GROUP_SHARE = 0.75;

function canGroup(column: Column, rows: RowSet): boolean {
  const isFraction = (row: number): boolean => Math.abs(storedValues(column)[row] % 1) > 0;
  if (column.kind === 'numeric' && rows.subarray(0, SAMPLED_ROWS).some(isFraction)) return false;
  if (rows.length > MOST_COUNTED_ROWS) return true;
  const { count } = groupsOf(column, rows);
  return count > 1 && count <= MOST_GROUP_SHARE * rows.length;
}

/** The columns that could name groups of rows: levels, dates or whole numbers that repeat. */
export const groupingColumns = ({ table, rows }: Data): Column[] =>
  table.columns.filter((column) => remember(groupingColumns, [column, rows], () => canGroup(column, rows)));

/** The share of neighbouring rows, in an even sample, that have the same cell. */
function runShare(column: Column, rows: RowSet): number {
  const values = storedValues(column);
  const step = Math.ceil(rows.length / MOST_COUNTED_ROWS) | 1;
  let same = 0;
  for (let i = 1; i < rows.length; i += step) if (values[rows[i]] === values[rows[i - 1]]) same++;
  return (same * step) / (rows.length - 1);
}

const LEAST_GROUPS = 5;
const LEAST_RUN_SHARE = 1 / 3;

/** The adjusted R² of the residuals on a column's groups, or 0 unless they clearly differ. */
function sharedByGroups(column: Column, rows: RowSet, residuals: Float64Array): number {
  const { count, codes, sizes } = groupsOf(column, rows);
  const centre = mean(residuals);
  const sums = new Float64Array(count);
  for (let i = 0; i < codes.length; i++) sums[codes[i]] += residuals[i] - centre;
  const between = sums.reduce((total, sum, group) => total + sum ** 2 / sizes[group], 0);
  const total = sumOfSquares(residuals, centre);
  const df = rows.length - count;
  const within = (total - between) / df;
  const isClear = count >= LEAST_GROUPS && fUpperTail(between / (count - 1) / within, count - 1, df) < 0.01;
  return isClear ? 1 - within / (total / (rows.length - 1)) : 0;
}

/** Of the columns whose rows stand together, the one whose groups best explain why neighbouring residuals are alike. */
export function likeliestCluster(
  data: Data,
  residuals: Float64Array,
  excluded: readonly string[],
): string | undefined {
  return groupingColumns(data)
    .filter((column) => !excluded.includes(column.name) && runShare(column, data.rows) >= LEAST_RUN_SHARE)
    .map((column) => ({ name: column.name, share: sharedByGroups(column, data.rows, residuals) }))
    .filter(({ share }) => share > 0)
    .sort((a, b) => b.share - a.share)
    .at(0)?.name;
}
