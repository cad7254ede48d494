import { type Diagnostics, perRow } from '../../infer/checks/diagnostics';
import { spreadsToLeverages } from '../../linear/along-rows';
import { covarianceFor } from '../../model/fit';
import { weightsOf } from '../../model/observed';
import { remember } from '../../runtime/remember';
import { groupEffects } from './effects';
import type { MixedFit } from './fit';
import { conditionalResiduals } from './predict';
import { effectSpread, fixedSpreads } from './spreads';

/** Of the residuals about each row's own group. Leaving a row out keeps the ratio of the two variances. */
export function diagnosticsOf(fit: MixedFit): Diagnostics {
  const { point, groups } = fit;
  const weights = weightsOf(fit.plan, fit);
  const each = (name: string, make: () => Float64Array) => (): Float64Array =>
    remember(diagnosticsOf, [fit, name], make);
  const from = (source: Float64Array, change: (value: number, i: number) => number): Float64Array =>
    perRow(source.length, (i) => change(source[i], i));
  const fixed = each('fixed', () => fixedSpreads(fit, point, fit, groups.codes));
  const residuals = each('residuals', () =>
    from(conditionalResiduals(fit), (e, i) => e * Math.sqrt(weights?.[i] ?? 1)),
  );
  const leverages = each('leverages', () =>
    spreadsToLeverages(
      from(fixed(), (spread, i) => spread + effectSpread(fit, point, groups.codes[i])),
      weights,
    ),
  );
  const standardized = each('standardized', () => {
    const h = leverages();
    return from(residuals(), (e, i) => (h[i] < 1 ? e / Math.sqrt(fit.residualVariance * (1 - h[i])) : NaN));
  });
  return {
    fit,
    fitted: each('fitted', () => fit.linear(fit).fitted),
    residuals,
    leverages,
    standardized,
    studentized: each('studentized', () => {
      const { df } = covarianceFor(fit);
      return from(standardized(), (r) => r * Math.sqrt((df - 1) / (df - r * r)));
    }),
    // How far the row moves the coefficients, and not its own group's effect.
    cooks: each('cooks', () => {
      const h = leverages();
      const spreads = fixed();
      return from(
        standardized(),
        (r, i) => (r * r * spreads[i] * (weights?.[i] ?? 1)) / (fit.size * (1 - h[i])),
      );
    }),
  };
}

/** Each group's effect over the standard deviation that such effects have, so that small groups and large compare. */
export function standardizedEffects(fit: MixedFit): Float64Array {
  return groupEffects(fit).map(
    (effect, group) =>
      effect / Math.sqrt(fit.groupVariance - fit.residualVariance * effectSpread(fit, fit.point, group)),
  );
}
