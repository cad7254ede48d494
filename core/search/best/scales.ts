import { type Plan, planModel, specFor } from '../../design/plan';
import { fitPlan } from '../../estimators/fit-model';
import { transformed } from '../../formula/edit/variable';
import { kindName, PLAIN_KIND, type Setting, SUBSET } from '../../formula/kind';
import type { Formula } from '../../formula/terms';
import { offsetsOf, responseValues, weightsOf } from '../../model/observed';
import { sum } from '../../numeric/sums';
import { dot } from '../../numeric/vectors';
import type { Data } from '../../table/data';
import { evaluate } from '../../table/evaluate';
import { extentOf } from '../../table/table';
import { suggestedKind } from '../../estimators/suitable';
import { hasLink, rivalKinds } from '../rival-kinds';
import type { Recipe } from '../settings';
import { skewness } from './predictors';
import { Growing, unitMaker } from './products';

/** A kind with a form of the response, as the model without terms. */
export interface Scale {
  name: Recipe['scale'];
  formula: Formula;
}

/** Of the kind's settings, only the subset carries over. */
export function asKind(formula: Formula, name: string, more: readonly Setting[] = []): Formula {
  const settings = [...more, ...(formula.kind?.settings.filter((setting) => setting.name === SUBSET) ?? [])];
  return { ...formula, kind: name === PLAIN_KIND && !settings.length ? undefined : { name, settings } };
}

const SEARCHED_AS = new Map([
  ['probit', 'logistic'],
  ['negbin', 'poisson'],
]);

/** The model without terms, of the plainest kind that suits the response. */
export function emptyFormula({ formula, spec, scale, offset }: Plan, data: Data): Formula {
  const own = kindName(formula.kind);
  const bare = { ...formula, terms: [], intercept: true, grouping: undefined };
  // An offset, and a link's weights, mean what they do only on the model's own scale.
  const isBound = offset !== undefined || (hasLink(own) && spec.weights !== undefined);
  if (isBound) return asKind(bare, hasLink(own) ? (SEARCHED_AS.get(own) ?? own) : PLAIN_KIND);
  const plain = asKind({ ...bare, response: transformed(scale.base, 'none') }, PLAIN_KIND);
  const isYesNo = suggestedKind(specFor({ formula: '' }, plain), data) === 'logistic';
  return isYesNo ? asKind(plain, 'logistic') : plain;
}

/** The scales worth trying for `empty`, its own first. */
export function scalesOf(empty: Plan, data: Data): Scale[] {
  const { formula } = empty;
  const own = { name: kindName(formula.kind) as Scale['name'], formula };
  if (own.name !== PLAIN_KIND || empty.offset) return [own];
  const y = evaluate(formula.response, data.table, data.rows);
  const { min, max } = extentOf(y);
  if (min < 0 || max < 1.5 * min || skewness(y) < -0.3) return [own];
  const as = (name: 'log' | 'sqrt'): Scale => ({
    name,
    formula: { ...formula, response: transformed(formula.response, name) },
  });
  const isCount = rivalKinds(empty, data).includes('poisson') && y.every(Number.isInteger);
  return [
    own,
    ...(min > 0 ? [as('log')] : []),
    as('sqrt'),
    ...(isCount ? [{ name: 'poisson' as const, formula: asKind(formula, 'poisson') }] : []),
  ];
}

const PILOT_STEPS = 4;
/** How far the pilot's linear predictor may stray from that of the mean, so that no row loses all its weight. */
const FURTHEST_PILOT = 4;

/**
 * The response and weights of a least-squares problem that stands for this scale. Under a link they are the working
 * ones of a lightly penalized fit to `pilot`, so that a fall in SSE is about a fall in deviance.
 */
export function workingProblem(
  start: Plan,
  { formula }: Scale,
  data: Data,
  pilot: readonly Float64Array[],
): { z: Float64Array; weights: Float64Array } {
  const plan = planModel(specFor(start.spec, formula), data.table);
  const fit = fitPlan(plan, data.rows);
  const y = responseValues(fit.encoding, data);
  const given = weightsOf(plan, data) ?? new Float64Array(y.length).fill(1);
  const offsets = offsetsOf(plan, data) ?? new Float64Array(y.length);
  const { curve, inverse } = fit.link;
  if (!curve) return { z: y.map((value, i) => value - offsets[i]), weights: given };
  const level = fit.linear(data).fitted[0] - offsets[0];
  let eta = new Float64Array(y.length).fill(level);
  for (let step = 0; ; step++) {
    const slopes = eta.map((value, i) => curve.slope(value + offsets[i]));
    const z = eta.map((value, i) => value + (y[i] - inverse(value + offsets[i])) / slopes[i]);
    const weights = slopes.map((slope, i) => (kindName(formula.kind) === 'gamma' ? 1 : slope) * given[i]);
    if (step === PILOT_STEPS || !pilot.length) return { z, weights };
    const unitOf = unitMaker(weights);
    const model = new Growing(unitOf(z));
    model.add(pilot.map(unitOf), (2 * pilot.length) / y.length);
    const centre = dot(z, weights) / sum(weights);
    const length = Math.sqrt(sum(z.map((value, i) => weights[i] * (value - centre) ** 2)));
    eta = model.residuals().map((residual, i) => {
      const fitted = z[i] - (residual * length) / Math.sqrt(weights[i]);
      return Math.min(Math.max(fitted, level - FURTHEST_PILOT), level + FURTHEST_PILOT);
    });
  }
}
