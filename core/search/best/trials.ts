import { planModel, specFor } from '../../design/plan';
import { fitPlan } from '../../estimators/fit-model';
import { columnRef } from '../../formula/expression';
import { printFormula } from '../../formula/print-formula';
import type { Formula } from '../../formula/terms';
import type { Fit } from '../../model/fit';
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

/** What a Recipe made of one split. */
export interface Trial {
  /** For each testing row, y − ŷ times the root of its weight. */
  errors: Float64Array;
  size: number;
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

function tryFormula(
  setting: Setting,
  formula: Formula,
  split: Split,
  method: BackTransform,
): Trial | undefined {
  const fit = fitOn({ ...setting, table: withQuickTuning(setting.table) }, formula, split.training);
  if (!fit) return undefined;
  const data = { table: setting.table, rows: split.testing };
  const y = evaluate(setting.empty.encoding.scale.base, data.table, data.rows);
  const weights = fit.trials
    ? evaluate(columnRef(fit.trials.name), data.table, data.rows)
    : weightsOf(fit.plan, data);
  const largest = y.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  // A row without a prediction counts as one that the mean had to predict.
  const errors = fit.predict(data, method).map((predicted, i) => {
    const error = y[i] - (Number.isFinite(predicted) ? predicted : observedMean(fit));
    // Exact fits must tie, whatever their rounding.
    if (Math.abs(error) < ROUNDING * largest) return 0;
    return weights ? error * Math.sqrt(weights[i]) : error;
  });
  return { errors, size: fit.size };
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
    return remember(tryFormula, [setting, split, printFormula(formula)], () =>
      tryFormula(setting, formula, split, method),
    );
  });
}
