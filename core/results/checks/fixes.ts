import { isUntransformed } from '../../design/response';
import { missingTerms } from '../../formula/edit/terms';
import { columnOf, type Layers, layersOf } from '../../formula/edit/variable';
import { columnsIn } from '../../formula/expression';
import type { Diagnostics } from '../../infer/checks/diagnostics';
import { likeliestCluster } from '../../infer/grouping-columns';
import type { Fit } from '../../model/fit';
import { observedValues } from '../../model/observed';
import type { Fix } from '../../notice/notice';
import { listText } from '../../notice/phrases';
import { namedRows } from '../../table/row-names';
import { columnNames, type Table } from '../../table/table';
import { excludeFix } from '../exclude-fix';
import type { Context } from '../result';

// Each gives a one-click next step, or none where it would not apply.

const fix = (label: string, command: string, args: object): Fix[] => [{ label, command, args }];

export const addSquare = (
  { column, label }: Record<'column' | 'label', string>,
  { modelId: id, data }: Context,
): Fix[] =>
  columnNames(data.table).includes(column)
    ? fix(`Add the square of ${label}`, 'setDegree', { id, columns: [column], degree: 2 })
    : [];

/** HC3, unless a row of leverage 1 rules it out. */
export const robustErrors = ({ leverages }: Diagnostics, { modelId: id }: Context): Fix[] =>
  fix('Use robust errors', 'setStandardErrors', {
    id,
    standardErrors: leverages().includes(1) ? 'hc1' : 'hc3',
  });

export function clustering({ fit, residuals }: Diagnostics, { modelId: id, data }: Context): Fix[] {
  const response = columnsIn(fit.plan.formula.response);
  const column = likeliestCluster({ table: data.table, rows: fit.rows }, residuals(), response);
  if (column === undefined) return [];
  const standardErrors = { kind: 'cluster', columns: [column] };
  return fix(`Cluster errors by ${column}`, 'setStandardErrors', { id, standardErrors });
}

/** More rows than this are a feature of the data, not strays. */
const MOST_OFFERED_EXCLUSIONS = 20;

export const exclusion = (table: Table, rows: number[]): Fix[] =>
  rows.length <= MOST_OFFERED_EXCLUSIONS
    ? [excludeFix(`Exclude ${namedRows(table, rows, 3)}`, table, rows)]
    : [];

/** A spline or a hinge is the same about any centre. */
const canCentre = ({ scaling, basis }: Layers): boolean =>
  scaling === 'none' && (basis?.name ?? 'poly') === 'poly';

/** Only where centring leaves the fitted values as they are. */
export function centring(
  { encoding, plan }: Fit,
  { modelId: id, data }: Context,
  among: readonly string[],
): Fix[] {
  const listed = columnNames(data.table);
  const columns = among.filter(
    (column) =>
      listed.includes(column) &&
      encoding.variables
        .filter(({ expression }) => columnOf(expression) === column)
        .every(({ kind, expression }) => kind === 'numeric' && canCentre(layersOf(expression))),
  );
  return columns.length && encoding.intercept && !missingTerms(plan.formula).length
    ? fix(`Centre ${listText(columns, 3)}`, 'setScaling', { id, columns, scaling: 'center' })
    : [];
}

/** For a spread with this `correlation` to the fitted values. */
export const logIfWidening = (fit: Fit, correlation: number, context: Context): Fix[] =>
  correlation > 0 && isUntransformed(fit.encoding.scale) && observedValues(fit).every((y) => y > 0)
    ? logResponse(fit, context)
    : [];

export const logResponse = ({ encoding }: Fit, { modelId: id }: Context): Fix[] =>
  fix(`Use log(${encoding.scale.label})`, 'setResponseTransform', { id, transform: 'log' });
