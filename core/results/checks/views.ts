import { type Block, type ChartBlock, sentence } from '../../blocks/block';
import { thinningNote } from '../../blocks/marks/points';
import { remarksOf } from '../../blocks/remarks';
import type { Diagnostics } from '../../infer/checks/diagnostics';
import type { Fit } from '../../model/fit';
import { countText } from '../../notice/phrases';
import { pageOf, type Pages, type Result } from '../result';
import {
  cooksChart,
  leverageChart,
  normalQuantileChart,
  residualsAgainstFitted,
  residualsAgainstPredictor,
  residualsInOrder,
  scaleLocation,
} from './charts';

export const checkView = (view: string): Pick<Result, 'title' | 'pane' | 'view'> => ({
  title: view,
  pane: 'Residuals',
  view,
});

/** Says once, under the first chart, if they have been thinned. */
export function withThinningNote(fit: Fit, charts: ChartBlock[]): ChartBlock[] {
  const thinned = thinningNote(fit.rows.length);
  return charts.map((chart, k) =>
    thinned && !k ? { ...chart, note: remarksOf(chart.note, thinned) } : chart,
  );
}

/** For a kind whose overview goes without leverages. */
export const residualCharts = (diagnostics: Diagnostics): ChartBlock[] =>
  withThinningNote(
    diagnostics.fit,
    [residualsAgainstFitted, normalQuantileChart, scaleLocation].map((chart) => chart(diagnostics)),
  );

export const overviewCharts = (diagnostics: Diagnostics): ChartBlock[] =>
  withThinningNote(
    diagnostics.fit,
    [residualsAgainstFitted, normalQuantileChart, scaleLocation, leverageChart].map((chart) =>
      chart(diagnostics),
    ),
  );

export const influenceCharts = (diagnostics: Diagnostics): ChartBlock[] =>
  withThinningNote(diagnostics.fit, [leverageChart(diagnostics), cooksChart(diagnostics)]);

/** Charts come a page at a time, since a model may have hundreds of columns. */
export const CHARTS_PER_PAGE = 6;

export const predictorPages = ({ plan }: Fit): Pages => ({
  names: [...plan.predictors, 'Row order'],
  size: CHARTS_PER_PAGE,
});

export function predictorCharts(diagnostics: Diagnostics, from?: number): ChartBlock[] {
  const makers = [
    ...diagnostics.fit.plan.predictors.map((name) => () => residualsAgainstPredictor(diagnostics, name)),
    () => residualsInOrder(diagnostics),
  ];
  return withThinningNote(
    diagnostics.fit,
    pageOf(makers, CHARTS_PER_PAGE, from).map((make) => make()),
  );
}

export const firstPageNote = ({ names, size }: Pages): Block[] =>
  names.length > size
    ? [sentence(`These are the first ${size} of ${countText(names.length)} such charts.`)]
    : [];
