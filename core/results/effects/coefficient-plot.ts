import type { ChartBlock } from '../../blocks/block';
import { intervalChart, MOST_INTERVALS } from '../../blocks/estimates';
import { percentText } from '../../blocks/format';
import type { DesignColumn } from '../../design/encoding';
import { coefficients, type Estimate } from '../../infer/estimates';
import { covarianceFor, type Fit } from '../../model/fit';
import { countText } from '../../notice/phrases';
import { indices } from '../../numeric/sums';
import { withCaveats } from '../fit-notices';
import type { Context, Result } from '../result';
import { asTrends, trendLabel } from '../trends';
import { errorsNote, noteOf } from '../wording';

/** `estimates` has one for each design column. */
export function estimatesChart(
  fit: Fit,
  context: Context,
  estimates: readonly Estimate[],
  { id, title, axis }: Record<'id' | 'title' | 'axis', string>,
  labelOf = (column: DesignColumn): string => column.label,
): ChartBlock {
  const { columns } = fit.encoding;
  const all = indices(columns.length).filter(
    (j) => columns[j].term >= 0 && !Number.isNaN(estimates[j].estimate),
  );
  const strength = (j: number): number => Math.abs(estimates[j].t) || 0;
  const shown = all
    .toSorted((a, b) => strength(b) - strength(a))
    .slice(0, MOST_INTERVALS)
    .sort((a, b) => a - b);
  const cut =
    all.length > shown.length
      ? `The ${MOST_INTERVALS} of ${countText(all.length)} that are furthest from 0 in standard errors.`
      : '';
  return {
    ...intervalChart(
      shown.map((j) => labelOf(columns[j])),
      shown.map((j) => estimates[j]),
      axis,
    ),
    id,
    title: `${title}, with ${percentText(context.confidence)} intervals`,
    note: noteOf(cut, errorsNote(context)),
  };
}

export function coefficientChart(fit: Fit, context: Context): ChartBlock {
  const estimates = coefficients(fit, context.confidence, covarianceFor(fit, context.standardErrors));
  return estimatesChart(
    fit,
    context,
    asTrends(fit, estimates),
    {
      id: 'coefficient-intervals',
      title: 'Coefficients',
      axis: `Coefficient, in units of ${fit.link.label}`,
    },
    (column) => trendLabel(fit, column),
  );
}

export const COEFFICIENT_PLOT: Result = {
  id: 'coefficient-plots',
  title: 'Coefficient plot',
  pane: 'Effects',
  view: 'Coefficients',
  section: 'optional',
  appliesTo: ({ encoding }) => encoding.terms.length > 0,
  blocks: withCaveats((fit, context) => [coefficientChart(fit, context)]),
};
