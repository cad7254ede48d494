import type { ChartBlock } from '../../../blocks/block';
import { formatCell } from '../../../blocks/format';
import { MOST_POINTS } from '../../../blocks/marks/points';
import { columnOf } from '../../../formula/edit/variable';
import { normalQuantiles } from '../../../infer/checks/normal-quantiles';
import type { Trend } from '../../../infer/checks/trend';
import { counted } from '../../../notice/phrases';
import { checkChart, cooksChart } from '../../../results/checks/charts';
import { type Check, rounded, type Verdict, verdictOn } from '../../../results/checks/check';
import { findingsOf } from '../../../results/checks/checklist';
import { checksOverview } from '../../../results/checks/overview';
import { curveFixes } from '../../../results/checks/curve-fixes';
import { logIfWidening } from '../../../results/checks/fixes';
import { influenceVerdict, outliersVerdict } from '../../../results/checks/row-checks';
import {
  checkView,
  predictorCharts,
  predictorPages,
  residualCharts,
  withThinningNote,
} from '../../../results/checks/views';
import type { Result } from '../../../results/result';
import { diagnosticsOf, standardizedEffects } from '../diagnostics';
import type { MixedFit } from '../fit';
import { judgeCurvature, judgeShape, judgeSpread } from '../judgements';

/** With fewer, the groups' variance is little more than a guess. */
const ENOUGH_GROUPS = 6;

const correlationText = ({ correlation }: Trend): string => formatCell(correlation, 'number', 2);

function shapeVerdict(values: Float64Array, subject: string, consequence: string): Verdict {
  const { isByMoments, skewness, kurtosis, ...evidence } = judgeShape(values);
  const test = isByMoments ? 'Jarque-Bera' : 'Shapiro-Wilk';
  const size = `skewness is ${rounded(skewness)} and excess kurtosis ${rounded(kurtosis)}`;
  return verdictOn({ ...evidence, test, fault: `${subject} that are not normal`, size }, (cited) => ({
    tone: 'info',
    message: `The ${subject} do not look normal ${cited}: ${size}. ${consequence}`,
  }));
}

const CHECKS: Record<string, Check<MixedFit>> = {
  curvature(fit, context) {
    const { number, ...judged } = judgeCurvature(fit);
    const size = `the residuals correlate with a curve by ${correlationText(judged)}`;
    return verdictOn({ ...judged, test: 'score test', fault: 'curvature', size }, (cited) => ({
      message: number
        ? `The residuals bend against ${number.label} ${cited}: ${size}.`
        : `The residuals bend against what the terms predict ${cited}. A square, an interaction or a transformation may be missing.`,
      fixes: curveFixes(fit, context, number && columnOf(number.expression)),
    }));
  },
  outliers: (fit, context) => outliersVerdict(diagnosticsOf(fit), context),
  influence: (fit, context) => influenceVerdict(diagnosticsOf(fit), context),
  spread(fit, context) {
    const judged = judgeSpread(fit);
    const grows = judged.correlation > 0;
    const size = `the squared residuals correlate with the fitted values by ${correlationText(judged)}`;
    return verdictOn({ ...judged, test: 'Breusch-Pagan', fault: 'unequal spread', size }, (cited) => ({
      message: `The residuals’ spread ${grows ? 'grows' : 'shrinks'} with the fitted value ${cited}, so standard errors and intervals may mislead.`,
      fixes: logIfWidening(fit, judged.correlation, context),
    }));
  },
  normality: (fit) =>
    shapeVerdict(
      diagnosticsOf(fit).standardized(),
      'residuals',
      'Prediction intervals may be off, and with few rows p-values too.',
    ),
  groups(fit) {
    if (fit.groups.count < ENOUGH_GROUPS)
      return {
        tone: 'info',
        message: `With only ${counted(fit.groups.count, 'group')}, the variance between them is poorly known. If these groups are the only ones of interest, use ${fit.groupedBy} as an ordinary factor.`,
      };
    return fit.groupVariance
      ? shapeVerdict(
          standardizedEffects(fit),
          'groups’ effects',
          'That matters little for the coefficients, but intervals for a new group may be off.',
        )
      : undefined;
  },
};

function effectQuantileChart(fit: MixedFit): ChartBlock[] {
  if (!fit.groupVariance || fit.groups.count < ENOUGH_GROUPS) return [];
  const { x, y, line } = normalQuantiles(standardizedEffects(fit), MOST_POINTS);
  return [
    checkChart(
      'effect-quantiles',
      'Normal Q-Q of the groups',
      { label: 'Normal quantile' },
      { label: 'Standardized effect' },
      [
        { type: 'line', muted: true, ...line },
        { type: 'points', x: [...x], y: [...y] },
      ],
      `One point for each ${fit.groupedBy}. Normal effects keep close to the line.`,
    ),
  ];
}

export const CHECK_RESULTS: readonly Result<MixedFit>[] = [
  checksOverview({
    findings: (fit, context) => findingsOf(fit, context, CHECKS),
    charts: (fit) => [...residualCharts(diagnosticsOf(fit)), ...effectQuantileChart(fit)],
  }),
  {
    ...checkView('By predictor'),
    id: 'by-predictor',
    pages: predictorPages,
    blocks: (fit, { from }) => predictorCharts(diagnosticsOf(fit), from),
  },
  {
    ...checkView('Influence'),
    id: 'influence',
    blocks: (fit) => withThinningNote(fit, [cooksChart(diagnosticsOf(fit))]),
  },
];
