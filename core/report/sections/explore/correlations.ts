import { type Block, sentence, type TableBlock } from '../../../blocks/block';
import { figureColumn, textColumn } from '../../../blocks/columns';
import { formatCell, percentText, pText } from '../../../blocks/format';
import { countText } from '../../../notice/phrases';
import type { ExploreSettings } from '../../../project/explore/settings';
import { noteOf } from '../../../results/wording';
import { checkpoint } from '../../../runtime/host';
import { pearson, pearsonInterval, spearman } from '../../../table/explore/association';
import { displayName } from '../../../table/names';
import type { RowSet } from '../../../table/rows';
import type { NumberColumn } from '../../../table/table';

const MOST_PAIRS = 200;

const METHODS = {
  pearson: {
    id: 'correlations',
    test: pearson,
    title: 'Correlations',
    symbol: 'r',
    relation: 'straight-line relation',
    help: 'Pearson’s correlation: −1 or 1 for points on a straight line, 0 for no straight-line relation.',
  },
  spearman: {
    id: 'rank_correlations',
    test: spearman,
    title: 'Rank correlations',
    symbol: 'rho',
    relation: 'relation in rank',
    help: 'Spearman’s correlation, of the ranks: −1 or 1 if one column only falls or only rises with the other.',
  },
};

const orNull = (value: number): number | null => (Number.isNaN(value) ? null : value);

export const rText = (r: number): string => formatCell(orNull(r), 'proportion', 2);

export function correlationBlocks(
  columns: readonly NumberColumn[],
  rows: RowSet,
  method: ExploreSettings['correlations']['method'],
  confidence: number,
): Block[] {
  const about = { columns: columns.map(({ name }) => name) };
  const { id, test, title, symbol, relation, help } = METHODS[method];
  const names = columns.map((column) => displayName(column));
  const lower = columns.map((a, i) =>
    columns.slice(0, i + 1).map((b, j) => {
      checkpoint({ label: 'Correlating', fraction: (i / columns.length) ** 2 });
      return { ...test(b, a, rows), first: names[j], second: names[i] };
    }),
  );
  const pairs = lower.flatMap((line) => line.slice(0, -1));
  const ranked = pairs.filter(({ r }) => !Number.isNaN(r)).sort((a, b) => Math.abs(b.r) - Math.abs(a.r));
  const matrix: TableBlock = {
    type: 'table',
    id,
    about,
    title,
    columns: [
      textColumn('name', 'Column'),
      ...names.map((name, j) => figureColumn(`r${j + 1}`, name, help, 'proportion')),
    ],
    rows: names.map((name, i) => ({
      name,
      ...Object.fromEntries(
        names.map((_, j) => [`r${j + 1}`, orNull(lower[Math.max(i, j)][Math.min(i, j)].r)]),
      ),
    })),
    note: noteOf(
      pairs.some(({ n }) => n < rows.length) && 'Each pair uses the rows in which both have a value.',
    ),
  };
  if (!ranked.length) return [sentence('No two of these columns vary in the same rows.'), matrix];

  const hasIntervals = method === 'pearson';
  const interval = figureColumn(
    'lower',
    `${percentText(confidence)} interval`,
    'The likely range of the true correlation, by Fisher’s z.',
    'proportion',
  );
  const tests: TableBlock = {
    type: 'table',
    id: `${id}_tests`,
    about,
    title: `${title} with p-values, strongest first`,
    columns: [
      textColumn('first', 'Column'),
      textColumn('second', 'With'),
      figureColumn('n', 'Rows', 'How many rows have both values.', 'count'),
      figureColumn('r', symbol, help, 'proportion'),
      ...(hasIntervals ? [{ ...interval, to: 'upper' }] : []),
      figureColumn(
        'p',
        'p',
        'The chance of so strong a correlation, of either sign, between unrelated columns.',
        'p',
      ),
    ],
    rows: ranked.slice(0, MOST_PAIRS).map((pair) => {
      const [from, to] = pearsonInterval(pair, confidence).map(orNull);
      return { ...pair, p: orNull(pair.p), ...(hasIntervals && { lower: from, upper: to }) };
    }),
    note: noteOf(
      ranked.length > MOST_PAIRS &&
        `These are the strongest ${MOST_PAIRS} of ${countText(ranked.length)} pairs.`,
      ranked.length > 1 && 'The p-values are not adjusted for the number of pairs.',
    ),
  };
  const [{ first, second, r, p }] = ranked;
  const opening = sentence(
    `The strongest ${relation} is between `,
    { strong: `${first} and ${second}` },
    ` (${symbol} = ${rText(r)}${Number.isNaN(p) ? '' : `, ${pText(p)}`}).`,
  );
  return [opening, matrix, tests];
}
