import { factorsOf } from '../../../design/encoding';
import { isUntransformed } from '../../../design/response';
import { coefficients } from '../../../fit/combination';
import { type Fit, weightsOf } from '../../../fit/fit';
import { fitNotices } from '../../../fit/notices';
import { residuals } from '../../../fit/per-row';
import { covarianceFor } from '../../../fit/robust';
import * as statistics from '../../../fit/statistics';
import { variableLabel } from '../../../formula/label';
import type { Notice } from '../../../notice/notice';
import { countText, listText } from '../../../notice/phrases';
import { fiveNumbers } from '../../../numeric/quantiles';
import type { Model } from '../../../project/model';
import type { Project } from '../../../project/project';
import { fitOf } from '../../../project/results';
import { workingData } from '../../../project/working-data';
import type { TableBlock } from '../../block';

export const percentText = (fraction: number): string => `${Number((100 * fraction).toPrecision(6))}%`;

export function summaryTable(project: Project, model: Model): TableBlock {
  const fit = fitOf(project, model);
  const test = statistics.overallF(fit);
  const z = variableLabel(fit.plan.formula.response);
  const { intercept, scale } = fit.encoding;
  const ownScale = isUntransformed(scale)
    ? ''
    : ` It does not compare with an R² of ${scale.label}: use the leaderboard.`;
  const r2 = intercept
    ? { label: 'R²', help: `The share of the variation in ${z} that the model accounts for.${ownScale}` }
    : {
        label: 'R² (uncentred)',
        help: 'Without an intercept R² is measured about zero, not the mean, so it runs high.',
      };
  return {
    type: 'table',
    id: 'summary',
    title: 'Summary',
    layout: 'figures',
    columns: [
      { key: 'r2', format: 'proportion', ...r2 },
      {
        key: 'adj_r2',
        label: 'Adjusted R²',
        format: 'proportion',
        help: 'R² with a penalty for each coefficient.',
      },
      {
        key: 'sigma',
        label: 'Residual SD',
        format: 'number',
        help: `The typical distance of ${z} from its fitted value.`,
      },
      {
        key: 'f',
        label: `F (${countText(test.df)}, ${countText(test.residualDf)})`,
        format: 'statistic',
        help: 'Explained against unexplained variation, per degree of freedom. It assumes equal variances.',
      },
      { key: 'p', label: 'p', format: 'p', help: 'The chance of an F this large if no term mattered.' },
      {
        key: 'n',
        label: 'Rows used',
        format: 'count',
        help: 'The rows on which the response and every term are defined.',
      },
    ],
    rows: [
      {
        model: model.id,
        n: fit.rows.length,
        rank: statistics.rank(fit),
        df_residual: test.residualDf,
        sigma: Math.sqrt(statistics.residualVariance(fit)),
        r2: statistics.rSquared(fit),
        adj_r2: statistics.adjustedRSquared(fit),
        f: test.f,
        p: test.p,
        aic: statistics.aic(fit),
        bic: statistics.bic(fit),
      },
    ],
  };
}

function interceptLabel({ encoding }: Fit): string {
  const factors = factorsOf(encoding).filter(({ coding }) => coding === 'treatment');
  const isMain = (name: string): boolean => encoding.terms.some((term) => term.name === name);
  const levels = factors.flatMap(({ name, levels: all, reference }) =>
    isMain(name) ? [all[reference]] : [],
  );
  const text = levels.join(', ');
  return text && text.length <= 40 ? `Intercept (${text})` : 'Intercept';
}

function coefficientsNote({ encoding }: Fit, { standardErrors }: Model): string | undefined {
  const effects = factorsOf(encoding).flatMap(({ coding, label }) => (coding === 'effect' ? [label] : []));
  const notes = [
    standardErrors && `Standard errors are robust (${standardErrors.toUpperCase()}).`,
    effects.length &&
      `Effect coding for ${listText(effects)}: each level is measured from the average of the levels.`,
  ];
  return notes.filter(Boolean).join(' ') || undefined;
}

export function coefficientsTable(project: Project, model: Model): TableBlock {
  const fit = fitOf(project, model);
  const estimates = coefficients(fit, project.confidence, covarianceFor(fit, model.standardErrors));
  const level = percentText(project.confidence);
  return {
    type: 'table',
    id: 'coefficients',
    title: 'Coefficients',
    columns: [
      { key: 'label', label: 'Term', format: 'text' },
      {
        key: 'estimate',
        label: 'Estimate',
        format: 'number',
        help: 'The change in the response per unit of this column, with the others held fixed.',
      },
      {
        key: 'std_error',
        label: 'Std. error',
        format: 'number',
        help: 'How much the estimate would vary from sample to sample.',
      },
      {
        key: 'lower',
        to: 'upper',
        label: `${level} interval`,
        format: 'number',
        help: `Intervals made this way hold the true coefficient ${level} of the time.`,
      },
      { key: 't', label: 't', format: 'statistic', help: 'The estimate divided by its standard error.' },
      {
        key: 'p',
        label: 'p',
        format: 'p',
        help: 'The chance of a t this far from zero if the true coefficient were zero.',
      },
    ],
    rows: fit.encoding.columns.map((column, j) => {
      const { standardError, ...figures } = estimates[j];
      const label = column.term < 0 ? interceptLabel(fit) : column.label;
      return { model: model.id, term: column.name, label, std_error: standardError, ...figures };
    }),
    note: coefficientsNote(fit, model),
  };
}

export function residualQuartilesTable(project: Project, model: Model): TableBlock {
  const fit = fitOf(project, model);
  const weights = weightsOf(fit.plan, fit);
  const raw = residuals(fit);
  const [min, q1, median, q3, max] = fiveNumbers(
    weights ? raw.map((e, i) => e * Math.sqrt(weights[i])) : raw,
  ).map((value) =>
    // The last digits of a residual are rounding.
    Math.abs(value) < 1e-13 * Math.sqrt(fit.solution.sse) ? 0 : value,
  );
  return {
    type: 'table',
    id: 'residual_quartiles',
    title: weights ? 'Weighted residuals' : 'Residuals',
    columns: [
      { key: 'min', label: 'Minimum', format: 'number', help: 'The row furthest below its fitted value.' },
      {
        key: 'q1',
        label: 'Lower quartile',
        format: 'number',
        help: 'A quarter of the residuals lie below this.',
      },
      {
        key: 'median',
        label: 'Median',
        format: 'number',
        help: 'Near zero when the residuals are symmetric.',
      },
      {
        key: 'q3',
        label: 'Upper quartile',
        format: 'number',
        help: 'A quarter of the residuals lie above this.',
      },
      { key: 'max', label: 'Maximum', format: 'number', help: 'The row furthest above its fitted value.' },
    ],
    rows: [{ model: model.id, min, q1, median, q3, max }],
  };
}

export function modelNotices(project: Project, model: Model): Notice[] {
  const fit = fitOf(project, model);
  const notices = fitNotices(fit, workingData(project).rows);
  if (
    model.standardErrors &&
    statistics.residualDf(fit) &&
    Number.isNaN(covarianceFor(fit, model.standardErrors).scale)
  )
    notices.push({
      code: 'robust-undefined',
      message: `${model.standardErrors.toUpperCase()} errors do not exist here, because a row has leverage 1. HC0 and HC1 do.`,
    });
  if (model.foundBy)
    notices.push({
      code: 'searched',
      tone: 'info',
      message: `A search chose this model from the same rows (${model.foundBy}), so its p-values and intervals are optimistic.`,
    });
  return notices;
}
