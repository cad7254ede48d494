import { inputsIn, spelledOut } from '../../design/inputs';
import { columnsIn } from '../../formula/expression';
import type { Fit } from '../../model/fit';
import { type Predictor, predictorValues } from '../../model/grid';
import { quantiles } from '../../numeric/quantiles';
import { indices } from '../../numeric/sums';
import { remember } from '../../runtime/remember';
import { allRows } from '../../table/rows';
import { fewValues } from '../../table/summary';
import { derivative } from './derivative';
import { effectInputs, hasSlope } from './marginal-effects';

/** The inputs on which the slope in a number depends: first the others, and then itself if the model curves in it. */
function moderatorsOf({ plan, encoding }: Fit, name: string): string[] {
  const found = encoding.terms.flatMap(({ term, variables }) =>
    variables.flatMap((own, k) => {
      const variable = encoding.variables[own];
      const values = variable.kind === 'numeric' ? variable.values : [];
      const slopes = values.flatMap((value) => derivative(spelledOut(plan, value), name) ?? []);
      return slopes.length ? [...inputsIn(plan, ...term.toSpliced(k, 1)), ...columnsIn(...slopes)] : [];
    }),
  );
  const others = plan.inputs.filter((other) => other !== name && found.includes(other));
  return found.includes(name) ? [...others, name] : others;
}

/** Each number whose slope is not the same everywhere, with what it depends on. It reads no row. */
export function varyingSlopes(fit: Fit): Map<string, string[]> {
  return remember(varyingSlopes, [fit], () => {
    const sloped = effectInputs(fit).filter((name) => hasSlope(fit, name));
    const all = sloped.map((name) => [name, moderatorsOf(fit, name)] as const);
    return new Map(all.filter(([, moderators]) => moderators.length));
  });
}

const MOST_USUAL_VALUES = 5;

/** Every level, every value of a number that has few, or else its quartiles, rounded to suit their spread. */
export function usualValues(fit: Fit, predictor: Predictor): number[] {
  if (predictor.kind === 'factor') return indices(predictor.stored.length);
  const values = predictorValues(fit, predictor.name).filter(Number.isFinite);
  const few = fewValues(values, allRows(values.length), MOST_USUAL_VALUES);
  if (few) return few;
  const quartiles = quantiles(values, [0.25, 0.5, 0.75]);
  const spread = quartiles[2] - quartiles[0];
  if (!spread) return [...new Set([predictor.min, quartiles[1], predictor.max])];
  const rounded = quartiles.map((value) => {
    const digits = 2 + Math.max(0, Math.ceil(Math.log10(Math.abs(value) / spread)));
    const near =
      predictor.isDate && spread > 2 ? Math.round(value) : Number(value.toPrecision(Math.min(15, digits)));
    return near < predictor.min || near > predictor.max ? value : near;
  });
  return [...new Set(rounded)];
}
