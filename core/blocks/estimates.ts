import type { Estimate } from '../infer/estimates';
import { indices } from '../numeric/sums';
import type { Cell, ChartBlock, TableColumn } from './block';
import { figureColumn } from './columns';
import { percentText } from './format';

export const estimateCells = ({ estimate, standardError, lower, upper }: Estimate): Record<string, Cell> => ({
  estimate,
  std_error: standardError,
  lower,
  upper,
});

export const estimateColumns = (
  label: string,
  help: string,
  confidence: number,
  intervals: string,
): TableColumn[] => [
  { key: 'estimate', label, format: 'number', help },
  figureColumn('std_error', 'Std. error', 'How much the estimate would vary from sample to sample.'),
  {
    key: 'lower',
    to: 'upper',
    label: `${percentText(confidence)} interval`,
    format: 'number',
    help: `${intervals} ${percentText(confidence)} of the time.`,
  },
];

export const MOST_INTERVALS = 30;

type Figure = 'estimate' | 'lower' | 'upper';

/** ", with 95% intervals", to end a title, if any of the estimates has one. */
export const withIntervals = (
  estimates: readonly Record<'lower' | 'upper', number>[],
  confidence: number,
  method?: string,
): string =>
  estimates.some(({ lower, upper }) => Number.isFinite(upper - lower))
    ? `, with ${percentText(confidence)} ${method ? `${method} ` : ''}intervals`
    : '';

/** Estimates with their intervals, one below the other, against a line at the value that means no effect. */
export function intervalChart(
  names: string[],
  estimates: readonly Record<Figure, number>[],
  label: string,
  neutral = 0,
): Omit<ChartBlock, 'id' | 'title'> {
  const y = indices(names.length);
  const of = (key: Figure): number[] => estimates.map((estimate) => estimate[key]);
  return {
    type: 'chart',
    x: { label },
    y: { label: '', categories: names },
    marks: [
      { type: 'rule', x: neutral },
      { type: 'segments', x1: of('lower'), x2: of('upper'), y1: y, y2: y, isInterval: true },
      { type: 'points', x: of('estimate'), y },
    ],
  };
}
