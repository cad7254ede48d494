import type { Estimate } from '../../../fit/combination';
import type { Fit } from '../../../fit/fit';
import { referenceGrid } from '../../../infer/reference-grid';
import { listText } from '../../../notice/phrases';
import { indices } from '../../../numeric/sums';
import type { Model } from '../../../project/model';
import type { Cell, ChartBlock, TableColumn } from '../../block';
import { valueText } from '../../value-text';
import { percentText } from '../model/summary';

/** Says how the predictors other than `name` are set. */
export function adjustmentNote(fit: Fit, name?: string): string {
  const others = [...referenceGrid(fit).values()].filter((margin) => margin.name !== name);
  const averaged = others.flatMap((margin) => (margin.values.length > 1 ? [margin.name] : []));
  const held = others.flatMap(({ name: other, values }) =>
    values.length > 1 ? [] : [`${other} at its mean, ${valueText(fit, other, values[0])}`],
  );
  return [
    averaged.length ? `Averaged equally over the levels of ${listText(averaged, 5)}.` : '',
    held.length > 3 ? 'Other numbers are at their means.' : held.length ? `With ${held.join('; ')}.` : '',
  ]
    .join(' ')
    .trim();
}

export const errorsNote = ({ standardErrors }: Model): string =>
  standardErrors ? `Standard errors are robust (${standardErrors.toUpperCase()}).` : '';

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
  {
    key: 'std_error',
    label: 'Std. error',
    format: 'number',
    help: 'How much it would vary from sample to sample.',
  },
  {
    key: 'lower',
    to: 'upper',
    label: `${percentText(confidence)} interval`,
    format: 'number',
    help: `${intervals} ${percentText(confidence)} of the time.`,
  },
];

export const MOST_INTERVALS = 30;

/** Estimates with their intervals, one below the other, against a line at 0. */
export function intervalChart(
  names: string[],
  estimates: readonly Estimate[],
  label: string,
): Omit<ChartBlock, 'id' | 'title'> {
  const y = indices(names.length);
  const of = (key: keyof Estimate): number[] => estimates.map((estimate) => estimate[key]);
  return {
    type: 'chart',
    x: { label },
    y: { label: '', categories: names },
    marks: [
      { type: 'rule', x: 0 },
      { type: 'segments', x1: of('lower'), x2: of('upper'), y1: y, y2: y },
      { type: 'points', x: of('estimate'), y },
    ],
  };
}
