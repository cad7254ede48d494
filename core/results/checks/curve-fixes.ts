import { allowsSpline, MOST_SPLINE_DF, readSpline } from '../../design/bases/spline';
import { columnOf, formOf } from '../../formula/edit/variable';
import { MOST_KNOTS } from '../../formula/hinge';
import { bentLines } from '../../infer/bends';
import { hasMoreValuesThan } from '../../design/bases/polynomial';
import type { Fit } from '../../model/fit';
import { predictorValues } from '../../model/grid';
import type { Fix } from '../../notice/notice';
import { columnNames } from '../../table/table';
import type { Context } from '../result';

/** The model's number, if it has just one. */
function onlyNumber({ encoding }: Fit): string | undefined {
  const numbers = encoding.variables.filter(({ kind }) => kind === 'numeric');
  const columns = new Set(numbers.map(({ expression }) => columnOf(expression)));
  return columns.size === 1 ? [...columns][0] : undefined;
}

/** A spline and a bend in the column that the residuals curve against, or more of whichever it has. */
export function curveFixes(fit: Fit, { modelId: id, data }: Context, column = onlyNumber(fit)): Fix[] {
  const own = fit.plan.variables.filter((variable) => columnOf(variable) === column);
  if (column === undefined || !own.length || !columnNames(data.table).includes(column)) return [];
  const target = { id, columns: [column], form: formOf(own[0]) };
  const values = predictorValues(fit, column);
  const size = Math.max(...own.map((variable) => readSpline(variable)?.size ?? 0));
  const knots = bentLines(fit).find(({ form }) => form === target.form)?.knots.length ?? 0;
  const df = (size ? [size + 2, size + 1] : [4, 3]).find(
    (tried) => tried <= MOST_SPLINE_DF && allowsSpline(values, tried),
  );
  const fixes = [
    df !== undefined && {
      label: size ? `Make the curve in ${column} more flexible` : `Fit a curve in ${column}`,
      command: 'setSpline',
      args: { ...target, df },
    },
    !size &&
      knots < MOST_KNOTS &&
      hasMoreValuesThan(values, knots + 3) && {
        label: knots ? `Add a knot in ${column}` : `Bend the line in ${column}`,
        command: 'addKnot',
        args: target,
      },
  ];
  return fixes.filter((fix) => fix !== false);
}
