import { type Block, noticeBlocks, sentence, type TableBlock } from '../../../blocks/block';
import { figureColumn, textColumn } from '../../../blocks/columns';
import { pText } from '../../../blocks/format';
import { counted, countText } from '../../../notice/phrases';
import { countsOf, sum } from '../../../numeric/sums';
import type { ExploreSettings } from '../../../project/explore/settings';
import { noteOf, numberText } from '../../../results/wording';
import type { Data } from '../../../table/data';
import { type Independence, independence } from '../../../table/explore/association';
import { crossedCodes, groupsOf } from '../../../table/explore/groups';
import { displayName } from '../../../table/names';
import type { Column } from '../../../table/table';
import { withoutGaps } from './left-out';

const MOST_DOWN = 100;
const MOST_ACROSS = 20;

const CELLS = {
  counts: { title: 'counts', help: 'How many rows have both of these levels.' },
  row: { title: 'percent of each row', help: 'The part of this row’s total that is in this column.' },
  column: { title: 'percent of each column', help: 'The part of this column’s total that is in this row.' },
};

const testTable = ({ chiSquare, df, p, cramersV }: Independence): TableBlock => ({
  type: 'table',
  id: 'chi_square',
  title: 'Chi-square test of independence',
  layout: 'figures',
  columns: [
    figureColumn(
      'chiSquare',
      'Chi-square',
      'Pearson’s, without a continuity correction: how far the counts are from those of unrelated columns.',
      'statistic',
    ),
    figureColumn('df', 'df', 'Degrees of freedom: (rows − 1) × (columns − 1).', 'count'),
    figureColumn('p', 'p', 'The chance of so large a chi-square if the columns were unrelated.', 'p'),
    figureColumn(
      'cramersV',
      'Cramér’s V',
      'The strength of the relation, from 0 for none to 1.',
      'proportion',
    ),
  ],
  rows: [{ chiSquare, df, p, cramersV }],
});

export function crossTableBlocks(
  data: Data,
  [down, across]: readonly Column[],
  cells: ExploreSettings['crossTable']['cells'],
  confidence: number,
): Block[] {
  const { rows, note } = withoutGaps(data, [down, across]);
  const side = groupsOf(down, rows, MOST_DOWN);
  const top = groupsOf(across, rows, MOST_ACROSS);
  const width = top.labels.length;
  const flat = countsOf(crossedCodes(side.codes, top), side.labels.length * width);
  const counts = side.labels.map((_, i) => [...flat.subarray(i * width, (i + 1) * width)]);
  const totals = top.labels.map((_, j) => sum(counts.map((row) => row[j])));
  const bases = [...totals, rows.length];
  const lineOf = (level: string, line: number[]): TableBlock['rows'][number] => {
    const n = sum(line);
    const figures = [...line, n].map((count, j) => count / { counts: 1, row: n, column: bases[j] }[cells]);
    return { level, n, ...Object.fromEntries(figures.map((figure, j) => [`c${j + 1}`, figure])) };
  };
  const names = [down, across].map((column) => displayName(column));
  const about = { columns: [down.name, across.name] };
  const format = cells === 'counts' ? 'count' : 'percent';
  const table: TableBlock = {
    type: 'table',
    id: `cross_${cells}`,
    about,
    title: `${names.join(' by ')}: ${CELLS[cells].title}`,
    columns: [
      textColumn('level', names.join(' \\ ')),
      ...[...top.labels, 'All'].map((label, j) =>
        figureColumn(`c${j + 1}`, label, CELLS[cells].help, format),
      ),
      ...(cells === 'row' ? [figureColumn('n', 'Rows', 'How many rows the percents are of.', 'count')] : []),
    ],
    rows: [...side.labels.map((level, i) => lineOf(level, counts[i])), lineOf('All', totals)],
    highlight: [counts.length],
    note: noteOf(note, side.note, top.note, (side.note ?? top.note) && 'The test is of the table as shown.'),
  };
  if (cells === 'column') {
    table.rowFormats = { [table.rows.length]: 'count' };
    table.rows.push({ level: 'Rows', ...Object.fromEntries(bases.map((n, j) => [`c${j + 1}`, n])) });
  }
  if (counts.length < 2 || width < 2)
    return [
      sentence(`${names[width < 2 ? 1 : 0]} has one value in these rows, so there is nothing to test.`),
      table,
    ];

  const test = independence(counts);
  const cellCount = counts.length * width;
  // Cochran's rule.
  const isDoubtful = test.leastExpected < 1 || test.smallCells > cellCount / 5;
  const isRelated = test.p < 1 - confidence;
  const verdict = isRelated ? (isDoubtful ? 'may be related' : 'are related') : 'show no clear relation';
  const message = `${countText(test.smallCells)} of the ${cellCount} cells would have fewer than 5 rows if the columns were unrelated (the least, ${numberText(test.leastExpected, 2)}), so the p-value is only rough. Merge rare levels, or filter them out.`;
  return [
    sentence(
      `${names.join(' and ')} `,
      { strong: verdict },
      ` in these ${counted(rows.length, 'row')} (${pText(test.p)}).`,
    ),
    ...noticeBlocks(isDoubtful ? [{ code: 'small-counts', message }] : []),
    table,
    { ...testTable(test), about },
  ];
}
