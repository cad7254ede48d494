import { counted } from '../../notice/phrases';
import { quantiles } from '../../numeric/quantiles';
import { indices } from '../../numeric/sums';
import { remember } from '../../runtime/remember';
import { dateText } from '../cell-text';
import { displayName } from '../names';
import { filterRows, type RowSet } from '../rows';
import { fewValues, levelCounts } from '../summary';
import type { Column, FactorColumn, NumberColumn } from '../table';

/** However many groups there is room for, a number with more distinct values than this is cut into ranges. */
const MOST_VALUES = 50;

/** Some rows, each in one group. No group is empty. */
export interface Groups {
  labels: string[];
  /** The column's name for showing. */
  name?: string;
  /** By place in the rows. */
  codes: Int32Array;
  /** Says how levels were pooled, or numbers cut. */
  note?: string;
  /** The last group is several levels. */
  isPooled?: boolean;
}

export const oneGroup = (count: number): Groups => ({ labels: [''], codes: new Int32Array(count) });

/** The rows that have a value in every one of the columns. */
export const completeRows = (rows: RowSet, columns: readonly Column[]): RowSet =>
  columns.reduce(
    (left, column) =>
      remember(completeRows, [left, column], () =>
        column.kind === 'categorical'
          ? filterRows(left, (row) => column.codes[row] >= 0)
          : filterRows(left, (row) => !Number.isNaN(column.values[row])),
      ),
    rows,
  );

export function valuesOn({ values }: NumberColumn, rows: RowSet): Float64Array {
  const picked = new Float64Array(rows.length);
  for (let i = 0; i < rows.length; i++) picked[i] = values[rows[i]];
  return picked;
}

function levelGroups(column: FactorColumn, rows: RowSet, most: number): Groups {
  const counts = levelCounts(column, rows);
  const present = indices(counts.length).filter((code) => counts[code]);
  const kept =
    present.length > most
      ? present
          .toSorted((a, b) => counts[b] - counts[a])
          .slice(0, most - 1)
          .sort((a, b) => a - b)
      : present;
  const groupOf = new Int32Array(counts.length).fill(kept.length);
  kept.forEach((code, group) => (groupOf[code] = group));
  const codes = new Int32Array(rows.length);
  for (let i = 0; i < rows.length; i++) codes[i] = groupOf[column.codes[rows[i]]];
  const labels = kept.map((code) => column.levels[code]);
  if (kept === present) return { labels, codes };
  const others = counted(present.length - kept.length, 'other level');
  const note = `${displayName(column)} shows its ${kept.length} commonest levels, and pools ${others}.`;
  return { labels: [...labels, others], codes, note, isPooled: true };
}

/** With as few digits as tell the values apart. */
function valueTexts(column: NumberColumn, values: readonly number[], digits = 7): string[] {
  if (column.kind === 'date') return values.map((value) => dateText(value));
  const texts = values.map((value) =>
    String(Number.isInteger(value) ? value : Number(value.toPrecision(digits))),
  );
  const areApart = new Set(texts).size === new Set(values).size;
  return areApart || digits > 16 ? texts : valueTexts(column, values, digits + 1);
}

function numberGroups(column: NumberColumn, rows: RowSet, most: number): Groups {
  const values = valuesOn(column, rows);
  const few = fewValues(column.values, rows, Math.min(most, MOST_VALUES));
  const tops = few ?? [...new Set(quantiles(values, [0.25, 0.5, 0.75, 1]))];
  const codes = new Int32Array(rows.length);
  const lows = tops.map(() => Infinity);
  const highs = tops.map(() => -Infinity);
  for (let i = 0; i < values.length; i++) {
    let group = 0;
    while (group < tops.length - 1 && values[i] > tops[group]) group++;
    codes[i] = group;
    if (values[i] < lows[group]) lows[group] = values[i];
    if (values[i] > highs[group]) highs[group] = values[i];
  }
  if (few) return { labels: valueTexts(column, few), codes };
  const filled = indices(tops.length).filter((group) => lows[group] <= highs[group]);
  const ends = valueTexts(
    column,
    filled.flatMap((group) => [lows[group], highs[group]]),
    4,
  );
  return {
    labels: filled.map((_, k) => [...new Set(ends.slice(2 * k, 2 * k + 2))].join(' to ')),
    codes: filled.length < tops.length ? codes.map((group) => filled.indexOf(group)) : codes,
    note: `${displayName(column)} is cut at its quartiles.`,
  };
}

/** At most `most` groups of rows that have no gap: the commonest levels and the rest, or a number's values or quarters. */
export const groupsOf = (column: Column, rows: RowSet, most: number): Groups =>
  remember(groupsOf, [column, rows, most], () => ({
    ...(column.kind === 'categorical' ? levelGroups(column, rows, most) : numberGroups(column, rows, most)),
    name: displayName(column),
  }));

/** For a sentence, where a bare number would read as one more figure: "Month 5", but "North". */
export const groupText = ({ name }: Groups, label: string): string =>
  name && label.split(' to ').every((end) => Number.isFinite(Number(end))) ? `${name} ${label}` : label;

/** A code for each pair of groups, with `inner` running fastest. */
export function crossedCodes(outer: Int32Array, inner: Groups): Int32Array {
  const count = inner.labels.length;
  const codes = new Int32Array(outer.length);
  for (let i = 0; i < codes.length; i++) codes[i] = outer[i] * count + inner.codes[i];
  return codes;
}
