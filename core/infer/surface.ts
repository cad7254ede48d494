import { factorsOf } from '../design/encoding';
import { levelCodes } from '../design/factor';
import { inputsIn } from '../design/inputs';
import { binary, type Expression, literal, rewrite } from '../formula/expression';
import type { Fit } from '../model/fit';
import { gridOf, predictorNamed, type PredictorOf, type Setting } from '../model/grid';
import { unlessRefused } from '../notice/notice';
import { eigenpairs } from '../numeric/decompositions';
import { equationOf } from './equation';
import { degreeOf, expand, type Expansion } from './expansion';

type NumberPredictor = PredictorOf<'number'>;

export interface StationaryPoint {
  /** Of y. A ridge has no single stationary point, and NaN for its place. */
  kind: 'maximum' | 'minimum' | 'saddle' | 'ridge';
  /** Per predictor, in its own units and coded so that its range is −1 to 1. */
  natural: number[];
  coded: number[];
  /** Of the quadratic part in coded units, on the model's scale, largest first. */
  eigenvalues: number[];
}

const middle = ({ min, max }: NumberPredictor): number => (min + max) / 2;
const halfRange = ({ min, max }: NumberPredictor): number => (max - min) / 2;

/** b and B of z = b₀ + b′u + u′Bu in coded units u, if the model is that in `varied` and has a square of one. */
function quadraticOf(
  fit: Fit,
  varied: readonly NumberPredictor[],
  held: readonly Setting[],
): { linear: number[]; quadratic: number[][] } | undefined {
  const place = (name: string): number => varied.findIndex((predictor) => predictor.name === name);
  const factors = factorsOf(fit.encoding);
  if (factors.some(({ expression }) => inputsIn(fit.plan, expression).some((name) => place(name) >= 0)))
    return undefined;
  const row = gridOf(fit, held);
  const levels = new Map(factors.map((factor) => [factor, levelCodes(factor, row)[0]]));
  const number = (value: Expression): Expansion =>
    expand(
      rewrite(value, (node) => {
        if (node.type !== 'column') return node;
        const predictor = varied[place(node.name)] as NumberPredictor | undefined;
        if (predictor)
          return binary(literal(middle(predictor)), '+', binary(literal(halfRange(predictor)), '*', node));
        const other = predictorNamed(fit, node.name);
        return other.kind === 'number' ? literal(other.typical) : node;
      }),
    );
  const monomials = unlessRefused(() => equationOf(fit, { number, levels }));
  if (!monomials) return undefined;
  const [linear, quadratic] = [varied.map(() => 0), varied.map(() => varied.map(() => 0))];
  for (const { powers, weight } of monomials) {
    const places = powers.map(({ of }) => (of.type === 'column' ? place(of.name) : -1));
    if (places.includes(-1) || degreeOf(powers) > 2) return undefined;
    const [a, b = a] = places;
    if (degreeOf(powers) === 1) linear[a] = weight;
    if (degreeOf(powers) === 2) quadratic[a][b] = quadratic[b][a] = a === b ? weight : weight / 2;
  }
  return quadratic.some((entries, k) => entries[k]) ? { linear, quadratic } : undefined;
}

/**
 * u = −B⁻¹b/2, with the other predictors typical or as in `held`. Undefined unless the surface is of second order.
 * With aliased numeric columns the rows do not settle its shape, so it is undefined then too.
 */
export function stationaryPoint(
  fit: Fit,
  varied: readonly NumberPredictor[],
  held: readonly Setting[] = [],
): StationaryPoint | undefined {
  const { terms, columns } = fit.encoding;
  const isUnsettled = fit.coefficients.aliased.some(({ column }) => {
    const term = terms[columns[column].term];
    return (
      !factorsOf(fit.encoding, term).length &&
      varied.some(({ name }) => inputsIn(fit.plan, ...term.term).includes(name))
    );
  });
  const surface = isUnsettled ? undefined : quadraticOf(fit, varied, held);
  if (!surface) return undefined;
  const pairs = eigenpairs(surface.quadratic);
  const eigenvalues = pairs.map(({ value }) => value).sort((a, b) => b - a);
  const sizes = eigenvalues.map(Math.abs);
  const isRidge = Math.min(...sizes) <= 1e-9 * Math.max(...sizes);
  const steps = pairs.map(
    ({ value, vector }) =>
      -vector.reduce((sum, entry, k) => sum + entry * surface.linear[k], 0) / (2 * value),
  );
  const coded = varied.map((_, k) =>
    isRidge ? NaN : pairs.reduce((sum, { vector }, j) => sum + steps[j] * vector[k], 0),
  );
  const rising = eigenvalues.filter((value) => value * fit.link.direction > 0).length;
  const kind = isRidge ? 'ridge' : !rising ? 'maximum' : rising === varied.length ? 'minimum' : 'saddle';
  return {
    kind,
    coded,
    natural: coded.map((u, k) => middle(varied[k]) + u * halfRange(varied[k])),
    eigenvalues,
  };
}
