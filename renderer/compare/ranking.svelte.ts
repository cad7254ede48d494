import type { TableBlock } from '../../core/blocks/block';

type Row = TableBlock['rows'][number];

/** The columns where less is better, or that read from A to Z. */
const RISING = new Set([
  'name',
  'rank',
  'aic_y',
  'bic_y',
  'rmse_y',
  'mae_y',
  'log_loss',
  'log_loss_kfold',
  'measure',
]);
/** These compare only between rows of one `measure`. */
const LIKELIHOODS = new Set(['aic_y', 'bic_y']);

/** The leaderboard's order. It outlasts a visit to another tab. */
export const order = $state({ key: 'r2_comparable', isRising: false });

/** Best first, and the other way round on a second click. */
export function sortBy(key: string): void {
  order.isRising = key === order.key ? !order.isRising : RISING.has(key);
  order.key = key;
}

const isFigure = (cell: unknown): cell is number => Number.isFinite(cell);

/** Rows without the figure come last either way. */
export function sorted(rows: readonly Row[]): Row[] {
  const { key, isRising } = order;
  const sign = isRising ? 1 : -1;
  return rows.toSorted(({ [key]: a, measure: first }, { [key]: b, measure: second }) => {
    if (LIKELIHOODS.has(key) && first && second && first !== second)
      return String(first).localeCompare(String(second));
    if (key === 'name' || key === 'measure')
      return sign * String(a).localeCompare(String(b), undefined, { numeric: true });
    return isFigure(a) && isFigure(b) ? sign * (a - b) : Number(isFigure(b)) - Number(isFigure(a));
  });
}

/** The best figure of a column in which all the models compare. */
export function bestOf(rows: readonly Row[], key: string): number | undefined {
  const figures = rows.map((row) => row[key]);
  if (rows.length < 2 || ['rank', 'r2', 'adj_r2'].includes(key) || !figures.every(isFigure)) return undefined;
  if (LIKELIHOODS.has(key) && rows.some(({ measure }) => measure !== rows[0].measure)) return undefined;
  return RISING.has(key) ? Math.min(...figures) : Math.max(...figures);
}
