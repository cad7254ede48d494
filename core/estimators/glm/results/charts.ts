import type { ChartBlock } from '../../../blocks/block';
import type { Diagnostics } from '../../../infer/checks/diagnostics';
import {
  cooksChart,
  leverageChart,
  normalQuantileChart,
  residualsAgainstFitted,
  scaleLocation,
} from '../../../results/checks/charts';
import { predictorCharts, withThinningNote } from '../../../results/checks/views';
import { binnedChart } from '../../../results/checks/binned';
import { diagnosticsOf } from '../checks/diagnostics';
import type { GlmFit } from '../fit';
import { estimatesDispersion } from '../statistics';

/** Which residuals of yeses and noes lie furthest out is mostly their random part, so those rows are not named. */
const ofQuantiles = ({ encoding }: GlmFit, chart: ChartBlock): ChartBlock => ({
  ...chart,
  y: { label: 'Quantile residual' },
  marks: chart.marks.filter(({ type }) => !encoding.outcome || type !== 'text'),
});

/** Against y = x, since a line through the quartiles would hide a spread that is too wide. */
function quantileChart(fit: GlmFit, quantiles: Diagnostics): ChartBlock {
  const chart = ofQuantiles(fit, normalQuantileChart(quantiles));
  return {
    ...chart,
    marks: chart.marks.map((mark) => (mark.type === 'line' ? { ...mark, y: mark.x } : mark)),
    note: 'If the distribution suits the response, these keep close to the line.',
  };
}

export function overviewCharts(fit: GlmFit): ChartBlock[] {
  const diagnostics = diagnosticsOf(fit);
  const quantiles = { ...diagnostics, standardized: diagnostics.residuals };
  const random = estimatesDispersion(fit) ? '' : ' Ties in the response are spread at random.';
  const against = ofQuantiles(fit, residualsAgainstFitted(diagnostics));
  // Those of single yeses and noes look normal under almost any model, and have the spread that their mean gives them.
  const shapes = fit.encoding.outcome
    ? []
    : [
        quantileChart(fit, quantiles),
        {
          ...scaleLocation(quantiles),
          y: { label: '√|quantile residual|', min: 0 },
          note: 'A level line means that the spread grows as the model says.',
        },
      ];
  return [
    ...(fit.encoding.outcome ? [binnedChart(fit)] : []),
    ...withThinningNote(fit, [
      { ...against, note: `Under the right model, quantile residuals are normal, in an even band.${random}` },
      ...shapes,
      leverageChart(diagnostics),
      ...(fit.encoding.outcome ? [cooksChart(diagnostics)] : []),
    ]),
  ];
}

export const byPredictorCharts = (fit: GlmFit, from?: number): ChartBlock[] =>
  predictorCharts(diagnosticsOf(fit), from).map((chart) => ofQuantiles(fit, chart));
