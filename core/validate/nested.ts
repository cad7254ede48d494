import { planModel, specFor } from '../design/plan';
import type { ModelSpec } from '../design/spec';
import { fitPlan } from '../estimators/fit-model';
import type { Formula } from '../formula/terms';
import type { BackTransform } from '../model/method';
import { attempt, InputError } from '../notice/notice';
import { countText } from '../notice/phrases';
import { type Folds, splitOf } from '../resample/folds';
import { checkpoint } from '../runtime/host';
import { remember } from '../runtime/remember';
import { runSearch } from '../search/run';
import type { Stage } from '../search/settings';
import { rowSet } from '../table/rows';
import type { Table } from '../table/table';
import type { CrossValidation } from './cross-validate';
import { testErrors } from './test-rows';

export interface NestedCrossValidation extends CrossValidation {
  /** Per fold and repeat: what the search chose without that fold, or why it could not. */
  chosen: (Formula | InputError)[];
}

const MOST_RERUNS = 1_000;
const MOST_RERUN_ROWS = 1e8;

function compute(
  start: ModelSpec,
  stages: readonly Stage[],
  table: Table,
  folds: Folds,
  method: BackTransform,
  key: Parameters<typeof remember>[1],
): NestedCrossValidation {
  const reruns = folds.count * folds.assignments.length;
  if (reruns > MOST_RERUNS || reruns * folds.rows.length > MOST_RERUN_ROWS)
    throw new InputError(
      `Rerunning the search ${countText(reruns)} times would take too long. Choose fewer folds or repeats on the Validate tab.`,
    );
  const [counts, trials, squared, baseline] = [0, 1, 2, 3].map(() => new Float64Array(reruns));
  const failed: number[] = [];
  const chosen: NestedCrossValidation['chosen'] = [];
  let firstFailure: CrossValidation['firstFailure'];
  for (let at = 0; at < reruns; at++) {
    const [fold, repeat] = [at % folds.count, Math.floor(at / folds.count)];
    const { training, testing } = splitOf(folds, fold, repeat);
    const report = (share: number): void =>
      checkpoint({ label: 'Rerunning the search in each fold', fraction: (at + share) / reruns });
    report(0);
    // Each fold is remembered, so an edit that interrupts the reruns loses only one of them.
    const result = remember(compute, [...key, at], () =>
      attempt(() => {
        const outcomes = runSearch(start, stages, { table, rows: training }, { domain: folds.rows, report });
        const last = outcomes[outcomes.length - 1];
        const plan = planModel(specFor(start, last.chosen), table);
        const trained = fitPlan(plan, last.fit.rows);
        return { formula: last.chosen, errors: testErrors(trained, { table, rows: testing }, method) };
      }),
    );
    const isFitted = !(result instanceof InputError);
    chosen.push(isFitted ? result.formula : result);
    if (isFitted) {
      const { errors } = result;
      counts[at] = errors.count;
      trials[at] = errors.trials ?? errors.count;
      squared[at] = errors.squared;
      baseline[at] = errors.baseline;
    }
    for (const row of isFitted ? result.errors.failed : testing) {
      failed.push(row);
      firstFailure ??= { fold, repeat };
    }
  }
  return { counts, trials, squared, baseline, failed: rowSet(failed), firstFailure, chosen };
}

/** Runs the whole search again without each fold, and predicts the fold with whichever model that search chose. */
export function nestedCrossValidate(
  start: ModelSpec,
  stages: readonly Stage[],
  table: Table,
  folds: Folds,
  method: BackTransform,
): NestedCrossValidation {
  const readsAll = stages.some((stage) => 'scope' in stage && stage.scope !== 'model');
  const key = [planModel(start, table), readsAll && table, JSON.stringify(stages), folds, method];
  return remember(nestedCrossValidate, key, () => compute(start, stages, table, folds, method, key));
}
