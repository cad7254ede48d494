import { layoutFor } from '../../design/design-rows';
import { learnEncoding } from '../../design/encoding';
import { constantResponse } from '../../design/outcome';
import type { Plan } from '../../design/plan';
import { variableLabel } from '../../formula/label';
import { SUBSET } from '../../formula/kind';
import { printFormula } from '../../formula/print-formula';
import type { Coefficients } from '../../linear/coefficients';
import { totalWeight } from '../../linear/moments';
import { checkSquares, responseColumn } from '../../linear/system';
import { backTransformer, linkOf, type ToResponse } from '../../model/back-transform';
import { projectFolds } from '../../model/folds';
import { linearPredictor } from '../../model/linear-predictor';
import type { BackTransform } from '../../model/method';
import { weightsOf } from '../../model/observed';
import { targetOf } from '../../model/solving';
import { InputError, unlessRefused } from '../../notice/notice';
import { indices } from '../../numeric/sums';
import type { Folds } from '../../resample/folds';
import { once } from '../../runtime/once';
import { remember } from '../../runtime/remember';
import type { RowSet } from '../../table/rows';
import { columnNamed, USUAL_FOLDING } from '../../table/table';
import { LOGIT, meanLink } from '../links';
import { BINOMIAL, encodingFor } from '../responses';
import { residualsOf } from './diagnostics';
import type { Course, PenalizedFit, Settings } from './fit';
import { foldsLeft } from './inner-folds';
import { logisticProblem } from './logistic';
import type { Design, Problem, Solution } from './problem';
import { scaledOf } from './scaled';
import { squaresProblem } from './squares';
import { GRID_SIZE, gridOf, tune } from './tuning';

function designOf(plan: Plan, rows: RowSet, isLogistic: boolean): Design {
  if (!plan.formula.intercept)
    throw new InputError('A penalized model needs its intercept, which is not penalized. Put it back.');
  if (isLogistic && plan.offset)
    throw new InputError('Penalized logistic models with an offset are not offered. Remove the offset.');
  const data = { table: plan.table, rows };
  const encoding = isLogistic ? encodingFor(BINOMIAL, plan, rows) : learnEncoding(plan, rows);
  const layout = layoutFor(encoding, [targetOf(plan, encoding)], data);
  return { ...data, plan, encoding, layout, weights: weightsOf(plan, data) };
}

/** What is left of the `outer` folds, or else new ones of their sort. A column with too few values left gives way to chance. */
function foldsWithin(design: Design, outer: Folds): Folds {
  const folding = design.table.folding ?? USUAL_FOLDING;
  const atRandom = (): Folds =>
    projectFolds({ ...folding, method: 'random' }, undefined, design.rows, design);
  const redrawn = (): Folds => projectFolds(folding, design.plan.clock?.time, design.rows, design);
  return (
    foldsLeft(outer, design.rows) ??
    (folding.method === 'given' ? undefined : unlessRefused(redrawn)) ??
    atRandom()
  );
}

function courseOf(design: Design, settings: Settings, outer?: () => Folds): Course {
  const { alpha, lambda, family } = settings;
  const { plan, rows } = design;
  const folds = once(() =>
    outer
      ? foldsWithin(design, outer())
      : projectFolds(plan.table.folding ?? USUAL_FOLDING, plan.clock?.time, rows, design),
  );
  const problem = (family === 'logistic' ? logisticProblem : squaresProblem)(
    design,
    folds,
    lambda === undefined,
  );
  const labels = design.encoding.columns.map(({ label }) => label);
  checkSquares(problem.moments, [...labels, variableLabel(plan.formula.response)]);
  if (!scaledOf(problem.moments).spreads.at(-1)) throw constantResponse(plan);
  const grid = gridOf(problem, alpha);
  return {
    problem,
    grid,
    folds,
    tuning: once(() => tune(problem, folds(), grid, alpha)),
    path: once(() => problem.path(grid, alpha)),
  };
}

