import { type Block, type Cell, sentence, type TableBlock } from '../../../blocks/block';
import { textColumn } from '../../../blocks/columns';
import { splitByCode } from '../../../blocks/marks/boxes';
import { InputError } from '../../../notice/notice';
import { fiveNumbers } from '../../../numeric/quantiles';
import { mean, standardDeviation } from '../../../numeric/sums';
import { noteOf, numberText } from '../../../results/wording';
import { checkpoint } from '../../../runtime/host';
import type { Data } from '../../../table/data';
import {
  crossedCodes,
  type Groups,
  groupsOf,
  groupText,
  oneGroup,
  valuesOn,
} from '../../../table/explore/groups';
import { displayName } from '../../../table/names';
import type { Column, NumberColumn } from '../../../table/table';
import { COUNT_COLUMNS, NUMBER_COLUMNS } from '../data/descriptives';
import { withoutGaps } from './left-out';

const MOST_GROUPS = 200;
const MOST_CROSSED = [50, 12];

function figuresOf(cells: Float64Array): Record<string, number | null> {
  const values = cells.some(Number.isNaN) ? cells.filter((value) => !Number.isNaN(value)) : cells;
  const [min, q1, median, q3, max] = fiveNumbers(values);
  const sd = values.length > 1 ? standardDeviation(values) : NaN;
  const figures = Object.entries({ mean: mean(values), sd, min, q1, median, q3, max });
  return {
    n: values.length,
    missing: cells.length - values.length,
    ...Object.fromEntries(figures.map(([key, value]) => [key, Number.isFinite(value) ? value : null])),
  };
}

function extremes(
  column: NumberColumn,
  rows: readonly Record<string, Cell>[],
  by: readonly Groups[],
): Block[] {
  const ranked = rows.filter((row) => row.mean !== null).sort((a, b) => Number(b.mean) - Number(a.mean));
  const [top, bottom] = [ranked[0], ranked[ranked.length - 1]];
  if (top?.mean === bottom?.mean) return [];
  const nameOf = ({ group, subgroup }: typeof top): string =>
    [group, subgroup].flatMap((label, k) => (label ? groupText(by[k], String(label)) : [])).join(', ');
  return [
    sentence(
      `The mean of ${displayName(column)} runs from ${numberText(Number(bottom.mean))} for `,
      { strong: nameOf(bottom) },
      ` to ${numberText(Number(top.mean))} for `,
      { strong: nameOf(top) },
      by.some(({ isPooled }) => isPooled) ? ', among the groups shown.' : '.',
    ),
  ];
}

/** A table for each numeric column, with a row for each group of one or two others. */
export function byGroupBlocks(data: Data, columns: readonly NumberColumn[], by: readonly Column[]): Block[] {
  if (!columns.length) throw new InputError('Choose a numeric column to describe, under Columns.');
  const { rows, note } = withoutGaps(data, by);
  const [outer, inner = oneGroup(rows.length)] = by.map((column, k) =>
    groupsOf(column, rows, by.length > 1 ? MOST_CROSSED[k] : MOST_GROUPS),
  );
  const codes = crossedCodes(outer.codes, inner);
  const names = outer.labels.flatMap((group) =>
    inner.labels.map((subgroup) => (by.length > 1 ? { group, subgroup } : { group })),
  );
  const byText = by.map((column) => displayName(column)).join(' and ');
  return columns.flatMap((column, k) => {
    checkpoint({ label: 'Describing the groups', fraction: k / columns.length });
    const values = valuesOn(column, rows);
    const groups = splitByCode(values, codes, names.length).flatMap((cells, group) =>
      cells.length ? [{ ...names[group], ...figuresOf(cells) } as Record<string, Cell>] : [],
    );
    const table: TableBlock = {
      type: 'table',
      id: 'by_group',
      about: { columns: [column, ...by].map(({ name }) => name) },
      title: `${displayName(column, { withUnit: true })} by ${byText}`,
      columns: [
        ...by.map((other, place) => textColumn(place ? 'subgroup' : 'group', displayName(other))),
        ...COUNT_COLUMNS,
        ...NUMBER_COLUMNS,
      ],
      rows: [...groups, { group: 'All', ...figuresOf(values) }],
      highlight: [groups.length],
      note: noteOf(note, outer.note, inner.note),
    };
    return [...extremes(column, groups, [outer, inner]), table];
  });
}
