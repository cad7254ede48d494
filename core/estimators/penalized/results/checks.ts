import { columnOf } from '../../../formula/edit/variable';
import { furthest } from '../../../infer/checks/diagnostics';
import { bendTrend, spreadTrend } from '../../../infer/checks/trend';
import { unlessRefused } from '../../../notice/notice';
import { capitalized, counted, noticeRows } from '../../../notice/phrases';
import { normalUpperTail } from '../../../numeric/distributions';
import { binnedChart } from '../../../results/checks/binned';
import { type Check, passed, rounded, verdictOn } from '../../../results/checks/check';
import { findingsOf } from '../../../results/checks/checklist';
import { checksOverview } from '../../../results/checks/overview';
import { curveFixes } from '../../../results/checks/curve-fixes';
import { exclusion, logIfWidening } from '../../../results/checks/fixes';
import { checkView, predictorCharts, predictorPages, residualCharts } from '../../../results/checks/views';
import type { Result } from '../../../results/result';
import { namedRows } from '../../../table/row-names';
import { filterRows } from '../../../table/rows';
import { diagnosticsOf } from '../diagnostics';
import type { PenalizedFit } from '../fit';
import { lossAt } from '../tuning';
import { excessOf, excessText, tuningFix } from './penalty';

const isNumeric = ({ settings, encoding }: PenalizedFit): boolean =>
  settings.family === 'gaussian' && !encoding.outcome;

const ifNumeric =
  (check: Check<PenalizedFit>): Check<PenalizedFit> =>
  (fit, context) =>
    isNumeric(fit) && fit.size > 1 ? check(fit, context) : undefined;

const CHECKS: Record<string, Check<PenalizedFit>> = {
  penalty(fit, context) {
    const tuning = unlessRefused(fit.course.tuning);
    if (!tuning || !fit.slopes.length) return undefined;
    const { losses, errors, chosen } = tuning;
    const { grid } = fit.course;
    const nearest = Math.min(grid[0], Math.max(fit.lambda, grid[grid.length - 1]));
    if (lossAt(grid, losses, nearest) > losses[chosen.least] + errors[chosen.least])
      return {
        tone: 'warning',
        message: `This penalty predicts left-out rows worse than the tuned one, by more than a standard error${nearest === fit.lambda ? ` (${excessText(excessOf(fit))})` : ''}.`,
        fixes: [tuningFix('Tune the penalty', 'least', context)],
      };
    if (chosen.one_se)
      return passed('The penalty predicts left-out rows within a standard error of the best.');
    return {
      tone: 'info',
      message:
        'No penalty predicts left-out rows clearly better than the mean alone does, so the terms may be noise.',
    };
  },
  curvature: ifNumeric((fit, context) => {
    const { correlation, number, ...evidence } = bendTrend(fit, diagnosticsOf(fit).residuals());
    const size = `the residuals correlate with a curve by ${rounded(correlation)}`;
    return verdictOn({ ...evidence, test: 'score test', fault: 'curvature', size }, (cited) => ({
      message: `The residuals bend against ${number?.label ?? 'the fitted values'} ${cited}. A penalty cannot mend that: add a curve or an interaction.`,
      fixes: curveFixes(fit, context, number && columnOf(number.expression)),
    }));
  }),
  outliers: ifNumeric((fit, context) => {
    const r = diagnosticsOf(fit).standardized();
    const [worst] = furthest(r, 1);
    if (worst === undefined) return undefined;
    // Bonferroni's bound, at 5%.
    const rows = filterRows(
      fit.rows,
      (_, i) => Math.abs(r[i]) > 2 && 2 * normalUpperTail(Math.abs(r[i])) * r.length < 0.05,
    );
    if (!rows.length)
      return passed(
        `The largest standardized residual, ${rounded(r[worst])} in ${namedRows(context.data.table, [fit.rows[worst]])}, is no surprise among ${counted(r.length, 'row')}.`,
      );
    const [lie, them] = rows.length > 1 ? ['lie', 'them'] : ['lies', 'it'];
    return {
      tone: 'info',
      message: `${capitalized(namedRows(context.data.table, rows, 5))} ${lie} further from the fit than chance explains, and a penalty does not guard against that. Check ${them} for errors before excluding ${them}.`,
      rows: noticeRows(rows),
      fixes: exclusion(context.data.table, noticeRows(rows)),
    };
  }),
  spread: ifNumeric((fit, context) => {
    const { correlation, ...evidence } = spreadTrend(diagnosticsOf(fit));
    const size = `the squared residuals correlate with the fitted values by ${rounded(correlation)}`;
    return verdictOn({ ...evidence, test: 'Breusch-Pagan', fault: 'unequal spread', size }, (cited) => ({
      message: `The residuals’ spread is unequal ${cited}, so the noisier rows have too much say in the fit and its tuning.`,
      fixes: logIfWidening(fit, correlation, context),
    }));
  }),
};

export const CHECK_RESULTS: readonly Result<PenalizedFit>[] = [
  checksOverview({
    findings: (fit, context) => findingsOf(fit, context, CHECKS),
    charts: (fit) => [
      ...(fit.settings.family === 'logistic' && fit.encoding.outcome ? [binnedChart(fit)] : []),
      ...(isNumeric(fit) ? residualCharts(diagnosticsOf(fit)) : []),
    ],
  }),
  {
    ...checkView('By predictor'),
    id: 'by-predictor',
    appliesTo: isNumeric,
    pages: predictorPages,
    blocks: (fit, { from }) => predictorCharts(diagnosticsOf(fit), from),
  },
];
