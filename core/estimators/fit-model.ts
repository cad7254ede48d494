import { type Plan, planModel } from '../design/plan';
import type { ModelSpec } from '../design/spec';
import { gapsText, usableRows } from '../design/usable-rows';
import type { Fit } from '../model/fit';
import { InputError } from '../notice/notice';
import { remember } from '../runtime/remember';
import type { Data } from '../table/data';
import type { Estimator } from './estimator';
import { ESTIMATORS } from './registry';

export const estimatorOf = (_: Plan): Estimator => ESTIMATORS[0];

/** Fits a model to those rows of `data` that it can use. Throws InputError if it cannot be fitted at all. */
export function fitModel(spec: ModelSpec, data: Data): Fit {
  const plan = planModel(spec, data.table);
  const estimator = estimatorOf(plan);
  estimator.checkResponse(plan);
  const { rows, gaps } = usableRows(plan, data.rows);
  if (!rows.length)
    throw new InputError(
      `No row can be used: ${gaps.length ? gapsText(gaps) : 'the table is empty, or all its rows are filtered out or excluded'}.`,
    );
  return remember(fitModel, [plan, rows], () => estimator.fit(plan, rows));
}
