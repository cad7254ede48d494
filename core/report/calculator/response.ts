import type { Line } from '../../design/response';
import { methodFor, needsVariances } from '../../model/back-transform';
import type { Fit } from '../../model/fit';
import type { BackTransform } from '../../model/method';
import { modelledValues } from '../../model/observed';
import { smearingGrid, sortedRuns } from '../../model/smearing-grid';
import { InputError } from '../../notice/notice';
import { mean, sumOfSquares } from '../../numeric/sums';
import { held, type Scope } from './arithmetic';
import type { Linear } from './linear';
import { errorVariance, fittedVariance } from './variance';

// From z to y, as `core/model/back-transform.ts` does it.

const LINK_INVERSES: Record<string, (z: string) => string> = {
  log: (z) => `EXP(${z})`,
  logit: (z) => `IF(${z}<0,EXP(${z})/(1+EXP(${z})),1/(1+EXP(0-${z})))`,
  probit: (z) => `NORMSDIST(${z})`,
};

/** More residuals than this are smeared over a square root in as many runs, each by its mean and variance. */
const MOST_RUNS = 10_000;

function undone({ workings }: Scope, { slope, offset }: Line, operand: string): string {
  const moved = offset ? `(${operand}-${workings.number(offset)})` : operand;
  return slope === 1 ? moved : `(${moved}/${workings.number(slope)})`;
}

function plainInverse(scope: Scope, { encoding }: Fit, z: string): string {
  const { outer, power, inner } = encoding.scale;
  const g = undone(scope, outer, z);
  const raised = power === 0 ? `EXP(${g})` : `(MAX(${g},0)^${scope.workings.number(1 / power)})`;
  return undone(scope, inner, power === 1 ? g : raised);
}

/** The mean of max(g + eᵢ, 0)². */
function smearedRoot({ workings }: Scope, g: string, errors: Float64Array): string {
  const runs = sortedRuns(errors, Math.min(errors.length, MOST_RUNS));
  const means = workings.list(
    'Residual',
    runs.map((run) => mean(run)),
  );
  const shares = workings.list(
    'Share of rows',
    runs.map((run) => run.length / errors.length),
  );
  const spreads =
    runs.length < errors.length
      ? `+${workings.list(
          'Variance',
          runs.map((run) => sumOfSquares(run, mean(run)) / run.length),
        )}`
      : '';
  return `SUMPRODUCT((${g}+${means}>0)*((${g}+${means})^2${spreads}),${shares})`;
}

function smeared(scope: Scope, fit: Fit, z: string): string {
  const { workings } = scope;
  const { outer, power, inner } = fit.encoding.scale;
  const { fitted } = fit.linear(fit);
  const errors = modelledValues(fit).map((value, i) => value - fitted[i]);
  if (power === 0 || power === 0.5) {
    const g = undone(scope, outer, z);
    const scaled = errors.map((error) => error / outer.slope);
    if (power) return undone(scope, inner, smearedRoot(scope, g, scaled));
    return undone(
      scope,
      inner,
      `(EXP(${g})*${workings.step('Smearing factor', mean(scaled.map(Math.exp)))})`,
    );
  }
  const { sample, step } = smearingGrid(errors);
  const residuals = workings.list('Residual', Array.from(sample));
  const over = (at: string): string => {
    const inverses = Array.from(sample, (_, i) => ({
      formula: plainInverse(scope, fit, `(${at}+${workings.entryOf(residuals, i)})`),
    }));
    return held(scope, 'Mean over the residuals', `AVERAGE(${workings.list('Brought back', inverses)})`);
  };
  if (!step) return over(z);
  const unit = workings.step('Step between knots', step);
  const knot = held(scope, 'Knot below', `INT(${z}/${unit})`);
  const [below, above] = [knot, `(${knot}+1)`].map((k) => over(`${k}*${unit}`));
  return `${below}+(${z}/${unit}-${knot})*(${above}-${below})`;
}

/** Formulas for the prediction and, where that is a corrected mean, for the median. */
export function responseOf(
  scope: Scope,
  fit: Fit,
  asked: BackTransform,
  linear: Linear,
): { prediction: string; median?: string } {
  const { z } = linear;
  const { expression, curve, label } = fit.link;
  if (curve) {
    const inverse = expression.type === 'call' && LINK_INVERSES[expression.name];
    if (!inverse) throw new InputError(`A spreadsheet cannot undo ${label}.`);
    return { prediction: inverse(z) };
  }
  const method = methodFor(fit, asked);
  const median = plainInverse(scope, fit, z);
  if (method === 'smearing') return { prediction: smeared(scope, fit, z), median };
  if (!needsVariances(method)) return { prediction: median };
  const { outer, power, inner } = fit.encoding.scale;
  const own = errorVariance(scope, fit, linear);
  const variance = method === 'forecast' ? `(${own}+${fittedVariance(scope, fit, linear)})` : own;
  const v = undone(scope, { slope: outer.slope ** 2, offset: 0 }, variance);
  const g = undone(scope, outer, z);
  return { prediction: undone(scope, inner, power ? `(MAX(${g},0)^2+${v})` : `EXP(${g}+${v}/2)`), median };
}
