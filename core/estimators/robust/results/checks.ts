import { type Block, sentence } from '../../../blocks/block';
import { formatCell } from '../../../blocks/format';
import { factorsOf } from '../../../design/encoding';
import { effectCodedChoices, type Systems } from '../../../infer/checks/collinearity';
import { furthest } from '../../../infer/checks/diagnostics';
import { solveModel } from '../../../model/solving';
import { capitalized, counted, noticeRows } from '../../../notice/phrases';
import { type Check, passed, rounded, verdictOn } from '../../../results/checks/check';
import { findingsOf } from '../../../results/checks/checklist';
import { checksOverview } from '../../../results/checks/overview';
import { collinearityResult, collinearityVerdict } from '../../../results/checks/collinearity';
import { curveFixes } from '../../../results/checks/curve-fixes';
import { addSquare, logIfWidening } from '../../../results/checks/fixes';
import { neighboursVerdict } from '../../../results/checks/independence';
import { timeResult } from '../../../results/checks/time';
import { checkView, predictorCharts, predictorPages, residualCharts } from '../../../results/checks/views';
import type { Result } from '../../../results/result';
import { remember } from '../../../runtime/remember';
import { namedRows } from '../../../table/row-names';
import { filterRows } from '../../../table/rows';
import type { RobustFit } from '../fit';
import { judgeCurvature, judgeSpread } from '../judgements';
import { diagnosticsOf, leverages, rowsBelow } from '../per-row';
import { LOW_WEIGHT } from './notices';
import { WEIGHTS } from './weights';

/** Huber's own bounds: a leverage up to the first is safe, and one above the second is to be avoided. */
const LEVERAGE = { safe: 0.2, risky: 0.5 };
/** With more than this share of far rows, they are no strays. */
const MOST_STRAYS = 0.1;

function systemsOf(fit: RobustFit): Systems {
  const { plan, encoding, rows, start } = fit;
  const recoded = { ...plan, spec: { ...plan.spec, factors: effectCodedChoices(encoding) } };
  return {
    own: start,
    effectCoded: () =>
      factorsOf(encoding).length ? remember(systemsOf, [fit], () => solveModel(recoded, rows)) : start,
  };
}

const CHECKS: Record<string, Check<RobustFit>> = {
  curvature(fit, context) {
    const { square, share, ...evidence } = judgeCurvature(fit);
    const size = `a curve would take up ${share < 0.001 ? 'under 0.1%' : formatCell(share, 'percent', 4)} of what is left`;
    return verdictOn({ ...evidence, test: 'test of a square', fault: 'curvature', size }, (cited) => ({
      message: `The residuals bend against ${square?.label ?? 'the fitted values'} ${cited}: ${size}. Rows on a bend can pass for outliers.`,
      fixes: [...(square ? addSquare(square, context) : []), ...curveFixes(fit, context, square?.column)],
    }));
  },
  outliers(fit, { data }) {
    const rows = rowsBelow(fit, LOW_WEIGHT);
    if (!rows.length) return passed('Every row keeps at least half its weight.');
    const share = rows.length / fit.rows.length;
    const areMany = rows.length > 3 && share > MOST_STRAYS;
    const [have, them] = rows.length > 1 ? ['have', 'them'] : ['has', 'it'];
    return {
      tone: areMany ? 'warning' : 'info',
      message: areMany
        ? `${capitalized(counted(rows.length, 'row'))} (${formatCell(share, 'percent', 3)}) have less than half their weight. So many may be a group of their own, or a term may be missing.`
        : `${capitalized(namedRows(data.table, rows, 5))} ${have} less than half the usual weight. The fit already discounts ${them}, so there is no need to exclude ${them}.`,
      rows: noticeRows(rows),
    };
  },
  leverage(fit, { data }) {
    const h = leverages(fit);
    const most = h[furthest(h, 1)[0]];
    const bound = Math.max(LEVERAGE.safe, Math.min(0.99, (3 * fit.size) / h.length));
    const rows = filterRows(fit.rows, (_, i) => h[i] > bound);
    const size = formatCell(most, 'number', 2);
    if (!rows.length)
      return passed(`No row lies far out in the predictors: the largest leverage is ${size}.`);
    return {
      tone: most > LEVERAGE.risky ? 'warning' : 'info',
      message: `${capitalized(namedRows(data.table, rows, 5))} ${rows.length > 1 ? 'lie far out in the predictors (leverage up to' : 'lies far out in the predictors (leverage'} ${size}). Such a row can pull even a robust fit to itself, and keep its full weight.`,
      rows: noticeRows(rows),
    };
  },
  spread(fit, context) {
    if (fit.size <= Number(fit.encoding.intercept)) return undefined;
    const { correlation, ...evidence } = judgeSpread(fit);
    const size = `the residuals’ size correlates with the fitted value by ${rounded(correlation)}`;
    return verdictOn({ ...evidence, test: 'Breusch-Pagan', fault: 'unequal spread', size }, (cited) => ({
      message: `The residuals’ spread is unequal ${cited}. One scale serves every row, so the noisier rows are weighed down and the standard errors may mislead.`,
      fixes: logIfWidening(fit, correlation, context),
    }));
  },
  independence: (fit, context) => neighboursVerdict(diagnosticsOf(fit), context),
  collinearity: (fit, context) => collinearityVerdict(fit, context, systemsOf(fit)),
};

const withoutScale = ({ scale }: RobustFit): Block[] | undefined =>
  scale
    ? undefined
    : [sentence('There is nothing to check: more than half the rows lie exactly on the fit.')];

export const CHECK_RESULTS: readonly Result<RobustFit>[] = [
  checksOverview({
    findings: (fit, context) => findingsOf(fit, context, CHECKS),
    charts: (fit) => residualCharts(diagnosticsOf(fit)),
    instead: withoutScale,
  }),
  WEIGHTS,
  {
    ...checkView('By predictor'),
    id: 'by-predictor',
    pages: predictorPages,
    blocks: (fit, { from }) => withoutScale(fit) ?? predictorCharts(diagnosticsOf(fit), from),
  },
  collinearityResult(systemsOf),
  timeResult((fit) => (fit.scale ? diagnosticsOf(fit) : undefined)),
];
