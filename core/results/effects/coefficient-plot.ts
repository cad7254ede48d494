import type { ChartBlock } from '../../blocks/block';
import { intervalChart, MOST_INTERVALS, withIntervals } from '../../blocks/estimates';
import type { DesignColumn } from '../../design/encoding';
import { coefficients, type Estimate } from '../../infer/estimates';
import { ratioOf } from '../../infer/response-scale';
import { trendLabel } from '../../infer/trends';
import { covarianceFor, type Fit } from '../../model/fit';
import { countText } from '../../notice/phrases';
import { finiteOrNaN, indices } from '../../numeric/sums';
import { withCaveats } from '../fit-notices';
import { eventLabel, isLinked, ratioName } from '../response-wording';
import type { Context, Result } from '../result';
import { asTrends } from '../trends';
import { errorsNote, noteOf } from '../wording';

/** `estimates` has one for each design column. */
export function estimatesChart(
  fit: Fit,
  context: Context,
  estimates: readonly Estimate[],
  { id, title, axis, neutral = 0 }: Record<'id' | 'title' | 'axis', string> & { neutral?: number },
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
      ? `The ${MOST_INTERVALS} of ${countText(all.length)} that are furthest from ${neutral} in standard errors.`
      : '';
  return {
    ...intervalChart(
      shown.map((j) => labelOf(columns[j])),
      shown.map((j) => estimates[j]),
      axis,
      neutral,
    ),
    id,
    title:
      title +
      withIntervals(
        shown.map((j) => estimates[j]),
        context.confidence,
      ),
    bareTitle: title,
    note: noteOf(cut, errorsNote(context)),
  };
}

const shownEstimates = (fit: Fit, { confidence, standardErrors }: Context): Estimate[] =>
  asTrends(fit, coefficients(fit, confidence, covarianceFor(fit, standardErrors)));

function ratioChart(fit: Fit, context: Context): ChartBlock {
  const carried = (value: number): number => finiteOrNaN(ratioOf(fit.link, value));
  const ratios = shownEstimates(fit, context).map((each) => ({
    ...each,
    estimate: carried(each.estimate),
    lower: carried(each.lower),
    upper: carried(each.upper),
  }));
  const name = ratioName(fit);
  return estimatesChart(
    fit,
    context,
    ratios,
    { id: 'ratio-intervals', title: `${name}s`, axis: `${name} for ${eventLabel(fit)}`, neutral: 1 },
    (column) => trendLabel(fit, column),
  );
}

export function coefficientChart(fit: Fit, context: Context): ChartBlock {
  return estimatesChart(
    fit,
    context,
    shownEstimates(fit, context),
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
  blocks: withCaveats((fit, context) => [
    ...(isLinked(fit) && fit.link.ratio ? [ratioChart(fit, context)] : []),
    coefficientChart(fit, context),
  ]),
};
