import type { TableBlock } from '../../../blocks/block';
import { figureColumn, textColumn } from '../../../blocks/columns';
import { estimateColumns } from '../../../blocks/estimates';
import { factorsOf } from '../../../design/encoding';
import { isUntransformed } from '../../../design/response';
import { coefficients } from '../../../infer/estimates';
import { overallTest } from '../../../infer/wald';
import { covarianceFor, rank } from '../../../model/fit';
import { criteria } from '../../../model/likelihood';
import { weightsOf } from '../../../model/observed';
import type { Notice } from '../../../notice/notice';
import { counted, countText, listText } from '../../../notice/phrases';
import { fiveNumbers } from '../../../numeric/quantiles';
import type { Model } from '../../../project/model';
import type { Project } from '../../../project/project';
import { fitOf, rowsOnLeaderboard } from '../../../project/results';
import { workingData } from '../../../project/working-data';
import { fitNotices } from '../../../results/fit-notices';
import { errorsNote, noteOf, responseLabel } from '../../../results/wording';
import type { LeastSquaresFit as Fit } from '../fit';
import { residuals } from '../per-row';
import * as statistics from '../statistics';

function fewerRowsNote(project: Project, model: Model, fit: Fit): string | undefined {
  const shared = rowsOnLeaderboard(project, model).length;
  return noteOf(
    shared < fit.rows.length &&
      `These figures are for this model’s own ${counted(fit.rows.length, 'row')}. The leaderboard’s R² is for the ${countText(shared)} that every model of ${fit.encoding.scale.label} can use.`,
  );
}

export function summaryTable(project: Project, model: Model): TableBlock {
  const fit = fitOf(project, model);
  const test = statistics.overallF(fit);
  const errors = model.standardErrors;
  const robust = errors && overallTest(fit, covarianceFor(fit, errors));
  const degrees = `(${countText(test.df)}, ${countText(test.residualDf)})`;
  const testColumns = errors
    ? [
        figureColumn(
          'f_robust',
          `Robust F ${degrees}`,
          `Wald’s test that no term matters, with ${errors.toUpperCase()} errors. It allows unequal variances.`,
          'statistic',
        ),
        figureColumn('p_robust', 'Robust p', 'The chance of a robust F this large if no term mattered.', 'p'),
      ]
    : [
        figureColumn(
          'f',
          `F ${degrees}`,
          'Explained against unexplained variation, per degree of freedom. It assumes equal variances.',
          'statistic',
        ),
        figureColumn('p', 'p', 'The chance of an F this large if no term mattered.', 'p'),
      ];
  const z = responseLabel(fit);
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
      figureColumn('adj_r2', 'Adjusted R²', 'R² with a penalty for each coefficient.', 'proportion'),
      figureColumn('sigma', 'Residual SD', `The typical distance of ${z} from its fitted value.`),
      ...testColumns,
      figureColumn('n', 'Rows used', 'The rows on which the response and every term are defined.', 'count'),
    ],
    rows: [
      {
        model: model.id,
        n: fit.rows.length,
        rank: rank(fit),
        df_residual: test.residualDf,
        sigma: Math.sqrt(statistics.residualVariance(fit)),
        r2: statistics.rSquared(fit),
        adj_r2: statistics.adjustedRSquared(fit),
        f: test.f,
        p: test.p,
        ...(robust && { f_robust: robust.f, p_robust: robust.p }),
        aic: criteria(fit).aic,
        bic: criteria(fit).bic,
      },
    ],
    note: fewerRowsNote(project, model, fit),
  };
}

function interceptLabel({ encoding }: Fit): string {
  const levels = encoding.terms
    .flatMap((term) => (term.variables.length === 1 ? factorsOf(encoding, term) : []))
    .flatMap(({ coding, levels: all, reference }) => (coding === 'treatment' ? [all[reference]] : []));
  const text = levels.join(', ');
  return text && text.length <= 40 ? `Intercept (${text})` : 'Intercept';
}

function coefficientsNote({ encoding }: Fit, model: Model): string | undefined {
  const effects = factorsOf(encoding).flatMap(({ coding, label }) => (coding === 'effect' ? [label] : []));
  return noteOf(
    errorsNote(model),
    effects.length &&
      `Effect coding for ${listText(effects)}: each level is measured from the average of the levels.`,
  );
}

export function coefficientsTable(project: Project, model: Model): TableBlock {
  const fit = fitOf(project, model);
  const estimates = coefficients(fit, project.confidence, covarianceFor(fit, model.standardErrors));

  return {
    type: 'table',
    id: 'coefficients',
    title: 'Coefficients',
    columns: [
      textColumn('label', 'Term'),
      ...estimateColumns(
        'Estimate',
        'The change in the response per unit of this column, with the others held fixed.',
        project.confidence,
        'Intervals made this way hold the true coefficient',
      ),
      figureColumn('t', 't', 'The estimate divided by its standard error.', 'statistic'),
      figureColumn('p', 'p', 'The chance of a t this far from zero if the true coefficient were zero.', 'p'),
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
      figureColumn('min', 'Minimum', 'The row furthest below its fitted value.'),
      figureColumn('q1', 'Lower quartile', 'A quarter of the residuals lie below this.'),
      figureColumn('median', 'Median', 'Near zero when the residuals are symmetric.'),
      figureColumn('q3', 'Upper quartile', 'A quarter of the residuals lie above this.'),
      figureColumn('max', 'Maximum', 'The row furthest above its fitted value.'),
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
