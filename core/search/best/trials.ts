import { planModel, specFor } from '../../design/plan';
import { fitPlan } from '../../estimators/fit-model';
import { columnRef } from '../../formula/expression';
import { printExpression } from '../../formula/print';
import type { Formula } from '../../formula/terms';
import type { Fit } from '../../model/fit';
import { formulaKey } from '../../model/key';
import type { BackTransform } from '../../model/method';
import { observedMean, weightsOf } from '../../model/observed';
import { unlessRefused } from '../../notice/notice';
import type { Split } from '../../resample/folds';
import { remember } from '../../runtime/remember';
import { evaluate } from '../../table/evaluate';
import type { RowSet } from '../../table/rows';
import { type Table, USUAL_FOLDING } from '../../table/table';
import type { Recipe } from '../settings';
import { cook, recipeName } from './recipes';
import type { Setting } from './setting';

/** What a model is compared with the others by. */
export interface Outcome {
  /** On the Setting's sample. */
  sampleErrors: Float64Array;
  size: number;
  /** Whether each term is a predictor as it is. */
  isStraight: boolean;
}

/** What a Recipe made of one split. */
export interface Trial extends Outcome {
  /** On the testing rows. */
  errors: Float64Array;
}

export const fitOn = ({ empty, table }: Setting, formula: Formula, rows: RowSet): Fit | undefined =>
  unlessRefused(() => fitPlan(planModel(specFor(empty.plan.spec, formula), table), rows));

/** The same rows give the same cook, which keeps its searches for later Recipes. */
export const formulaOn = (setting: Setting, recipe: Recipe, rows: RowSet): Formula | undefined =>
  unlessRefused(() => remember(formulaOn, [setting, rows], () => cook(setting, rows))(recipe));

const TUNING_FOLDS = 4;
const ROUNDING = 1e-13;

/** A penalty is tuned on fewer folds in a trial than in the final model, which takes the project's. */
const withQuickTuning = (table: Table): Table =>
  remember(withQuickTuning, [table], () => ({
    ...table,
    folding: { ...(table.folding ?? USUAL_FOLDING), count: TUNING_FOLDS, repeats: 1 },
  }));

/** For each row, y − ŷ times the root of its weight. */
function errorsOn({ empty, table }: Setting, fit: Fit, rows: RowSet, method: BackTransform): Float64Array {
  const data = { table, rows };
  const y = evaluate(empty.encoding.scale.base, table, rows);
  const weights = fit.trials ? evaluate(columnRef(fit.trials.name), table, rows) : weightsOf(fit.plan, data);
  const largest = y.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  // A row without a prediction counts as one that the mean had to predict.
  return fit.predict(data, method).map((predicted, i) => {
    const error = y[i] - (Number.isFinite(predicted) ? predicted : observedMean(fit));
    // Exact fits must tie, whatever their rounding.
    if (Math.abs(error) < ROUNDING * largest) return 0;
    return weights ? error * Math.sqrt(weights[i]) : error;
  });
}

export function outcomeOf(setting: Setting, fit: Fit, method: BackTransform): Outcome {
  const plain = new Set(setting.predictors.map(({ plain }) => printExpression(plain)));
  return {
    sampleErrors: errorsOn(setting, fit, setting.sample, method),
    size: fit.size,
    isStraight: fit.plan.formula.terms.every(
      ([first, second]) => !second && plain.has(printExpression(first)),
    ),
  };
}

function tryFormula(
  setting: Setting,
  formula: Formula,
  split: Split,
  method: BackTransform,
): Trial | undefined {
  const fit = fitOn({ ...setting, table: withQuickTuning(setting.table) }, formula, split.training);
  return fit && { ...outcomeOf(setting, fit, method), errors: errorsOn(setting, fit, split.testing, method) };
}

/** The Recipe chooses and fits without the testing rows. Undefined if it gives no model there. */
export function trialOf(
  setting: Setting,
  recipe: Recipe,
  split: Split,
  method: BackTransform,
): Trial | undefined {
  return remember(trialOf, [setting, split, recipeName(recipe)], () => {
    const formula = formulaOn(setting, recipe, split.training);
    if (!formula) return undefined;
    return remember(tryFormula, [setting, split, formulaKey(formula)], () =>
      tryFormula(setting, formula, split, method),
    );
  });
}
