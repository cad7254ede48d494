import { InputError } from '../../notice/notice';
import { countText } from '../../notice/phrases';
import { columnsIn, type Expression } from '../expression';
import { groupColumns, groupingWithout } from '../grouping';
import { printExpression } from '../print';
import { type Formula, MOST_MODEL_COLUMNS, type Term, termKey } from '../terms';
import { formOf, type Layers, layersOf, raised, variableOf } from './variable';

const distinctBy = <Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[] => {
  const seen = new Set<string>();
  return items.filter((item) => !seen.has(keyOf(item)) && seen.add(keyOf(item)));
};

/** Without repeats, and in R's order: main effects first. */
export function withTerms(formula: Formula, terms: readonly Term[]): Formula {
  const tidy = terms.map((term) => distinctBy(term, (variable) => printExpression(variable)));
  return { ...formula, terms: distinctBy(tidy, termKey).sort((a, b) => a.length - b.length) };
}

export const addTerms = (formula: Formula, terms: readonly Term[]): Formula =>
  withTerms(formula, [...formula.terms, ...terms]);

export const removeTerms = (formula: Formula, isUnwanted: (term: Term) => boolean): Formula => ({
  ...formula,
  terms: formula.terms.filter((term) => !isUnwanted(term)),
});

export function withoutColumns(formula: Formula, columns: readonly string[]): Formula {
  const readsOne = (term: Term): boolean => columnsIn(...term).some((name) => columns.includes(name));
  return {
    ...removeTerms(formula, readsOne),
    offsets: formula.offsets.filter((offset) => !readsOne([offset])),
    grouping: groupingWithout(formula.grouping, columns),
  };
}

/** A column's own main effect goes, since the absorbed factor holds it. Its interactions stay. */
export function withAbsorbed(formula: Formula, columns: readonly string[]): Formula {
  if (formula.grouping?.style === 'mixed' && !columns.includes(formula.grouping.columns[0]))
    throw new InputError('Absorbed factors together with a random intercept are not offered.');
  const isHeld = (term: Term): boolean =>
    columnsIn(...term).every((name) => columns.includes(name)) && columnsIn(...term).length === 1;
  return {
    ...removeTerms(formula, isHeld),
    intercept: true,
    grouping: { style: 'absorbed', columns: [...new Set([...groupColumns(formula), ...columns])] },
  };
}

function limited(terms: Term[]): Term[] {
  if (terms.length <= MOST_MODEL_COLUMNS) return terms;
  throw new InputError(
    `That makes more than ${countText(MOST_MODEL_COLUMNS)} terms. Choose fewer variables or a lower order.`,
  );
}

/** The main effects and every interaction of up to `order` of the variables. */
export function interactions(variables: readonly Expression[], order: number): Term[] {
  let terms: Term[] = [[]];
  for (const variable of variables)
    terms = limited([
      ...terms,
      ...terms.filter((term) => term.length < order).map((term) => [...term, variable]),
    ]);
  const place = (term: Term, i: number): number => variables.indexOf(term[i]);
  const before = (a: Term, b: Term): number => a.reduce((gap, _, i) => gap || place(a, i) - place(b, i), 0);
  return terms.slice(1).sort((a, b) => a.length - b.length || before(a, b));
}

/** Each variable within those before it: a + a:b + a:b:c. */
export const nested = (variables: readonly Expression[]): Term[] =>
  variables.map((_, last) => variables.slice(0, last + 1));

/** Both lists and every product of one from each, as `(a + b) * (c + d)`. */
export const crossed = (left: readonly Term[], right: readonly Term[]): Term[] =>
  limited([...left, ...right, ...left.flatMap((a) => right.map((b) => [...a, ...b]))]);

/** Passes each variable through `change`, in every term. */
export const withVariables = (formula: Formula, change: (variable: Expression) => Expression): Formula =>
  withTerms(
    formula,
    formula.terms.map((term) => term.map(change)),
  );

/** Changes the layers of every variable that `change` has changes for, in every term. */
export function withLayers(
  formula: Formula,
  change: (layers: Layers, variable: Expression) => Partial<Layers> | undefined,
): Formula {
  const treat = (variable: Expression): Expression => {
    const layers = layersOf(variable);
    const changes = change(layers, variable);
    return changes ? variableOf({ ...layers, ...changes }) : variable;
  };
  return withVariables(formula, treat);
}

/** Gives a variable every power up to `degree`, and takes any higher one out of the model. */
export function withDegree(formula: Formula, variable: Expression, degree: number): Formula {
  const isOwn = (other: Expression): boolean => formOf(other) === formOf(variable);
  const plain = withLayers(formula, ({ basis }, other) =>
    basis && isOwn(other) ? { basis: undefined } : undefined,
  );
  const kept = removeTerms(plain, (term) =>
    term.some((other) => isOwn(other) && layersOf(other).power > degree),
  );
  return addTerms(
    kept,
    Array.from({ length: degree }, (_, i) => [raised(variable, i + 1)]),
  );
}

/** The terms one step down: without one variable, or with one power lowered. */
function stepsDown(term: Term): Term[] {
  return term
    .flatMap((variable, i) => {
      const { power } = layersOf(variable);
      const lower = power > 1 ? term.with(i, raised(variable, power - 1)) : term.toSpliced(i, 1);
      return lower.length ? [lower] : [];
    })
    .reverse();
}

/** The lower-order terms that the model's interactions and powers lack. None is offered if they would not fit in a model. */
export function missingTerms(formula: Formula): Term[] {
  const all = [...formula.terms];
  const known = new Set(all.map(termKey));
  for (const term of all) {
    if (all.length > MOST_MODEL_COLUMNS) return [];
    for (const lower of withTerms(formula, stepsDown(term)).terms)
      if (!known.has(termKey(lower))) {
        known.add(termKey(lower));
        all.push(lower);
      }
  }
  return all.slice(formula.terms.length).sort((a, b) => a.length - b.length);
}