/** Models that differ only in their penalty share a Course, so that dragging it tunes nothing again. */
function sharedCourse(design: Design, settings: Settings): Course {
  const { formula, spec, table, clock } = design.plan;
  const kind = formula.kind && {
    name: '',
    settings: formula.kind.settings.filter(({ name }) => name === SUBSET),
  };
  const rest = JSON.stringify({ ...spec, formula: printFormula({ ...formula, kind }) });
  const key = [rest, settings.alpha, settings.family, design.rows, clock, table.folding, ...table.columns];
  return remember(sharedCourse, key, () => courseOf(design, settings));
}

function coefficientsOf(
  design: Design,
  { moments }: Problem,
  solution: Solution,
  isLogistic: boolean,
): Coefficients {
  const response = responseColumn(design);
  return {
    layout: design.layout,
    intercept: true,
    kept: indices(response),
    values: { hi: Float64Array.of(solution.intercept, ...solution.slopes), lo: new Float64Array(response) },
    aliased: [],
    shifts: moments.shifts,
    magnitudes: moments.magnitudes,
    offset: isLogistic ? 0 : moments.shifts[response],
    totalWeight: totalWeight(moments),
    exact: false,
    isDelicate: false,
  };
}

/** A few seconds' worth. */
const MOST_JACKKNIFE_WORK = 5e9;

/** Roughly the multiplications of one fit, with its tuning. */
function refitWork({ rows, encoding, table }: Design, { lambda, family }: Settings): number {
  const columns = encoding.columns.length;
  const { count, repeats } = table.folding ?? USUAL_FOLDING;
  const solves = GRID_SIZE * (lambda === undefined ? count * repeats : 1 / WARMING_STRIDE);
  const squares = 2_000 + 4 * columns ** 2;
  return solves * (family === 'logistic' ? 4 * (squares + rows.length * (50 + 3 * columns)) : squares);
}

/** A few larger penalties are enough to warm the start. */
const WARMING_STRIDE = 5;

/** `rows` must be usable ones. `outer` gives the folds of the fit that this one is a refit of. */
export function fitRows(plan: Plan, rows: RowSet, settings: Settings, outer?: () => Folds): PenalizedFit {
  const isLogistic = settings.family === 'logistic';
  const design = designOf(plan, rows, isLogistic);
  const { encoding } = design;
  const course = outer ? courseOf(design, settings, outer) : sharedCourse(design, settings);
  const { problem, grid } = course;
  const lambda = settings.lambda ?? grid[course.tuning().chosen[settings.rule]];
  const warming = grid.filter((larger, k) => larger > lambda && k % WARMING_STRIDE === 0);
  const solution = problem.path([...warming, lambda], settings.alpha)[warming.length];
  const smeared = once(() => backTransformer(fit, 'smearing', () => residualsOf(fit)));
  const toResponse = (method: BackTransform): ToResponse => {
    if (isLogistic) return (eta) => eta.map(LOGIT.mean);
    return method === 'naive' ? backTransformer(fit, method, () => residualsOf(fit)) : smeared();
  };
  const isShare = isLogistic && !encoding.outcome;
  const fit: PenalizedFit = {
    table: plan.table,
    rows,
    plan,
    encoding,
    settings,
    course,
    lambda,
    slopes: solution.slopes,
    coefficients: coefficientsOf(design, problem, solution, isLogistic),
    link: isLogistic ? meanLink({ ...LOGIT, ...BINOMIAL }, encoding) : linkOf(plan, encoding),
    size: 1 + solution.slopes.filter(Boolean).length,
    trials: isShare && plan.spec.weights ? columnNamed(plan.table, plan.spec.weights) : undefined,
    smears: true,
    isSlowToRefit: rows.length * refitWork(design, settings) > MOST_JACKKNIFE_WORK,
    linear: (data, matrix) => linearPredictor(fit, data, matrix),
    predict: (data, method) => toResponse(method)(fit.linear(data).fitted),
    refit: (others) => fitRows(plan, others, settings, course.folds),
  };
  return fit;
}
