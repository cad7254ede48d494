import { aliasStructure } from '../../../design/aliases';
import { isBlockColumn } from '../../../design/experiment/recognise';
import type { Experiment } from '../../../design/experiment/request';
import { type AliasSet, aliasSets, cornersOf, type Product } from '../../../design/experiment/two-level';
import { planModel, specFor } from '../../../design/plan';
import { columnOf } from '../../../formula/edit/variable';
import { binary, call, columnRef, type Expression, literal } from '../../../formula/expression';
import { type Term, termKey } from '../../../formula/terms';
import { coefficients, type Estimate } from '../../../infer/estimates';
import { type Lenth, lenth } from '../../../infer/lenth';
import { tCritical, tTwoSided } from '../../../numeric/distributions';
import { packedIndex } from '../../../numeric/symmetric';
import { remember } from '../../../runtime/remember';
import { columnNamed, storedValues } from '../../../table/table';
import type { LeastSquaresFit } from '../fit';
import { fitRows } from '../fitting';
import type { Screening } from './design';

export interface Effect extends Record<
  'effect' | 'error' | 't' | 'p' | 'margin' | 'pse' | 'lenthMargin',
  number
> {
  product: Product;
}

export interface Effects {
  /** One for each product that was asked for. NaN where it is not estimable. */
  effects: Effect[];
  /** Of the residuals. Without any, the tests are Lenth's. */
  df: number;
  lenth: Lenth;
  /** The largest correlation between two estimates. */
  correlation: number;
  areEquallyPrecise: boolean;
}

const ROUNDING = 1e-9;

function codedFactor({ factors }: Screening, k: number): Expression {
  const { column, ends } = factors[k];
  return ends ? call('coded', columnRef(column), ...ends.map(literal)) : columnRef(column);
}

const termOf = (screening: Screening, product: Product): Term =>
  product.map((k) => codedFactor(screening, k));

/** The same response and rows, with every factor at ±1. */
function codedFit(
  screening: Screening,
  others: readonly Term[],
  products: readonly Product[],
): LeastSquaresFit {
  const { fit, factors, table, rows } = screening;
  const terms = [...others, ...products.map((product) => termOf(screening, product))];
  const choices = factors.map(({ column }) => ({ column, coding: 'effect' as const }));
  const spec = specFor({ ...fit.plan.spec, factors: choices }, { ...fit.plan.formula, terms });
  return remember(codedFit, [screening, spec.formula], () => fitRows(planModel(spec, table), rows));
}

/** −1 unless the term has one column, which it lacks where a text factor's margin is absent. */
function columnFor({ encoding }: LeastSquaresFit, term: Term): number {
  const columns = encoding.terms.find((other) => termKey(other.term) === termKey(term))?.columns;
  return columns?.length === 1 ? columns[0] : -1;
}

function effectsIn(
  screening: Screening,
  others: readonly Term[],
  products: readonly Product[],
  confidence: number,
): Effects {
  const fit = codedFit(screening, others, products);
  const estimates = coefficients(fit, confidence);
  const columns = products.map((product) => columnFor(fit, termOf(screening, product)));
  const places = columns.map((column) => fit.solution.kept.indexOf(column));
  const inverse = (a: number, b: number): number => fit.solution.inverse.hi[packedIndex(a, b)];
  const kept = places.filter((place) => place >= 0);
  const least = Math.min(...kept.map((place) => inverse(place, place)));
  // Each error as a multiple of the smallest, which puts all the effects on one scale for Lenth's median.
  const spreads = places.map((place) => (place < 0 ? NaN : Math.sqrt(inverse(place, place) / least)));
  const values = products.map((product, k) => {
    // Effect coding puts a text factor's first level at +1.
    const factors = product.map((factor) => screening.factors[factor]);
    const sign = (-1) ** factors.filter(({ ends, isHighFirst }) => !ends && !isHighFirst).length;
    return places[k] < 0 ? NaN : 2 * sign * estimates[columns[k]].estimate + 0;
  });
  const noise = lenth(values.map((value, k) => value / spreads[k]).filter(Number.isFinite), confidence);
  const df = fit.rows.length - fit.size;
  const critical = tCritical(confidence, df || noise.df);
  const effects = products.map((product, k) => {
    const pse = noise.pse * spreads[k];
    const error = !df ? pse : places[k] < 0 ? NaN : 2 * estimates[columns[k]].standardError || NaN;
    const t = values[k] / error;
    const p = tTwoSided(t, df || noise.df);
    return {
      product,
      effect: values[k],
      error,
      t,
      p,
      margin: critical * error,
      pse,
      lenthMargin: noise.margin * spreads[k],
    };
  });
  const correlation = kept.reduce(
    (most, a) =>
      Math.max(
        most,
        ...kept.map((b) =>
          a === b ? 0 : Math.abs(inverse(a, b)) / Math.sqrt(inverse(a, a) * inverse(b, b)),
        ),
      ),
    0,
  );
  return {
    effects,
    df,
    lenth: noise,
    correlation: correlation < ROUNDING ? 0 : correlation,
    areEquallyPrecise: spreads.every((spread) => !(spread > 1 + ROUNDING)),
  };
}

