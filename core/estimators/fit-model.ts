import { withoutIdleIndicators } from '../design/encoding';
import { type Plan, planModel } from '../design/plan';
import type { ModelSpec } from '../design/spec';
import { levelHint, rowsWhere } from '../design/subset';
import { usableRows } from '../design/usable-rows';
import { type Grouping, GROUPING_NAMES } from '../formula/grouping';
import { FAMILY, type Kind, kindName, PLAIN_KIND } from '../formula/kind';
import { conditionLabel, subsetOf } from '../formula/subset';
import type { Fit } from '../model/fit';
import { InputError, type Span } from '../notice/notice';
import { listText, suggestion } from '../notice/phrases';
import { gapsText } from '../results/gaps';
import { isRemembered, remember } from '../runtime/remember';
import type { Data } from '../table/data';
import type { RowSet } from '../table/rows';
import type { Table } from '../table/table';
import type { Estimator } from './estimator';
import { ESTIMATORS, NAMED_ESTIMATORS } from './registry';
import { plainValue, readSettings } from './settings';

export const notWithGrouping = ({ label }: Estimator, { style }: Grouping, span?: Span): InputError =>
  new InputError(
    `${label} models with ${GROUPING_NAMES[style]} are not offered. Make the groups an ordinary factor, or cluster the errors by them.`,
    span,
  );

export function estimatorNamed(name: string, span?: Span): Estimator {
  const estimator = NAMED_ESTIMATORS.find((other) => other.name === name);
  if (estimator) return estimator;
  const known = NAMED_ESTIMATORS.map((other) => other.name);
  const hint = suggestion(name, known) || ` Choose from ${listText(known, Infinity)}.`;
  throw new InputError(`There is no kind of model named ${name}.${hint}`, span);
}

/** The one that a formula names, in the family that it names. */
export function estimatorFor(kind?: Kind): Estimator {
  const named = estimatorNamed(kindName(kind), kind?.span);
  const isLogistic = kind?.settings.some(
    (setting) => setting.name === FAMILY && plainValue(setting) === 'logistic',
  );
  return (isLogistic && named.logistic) || named;
}

export const groupedEstimator = ({ style }: Grouping): Estimator | undefined =>
  ESTIMATORS.find(({ name }) => name === style);

export function estimatorOf({ formula: { kind, grouping } }: Plan): Estimator {
  const named = estimatorFor(kind);
  if (!grouping) return named;
  const grouped = groupedEstimator(grouping);
  if (grouped && named.name === PLAIN_KIND) return grouped;
  throw notWithGrouping(named, grouping, kind?.span);
}

const settingsOf = (plan: Plan): Record<string, unknown> =>
  readSettings(estimatorOf(plan), plan.formula.kind?.settings);

/** As `planModel`, but the kind and its settings are checked too. */
export function checkedPlan(spec: ModelSpec, table: Table): Plan {
  const plan = planModel(spec, table);
  settingsOf(plan);
  return plan;
}

/** Fits without remembering. `rows` must be usable ones. */
export function fitPlan(plan: Plan, rows: RowSet): Fit {
  const estimator = estimatorOf(plan);
  estimator.checkResponse(plan, rows);
  return estimator.fit(withoutIdleIndicators(plan, rows), rows, settingsOf(plan));
}

/** Fits a model to those rows of `data` that it can use. Throws InputError if it cannot be fitted at all. */
export function fitModel(spec: ModelSpec, data: Data): Fit {
  const plan = checkedPlan(spec, data.table);
  const { rows, gaps } = usableRows(plan, data.rows);
  const condition = subsetOf(plan.formula.kind);
  if (condition && data.rows.length && !rowsWhere(condition, { table: plan.table, rows: data.rows }).length)
    throw new InputError(
      `No row in use has ${conditionLabel(condition)}.${levelHint(condition, plan.table)}`,
      condition.span,
    );
  if (!rows.length)
    throw new InputError(
      `No row can be used: ${gaps.length ? gapsText(gaps) : 'the table is empty, or all its rows are filtered out or excluded'}.`,
    );
  return remember(fitModel, [plan, rows], () => fitPlan(plan, rows));
}

/** Whether `fitModel` has the answer at hand. */
export function isFitted(spec: ModelSpec, data: Data): boolean {
  const plan = checkedPlan(spec, data.table);
  return isRemembered(fitModel, [plan, usableRows(plan, data.rows).rows]);
}
