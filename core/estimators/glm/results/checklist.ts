import { formatCell } from '../../../blocks/format';
import type { Diagnostics } from '../../../infer/checks/diagnostics';
import { graded } from '../../../infer/checks/grade';
import { jarqueBera } from '../../../infer/checks/normality';
import { counted } from '../../../notice/phrases';
import type { Context } from '../../../results/result';
import { sum } from '../../../numeric/sums';
import { type Check, passed, rounded, type Verdict, verdictOn } from '../../../results/checks/check';
import { collinearityVerdict } from '../../../results/checks/collinearity';
import { curveFixes } from '../../../results/checks/curve-fixes';
import { addSquare, robustErrors } from '../../../results/checks/fixes';
import { neighboursVerdict } from '../../../results/checks/independence';
import { influenceVerdict, outliersVerdict } from '../../../results/checks/row-checks';
import { judgeCurvature } from '../checks/curvature';
import { diagnosticsOf, shownResiduals, systemsOf, withDispersion } from '../checks/diagnostics';
import { isOverdispersed, overdispersionOf } from '../checks/dispersion';
import type { GlmFit } from '../fit';
import { dispersion, estimatesDispersion } from '../statistics';
import { overdispersion, zeros } from './dispersion';
import { separationNotices } from './notices';

const LEAST_EVENTS_PER_COEFFICIENT = 5;

/** Whether some rows are not fitted exactly. */
export const hasResiduals = (fit: GlmFit): boolean =>
  fit.maximum.rest.rows.length > fit.maximum.restSpan.kept.length && dispersion(fit) > 0;

const unlessSeparated =
  (check: Check<GlmFit>): Check<GlmFit> =>
  (fit, context) =>
    fit.coefficients.unbounded ? undefined : check(fit, context);

const curvature: Check<GlmFit> = (fit, context) => {
  const { square, share, ...evidence } = judgeCurvature(fit);
  const size = `a curve would take up ${share < 0.001 ? 'under 0.1%' : `about ${formatCell(Math.min(1, share), 'percent', 4)}`} of the deviance`;
  const test = square ? 'score test of its square' : 'link test';
  return verdictOn({ ...evidence, test, fault: 'curvature', size }, (cited) => ({
    message: square
      ? `The residuals bend against ${square.label} ${cited}: ${size}.`
      : `The residuals bend against the fitted values ${cited}: ${size}. An interaction or a transformation may be missing.`,
    fixes: [...(square ? addSquare(square, context) : []), ...curveFixes(fit, context, square?.column)],
  }));
};

/** Overdispersion would make ordinary rows look strange, so it is divided out first. A row that stands for many always would. */
const ofRows =
  (verdict: (diagnostics: Diagnostics, context: Context) => Verdict): Check<GlmFit> =>
  (fit, context) => {
    if (fit.problem.weights && (fit.encoding.outcome || fit.family.response === 'count')) return undefined;
    const ratio = isOverdispersed(fit) && overdispersionOf(fit)?.ratio;
    if (!ratio) return verdict(diagnosticsOf(fit), context);
    const found = verdict(withDispersion(diagnosticsOf(fit), ratio), context);
    return found && { ...found, message: `${found.message} That is after allowing for the overdispersion.` };
  };

const distribution: Check<GlmFit> = (fit, context) => {
  if (!estimatesDispersion(fit)) return undefined;
  const { p, skewness, kurtosis } = jarqueBera(shownResiduals(fit));
  const size = `the quantile residuals have skewness ${rounded(skewness)} and excess kurtosis ${rounded(kurtosis)}`;
  const evidence = {
    ...graded(p, Math.abs(skewness) >= 0.5 || Math.abs(kurtosis) >= 1),
    test: 'Jarque-Bera',
    size,
  };
  return verdictOn({ ...evidence, fault: 'a response that is not gamma' }, (cited) => ({
    tone: 'info',
    message: `The response does not look gamma ${cited}: ${size}. The fitted means do not rest on that, but AIC does.`,
    fixes: context.standardErrors ? [] : robustErrors(diagnosticsOf(fit), context),
  }));
};

const events: Check<GlmFit> = ({
  encoding: { outcome, scale, intercept },
  problem: { y, weights },
  size,
}) => {
  const spent = size - Number(intercept);
  if (!outcome || !spent || weights) return undefined;
  const ones = sum(y);
  const rarer = Math.min(ones, y.length - ones);
  const found = `${scale.label} is ${rarer === ones ? outcome.event : outcome.other} in ${counted(rarer, 'row')}, for ${counted(spent, 'coefficient')}`;
  return rarer >= LEAST_EVENTS_PER_COEFFICIENT * spent
    ? passed(`The rarer outcome is common enough: ${found}.`)
    : {
        tone: 'info',
        message: `${found}. With fewer than ${LEAST_EVENTS_PER_COEFFICIENT} for each, estimates tend to be too large, and p-values are rough.`,
      };
};

/** In the order in which faults are best mended. The fit must leave residuals. */
export const CHECKS: Record<string, Check<GlmFit>> = {
  separation: (fit, context) =>
    separationNotices(fit, context).map((notice): Verdict => ({ ...notice, tone: 'warning' }))[0],
  curvature: unlessSeparated(curvature),
  overdispersion,
  zeros,
  outliers: ofRows(outliersVerdict),
  influence: ofRows(influenceVerdict),
  distribution,
  independence: unlessSeparated((fit, context) => neighboursVerdict(diagnosticsOf(fit), context)),
  events,
  collinearity: unlessSeparated((fit, context) => collinearityVerdict(fit, context, systemsOf(fit))),
};
