import { factorsOf, learnEncoding } from '../design/encoding';
import { bindFills } from '../design/fill';
import { spelledOut, withLineage } from '../design/inputs';
import { withoutLearning } from '../design/learn';
import { planModel } from '../design/plan';
import { hasMoreValuesThan } from '../design/bases/polynomial';
import { secondOrder } from '../formula/edit/templates';
import { crossed, interactions, withTerms } from '../formula/edit/terms';
import { columnOf, layersOf, raised } from '../formula/edit/variable';
import { columnsIn, type Expression } from '../formula/expression';
import { printFormula } from '../formula/print-formula';
import type { Term } from '../formula/terms';
import type { Fit } from '../model/fit';
import { lineageOf } from '../model/grid';
import { InputError, unlessRefused } from '../notice/notice';
import { evaluate } from '../table/evaluate';

/** One variable for each numeric input, as the model first treats it, without its power. */
function numbersOf({ encoding, plan }: Fit): Expression[] {
  const taken = new Set(factorsOf(encoding).map(({ expression }) => columnOf(expression)));
  // An input's own term says better how it is treated than a column computed from it does.
  const isFollower = ({ expression }: { expression: Expression }): number =>
    Number(columnsIn(expression).some((name) => !plan.inputs.includes(name)));
  return encoding.variables
    .toSorted((a, b) => isFollower(a) - isFollower(b))
    .flatMap(({ kind, expression }) => {
      const variable = spelledOut(plan, expression);
      const column = columnOf(layersOf(variable).source);
      if (kind !== 'numeric' || !column || taken.has(column)) return [];
      taken.add(column);
      return [raised(variable, 1)];
    });
}

function rungs(fit: Fit): Term[][] {
  const numbers = numbersOf(fit);
  const factors = factorsOf(fit.encoding).map(({ expression }) => expression);
  const canCurve = (variable: Expression): boolean =>
    hasMoreValuesThan(
      evaluate(withoutLearning(bindFills(variable, lineageOf(fit))), fit.plan.lineage, fit.rows),
      2,
    );
  const [linear, surface] = [interactions(numbers, 1), secondOrder(numbers, canCurve)];
  if (!factors.length) return [linear, interactions(numbers, 2), surface];
  if (!numbers.length) return factors.map((_, order) => interactions(factors, order + 1));
  const cells = interactions(factors, Infinity);
  return [surface, [...surface, ...cells], [...surface, ...crossed(linear, cells)], crossed(surface, cells)];
}

/**
 * Formulas in the model's variables, each nested in the next. For numbers and factors: one quadratic, a shift for
 * each level, a slope for each, and a quadratic for each. For numbers alone: first order, products, squares.
 * For factors alone: each order of interaction.
 */
export function ladderFormulas(fit: Fit): string[] {
  const base = { ...fit.plan.formula, intercept: true };
  const formulas = [...new Set(rungs(fit).map((terms) => printFormula(withTerms(base, terms))))];
  if (formulas.length < 2)
    throw new InputError(
      'A ladder needs two variables, or one number with three different values. Add one to the model.',
    );
  const top = planModel(
    { ...fit.plan.spec, formula: formulas[formulas.length - 1] },
    withLineage(fit.plan, fit.table),
  );
  if (!unlessRefused(() => learnEncoding(top, fit.rows)))
    throw new InputError(
      'The top of this ladder would have too many columns. Start from a model with fewer variables.',
    );
  return formulas;
}