/** Of the model's own terms: twice their coefficients, were every factor coded. */
export const ownEffects = (screening: Screening, confidence: number): Effects =>
  effectsIn(screening, screening.others, screening.own, confidence);

/** 1 at the factorial runs and 0 at the centre points, if there are any. */
function curvatureTerms(screening: Screening): Term[] {
  const k = screening.factors.findIndex(({ signs }) => signs.includes(0));
  return k < 0 ? [] : [[call('I', binary(codedFactor(screening, k), '^', literal(2)))]];
}

/** Blocks and covariates. The centre points tell of only one square, which `curvatureTerms` stands for. */
const adjustments = ({ others, factors }: Screening): Term[] =>
  others.filter(([variable]) => !factors.some(({ column }) => column === columnOf(variable)));

/** As in a Plackett-Burman design, where an interaction takes a share of several main effects. */
function isPartlyAliased({ factors }: Screening): boolean {
  if (factors.length < 3) return false;
  const some = factors.slice(0, 20);
  const runs = cornersOf(factors).map((i) =>
    some.reduce((mask, { signs }, k) => mask | (Number(signs[i] < 0) << k), 0),
  );
  return (
    aliasStructure({ names: some.map(({ column }) => column), runs: [...new Set(runs)] })?.words.length === 0
  );
}

export interface DesignEffects extends Effects {
  /** One for each of `effects`. */
  sets: AliasSet[];
  /** Those that the model's blocks take. */
  blocked: AliasSet[];
  isPartlyAliased: boolean;
}

/** Every effect that the runs can estimate, fitted together, so that keeping or dropping one moves no other. */
export function designEffects(
  screening: Screening,
  confidence: number,
  experiment?: Experiment,
): DesignEffects {
  return remember(designEffects, [screening, confidence], () => {
    const { factors, own, table, rows, fit } = screening;
    const block = table.columns.find(
      ({ name }) => isBlockColumn(name, experiment) && !factors.some(({ column }) => column === name),
    );
    const values = block && storedValues(columnNamed(table, block.name));
    const all = aliasSets(factors, own, values && Array.from(rows, (row) => values[row]));
    const isPartly = isPartlyAliased(screening);
    const isTaken = ({ isBlocked }: AliasSet): boolean =>
      isBlocked && fit.plan.predictors.includes(block?.name ?? '');
    const sets = all.filter(
      (set) => !isTaken(set) && (!isPartly || set.leader.length < 2 || own.includes(set.leader)),
    );
    const others = [...adjustments(screening), ...curvatureTerms(screening)];
    const effects = effectsIn(
      screening,
      others,
      sets.map(({ leader }) => leader),
      confidence,
    );
    return { ...effects, sets, blocked: all.filter(isTaken), isPartlyAliased: isPartly };
  });
}

export interface Curvature extends Estimate {
  centres: number;
  df: number;
  /** Whether the error is the model's own, since the model with every effect leaves none. */
  isOfOwnModel: boolean;
}

/** The centre points' mean less that of the factorial runs, adjusted for any blocks. Undefined without centre points. */
export function curvatureOf(
  screening: Screening,
  { sets, df }: DesignEffects,
  confidence: number,
): Curvature | undefined {
  const [square] = curvatureTerms(screening);
  if (!square) return undefined;
  const products = df ? sets.map(({ leader }) => leader) : screening.own;
  const fit = codedFit(screening, [...adjustments(screening), square], products);
  const { estimate, t, lower, upper, ...rest } = coefficients(fit, confidence)[columnFor(fit, square)];
  return {
    ...rest,
    estimate: 0 - estimate,
    t: -t,
    lower: -upper,
    upper: -lower,
    centres: screening.rows.length - cornersOf(screening.factors).length,
    df: fit.rows.length - fit.size,
    isOfOwnModel: !df,
  };
}
