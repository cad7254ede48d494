import { layoutFor } from '../design/design-rows';
import type { Encoding } from '../design/encoding';
import { kindKey } from '../formula/kind';
import { variableLabel } from '../formula/label';
import { termKey } from '../formula/terms';
import { spanningColumns } from '../linear/coefficients';
import { dropping, type Restriction, restrictionsFor } from '../linear/hypothesis';
import { momentsOf, uncentredSquares } from '../linear/moments';
import { type Fit, rank } from '../model/fit';
import { weightsOf } from '../model/observed';
import { haveSameScale } from '../model/same-scale';
import { factorize, invert } from '../numeric/factorize';
import { indices } from '../numeric/sums';
import { remember } from '../runtime/remember';

/** Equal keys mean equal columns, on the same rows. */
const columnKeys = ({ columns, terms, variables }: Encoding): string[] =>
  columns.map(({ term, parts }) => {
    const keys = parts.map((part, k) => {
      const variable = variables[terms[term].variables[k]];
      const isContrast =
        variable.kind === 'factor' && variable.coding === 'effect' && !terms[term].everyLevel[k];
      return JSON.stringify([variable.name, part, isContrast && variable.omitted]);
    });
    return keys.sort().join();
  });

/** The columns of both, side by side. */
const joined = (first: Encoding, second: Encoding): Encoding => ({
  ...first,
  variables: [...first.variables, ...second.variables],
  terms: [
    ...first.terms,
    ...second.terms.map((term) => ({
      ...term,
      variables: term.variables.map((own) => own + first.variables.length),
    })),
  ],
  columns: [
    ...first.columns,
    ...second.columns.map((column) =>
      column.term < 0 ? column : { ...column, term: column.term + first.terms.length },
    ),
  ],
});

/** The label of a column that the larger model cannot reproduce, or else what turns it into the smaller. */
type Nesting = { outside: string } | { restrictions: () => Restriction[] };

/** Regresses the smaller model's columns on the larger's, in one pass over the rows. */
function byRegression(reduced: Fit, full: Fit): Nesting {
  const data = {
    table: { ...full.table, columns: [...full.table.columns, ...reduced.table.columns] },
    rows: full.rows,
  };
  const exact = full.coefficients.exact || reduced.coefficients.exact;
  const layout = layoutFor(joined(full.encoding, reduced.encoding), [], data);
  const moments = momentsOf(layout, data, exact, weightsOf(full.plan, full));
  const offset = full.encoding.columns.length;
  const columns = [
    ...spanningColumns(full.coefficients),
    ...spanningColumns(reduced.coefficients).map((column) => column + offset),
  ];
  const factor = factorize(moments.sums, columns, exact, (column) => column < offset);
  const outside = factor.remainders.find(
    ({ column, leftOver }) =>
      leftOver >
      (exact ? 1e-20 : 1e-10) * moments.magnitudes[column] + 2 ** -100 * uncentredSquares(moments, column),
  );
  if (outside) {
    const { term, label } = reduced.encoding.columns[outside.column - offset];
    return { outside: reduced.encoding.terms[term]?.label ?? `the ${label.toLowerCase()}` };
  }
  const allowed = (): Float64Array[] =>
    invert(factor).coefficients.map(({ hi }, k) =>
      hi.with(0, hi[0] + moments.shifts[factor.remainders[k].column]),
    );
  return { restrictions: () => restrictionsFor(full.coefficients, indices(rank(full)), allowed()) };
}

function nesting(reduced: Fit, full: Fit): Nesting {
  const [own, offered] = [new Set(columnKeys(reduced.encoding)), columnKeys(full.encoding)];
  const isSubset = offered.filter((key) => own.has(key)).length === own.size;
  if (isSubset && reduced.encoding.intercept === full.encoding.intercept)
    return { restrictions: () => dropping(full.coefficients, (column) => !own.has(offered[column])) };
  return remember(nesting, [reduced, full], () => byRegression(reduced, full));
}

/** How a model lies within one with at least as many coefficients, on the same rows, or why it does not. */
export function nestedIn(
  reduced: Fit,
  full: Fit,
): { df: number; restrictions(): Restriction[] } | { reason: string } {
  if (kindKey(reduced.plan.formula.kind) !== kindKey(full.plan.formula.kind))
    return { reason: 'they are different kinds of model' };
  if (!haveSameScale(reduced, full)) {
    const [a, b] = [reduced, full].map(({ plan }) => variableLabel(plan.formula.response));
    return { reason: `one models ${a} and the other ${b}` };
  }
  if (reduced.plan.spec.weights !== full.plan.spec.weights) return { reason: 'their weights differ' };
  if (termKey(reduced.plan.formula.offsets) !== termKey(full.plan.formula.offsets))
    return { reason: 'their offsets differ' };
  const found = nesting(reduced, full);
  const df = full.size - reduced.size;
  if ('outside' in found)
    return {
      reason: `they are not nested, as the ${df ? 'larger' : 'second'} cannot reproduce ${found.outside}`,
    };
  if (!df) return { reason: 'they are the same model in another form' };
  return { df, ...found };
}
