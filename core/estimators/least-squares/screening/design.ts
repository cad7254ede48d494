import { designFactors, isBlockColumn, MOST_DESIGN_ROWS } from '../../../design/experiment/recognise';
import type { Experiment } from '../../../design/experiment/request';
import {
  centredFactors,
  cornersOf,
  type Product,
  sharesCentres,
  type TwoLevelFactor,
  twoLevelFactor,
} from '../../../design/experiment/two-level';
import { columnOf, layersOf } from '../../../formula/edit/variable';
import { columnsIn, type Expression } from '../../../formula/expression';
import type { Term } from '../../../formula/terms';
import { remember } from '../../../runtime/remember';
import type { Data } from '../../../table/data';
import { findColumn } from '../../../table/table';
import type { LeastSquaresFit } from '../fit';

/** A model of a two-level experiment. As Data it is the whole table, and the model's rows. */
export interface Screening extends Data {
  fit: LeastSquaresFit;
  /** The model's own, and those of the design that it leaves out. */
  factors: TwoLevelFactor[];
  /** The model's effects. */
  own: Product[];
  /** Its terms that are no effects: blocks, covariates and squares. */
  others: Term[];
  /** Whether the rows are known or seen to follow a design. */
  isDesigned: boolean;
}

const MOST_FACTORS = 30;

const isLinear = (variable: Expression): boolean =>
  layersOf(variable).power === 1 && !layersOf(variable).basis;

/** A lone factor that is at its middle on a third of the runs has three levels, and not two with centre points. */
function withoutThreeLevels(factors: TwoLevelFactor[]): TwoLevelFactor[] {
  const [lone, another] = centredFactors(factors);
  if (!lone || another) return factors;
  const middles = lone.signs.filter((sign) => !sign).length;
  return Math.abs(middles - lone.signs.length / 3) < 1
    ? factors.filter((factor) => factor !== lone)
    : factors;
}

function findScreening(fit: LeastSquaresFit, offered: Data, experiment?: Experiment): Screening | undefined {
  const { formula, predictors } = fit.plan;
  if (!formula.intercept || fit.absorbed || fit.rows.length > MOST_DESIGN_ROWS) return undefined;
  const data = { table: offered.table, rows: fit.rows };
  const known = designFactors(offered, experiment);
  // Whatever its name, what is crossed with a factor is being studied, and is no block.
  const crossed = columnsIn(...formula.terms.filter((term) => term.length > 1).flat());
  const isCandidate = (name: string): boolean =>
    (!isBlockColumn(name, experiment) || crossed.includes(name)) &&
    ![...columnsIn(formula.response), fit.plan.spec.weights].includes(name) &&
    (predictors.includes(name) || known.some(({ column }) => column === name));
  const candidates = offered.table.columns.map(({ name }) => name).filter(isCandidate);
  const found = candidates.flatMap(
    (name) => twoLevelFactor(known.find(({ column }) => column === name) ?? { column: name }, data) ?? [],
  );
  const factors = experiment?.kind === 'two-level' ? found : withoutThreeLevels(found);
  if (factors.length < 2 || factors.length > MOST_FACTORS || !sharesCentres(factors)) return undefined;
  const placeOf = (variable: Expression): number =>
    factors.findIndex(({ column }) => column === columnOf(variable));
  const isEffect = (term: Term): boolean =>
    term.every((variable) => placeOf(variable) >= 0 && isLinear(variable)) &&
    new Set(term.map(placeOf)).size === term.length;
  const others = formula.terms.filter((term) => !isEffect(term));
  if (others.some((term) => term.length > 1) || cornersOf(factors).length < 4) return undefined;
  if (predictors.some((name) => !findColumn(offered.table, name))) return undefined;
  const own = formula.terms.filter(isEffect).map((term) => term.map(placeOf).sort((a, b) => a - b));
  const isKnown = ({ column }: TwoLevelFactor): boolean => known.some((other) => other.column === column);
  const isDesigned =
    (factors.filter(isKnown).length > 1 || fit.size === fit.rows.length) &&
    (new Set(own.flat()).size > 1 ||
      others.every((term) => columnsIn(...term).every((name) => isBlockColumn(name, experiment))));
  return { ...data, fit, factors, own, others, isDesigned };
}

/** Undefined unless the model's products are all of two-level factors. `offered` is the rows that it was offered. */
export const screeningOf = (
  fit: LeastSquaresFit,
  offered: Data,
  experiment?: Experiment,
): Screening | undefined =>
  remember(screeningOf, [fit, offered.table, offered.rows, experiment], () =>
    findScreening(fit, offered, experiment),
  );
