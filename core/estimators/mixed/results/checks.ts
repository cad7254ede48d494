import type { ChartBlock } from '../../../blocks/block';
import { formatCell } from '../../../blocks/format';
import { MOST_POINTS } from '../../../blocks/marks/points';
import { isUntransformed } from '../../../design/response';
import { columnOf } from '../../../formula/edit/variable';
import { normalQuantiles } from '../../../infer/checks/normal-quantiles';
import type { Trend } from '../../../infer/checks/trend';
import { observedValues } from '../../../model/observed';
import type { Fix } from '../../../notice/notice';
import { counted } from '../../../notice/phrases';
import {
  checkChart,
  cooksChart,
  normalQuantileChart,
  residualsAgainstFitted,
  scaleLocation,
} from '../../../results/checks/charts';
import { type Check, rounded, type Verdict, verdictOn } from '../../../results/checks/check';
import { checklistBlocks, findingsOf, passedBlocks } from '../../../results/checks/checklist';
import { curveFixes } from '../../../results/checks/curve-fixes';
import { logResponse } from '../../../results/checks/fixes';
import { influenceVerdict, outliersVerdict } from '../../../results/checks/row-checks';
import { checkView, predictorCharts, predictorPages, withThinningNote } from '../../../results/checks/views';
import type { Context, Result } from '../../../results/result';
import { diagnosticsOf, standardizedEffects } from '../diagnostics';
import type { MixedFit } from '../fit';
import { judgeCurvature, judgeShape, judgeSpread } from '../judgements';

/** With fewer, the groups' variance is little more than a guess. */
const ENOUGH_GROUPS = 6;

const correlationText = ({ correlation }: Trend): string => formatCell(correlation, 'number', 2);

const logIfPossible = (fit: MixedFit, context: Context): Fix[] =>
  isUntransformed(fit.encoding.scale) && observedValues(fit).every((y) => y > 0)
    ? logResponse(fit, context)
    : [];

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
      fixes: grows ? logIfPossible(fit, context) : [],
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
  {
    ...checkView('Overview'),
    id: 'checks',
    title: 'Checks',
    section: 'usual',
    blocks: (fit, context) => checklistBlocks(fit, findingsOf(fit, context, CHECKS)),
    more(fit, context) {
      const charts = [residualsAgainstFitted, normalQuantileChart, scaleLocation].map((chart) =>
        chart(diagnosticsOf(fit)),
      );
      return [
        ...withThinningNote(fit, charts),
        ...effectQuantileChart(fit),
        ...passedBlocks(findingsOf(fit, context, CHECKS)),
      ];
    },
  },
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
