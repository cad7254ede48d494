import {
  type Phrase,
  sentence,
  type SentenceBlock,
  type TableBlock,
  type TableColumn,
} from '../../../blocks/block';
import { formatCell } from '../../../blocks/format';
import { labelIn } from '../../../design/plan';
import { figureColumn } from '../../../blocks/columns';
import { overallTest } from '../../../infer/wald';
import { covarianceFor } from '../../../model/fit';
import { criteria } from '../../../model/likelihood';
import { countText } from '../../../notice/phrases';
import { exposureName } from '../../../results/response-wording';
import type { Context } from '../../../results/result';
import { findings } from '../../../results/summary/findings';
import { shareText } from '../../../results/summary/headline';
import { fewerRowsNote, summaryResult } from '../../../results/summary/summary';
import { noteOf } from '../../../results/wording';
import { isOverdispersed } from '../checks/dispersion';
import type { GlmFit } from '../fit';
import { overallRatioTest } from '../likelihood-ratio';
import * as statistics from '../statistics';
import { ratiosTable } from './coefficients';
import { glmNotices } from './notices';

function subjectOf(fit: GlmFit): Phrase[] {
  const { outcome, scale } = fit.encoding;
  if (outcome) return ['the probability that ', { strong: `${scale.label} is ${outcome.event}` }];
  if (fit.family.response === 'binomial') return [`the probability behind ${scale.label}`];
  const exposure = exposureName(fit);
  return [
    exposure
      ? `the rate of ${scale.label} per unit of ${labelIn(fit.plan, exposure)}`
      : `the mean of ${scale.label}`,
  ];
}

/** Tests that the fit's own notices would take back are not quoted. */
function evidenceOf(fit: GlmFit, context: Context): string | undefined {
  if (context.standardErrors) return findings(fit, context);
  return isOverdispersed(fit)
    ? 'The rows vary more than it allows, so its tests overstate the evidence.'
    : findings(fit, context, overallRatioTest(fit).p);
}

function glmHeadline(fit: GlmFit, context: Context): SentenceBlock {
  const opening = ['The model gives ', ...subjectOf(fit)];
  if (!fit.encoding.terms.length) return sentence(...opening, '. It has no terms yet.');
  if (fit.coefficients.unbounded)
    return sentence(
      ...opening,
      ', but some of its coefficients have ',
      { strong: 'no finite estimate' },
      '.',
    );
  if (!statistics.residualDf(fit))
    return sentence(...opening, '. It has a coefficient for every row, so it passes through them all.');
  const share = statistics.devianceExplained(fit);
  const explained: Phrase[] =
    share >= 0 ? [', and explains ', { strong: shareText(share) }, ' of the deviance.'] : ['.'];
  const evidence = evidenceOf(fit, context);
  return sentence(...opening, ...explained, ...(evidence ? [` ${evidence}`] : []));
}

function testColumns(df: number, hasRobust: boolean): TableColumn[] {
  const degrees = `(${countText(df)})`;
  if (!df) return [];
  if (hasRobust)
    return [
      figureColumn(
        'p_robust',
        'Robust p',
        'Of Wald’s test that no term matters, with the robust errors.',
        'p',
      ),
    ];
  return [
    figureColumn(
      'chi_sq',
      `χ² ${degrees}`,
      'The likelihood-ratio test against the model without terms.',
      'statistic',
    ),
    figureColumn('p', 'p', 'The chance of a χ² this large if no term mattered.', 'p'),
  ];
}

const FIGURES = {
  explained: figureColumn(
    'deviance_explained',
    'Deviance explained',
    '1 − deviance/null deviance. It does not compare between kinds of model: use the leaderboard.',
    'proportion',
  ),
  deviance: figureColumn(
    'deviance',
    'Deviance',
    'Twice the log-likelihood that the model loses to a perfect fit.',
    'statistic',
  ),
  aic: figureColumn(
    'aic',
    'AIC',
    '−2 log-likelihood, plus 2 for each parameter. Lower is better.',
    'statistic',
  ),
  dispersion: figureColumn(
    'dispersion',
    'Dispersion',
    'Pearson’s estimate of the variance over the squared mean.',
  ),
  theta: figureColumn(
    'theta',
    'θ',
    'A count of mean μ has variance μ + μ²/θ, so a large θ is close to Poisson.',
  ),
  rows: figureColumn('n', 'Rows used', 'The rows on which the response and every term are defined.', 'count'),
};

function eventsNote({ encoding: { outcome, scale }, problem: { y } }: GlmFit): string | undefined {
  if (!outcome) return undefined;
  let events = 0;
  for (let i = 0; i < y.length; i++) events += y[i];
  return `${scale.label} is ${outcome.event}, the event, in ${countText(events)} of the rows, and ${outcome.other} in ${countText(y.length - events)}.`;
}

export function summaryTable(fit: GlmFit, context: Context): TableBlock {
  const { chiSquared, df, p } = overallRatioTest(fit);
  const errors = fit.coefficients.unbounded ? undefined : context.standardErrors;
  const hasDispersion = statistics.estimatesDispersion(fit);
  const hasTheta = statistics.theta(fit) > 0;
  const nullDeviance = statistics.nullDeviance(fit);
  return {
    type: 'table',
    id: 'summary',
    title: 'Summary',
    layout: 'figures',
    columns: [
      ...(fit.encoding.intercept ? [FIGURES.explained] : []),
      FIGURES.deviance,
      FIGURES.aic,
      ...(hasDispersion ? [FIGURES.dispersion] : []),
      ...(hasTheta ? [FIGURES.theta] : []),
      ...testColumns(df, errors !== undefined),
      FIGURES.rows,
    ],
    rows: [
      {
        model: context.modelId,
        n: fit.rows.length,
        rank: fit.size,
        df_residual: statistics.residualDf(fit),
        deviance: statistics.deviance(fit),
        null_deviance: nullDeviance,
        deviance_explained: statistics.devianceExplained(fit),
        chi_sq: chiSquared,
        p,
        ...(errors && { p_robust: overallTest(fit, covarianceFor(fit, errors)).p }),
        ...(hasDispersion && { dispersion: statistics.dispersion(fit) }),
        ...(hasTheta && { theta: statistics.theta(fit) }),
        ...criteria(fit),
      },
    ],
    note: noteOf(
      eventsNote(fit),
      `The deviance has ${countText(statistics.residualDf(fit))} df; without terms it is ${formatCell(nullDeviance, 'statistic')} on ${countText(statistics.nullDf(fit))}.`,
      fewerRowsNote(fit, context),
    ),
  };
}

export const SUMMARY = summaryResult<GlmFit>({
  headline: glmHeadline,
  summaryTable,
  coefficientsTable: ratiosTable,
  notices: glmNotices,
});
