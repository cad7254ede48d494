import { binary, columnRef, columnsIn, type Expression, unwrapped } from '../formula/expression';
import { groupColumns } from '../formula/grouping';
import { variableLabel } from '../formula/label';
import { printExpression } from '../formula/print';
import { printFormula } from '../formula/print-formula';
import { type ExpandedFormula, expandFormula, type Formula } from '../formula/terms';
import { InputError } from '../notice/notice';
import { remember } from '../runtime/remember';
import { compile } from '../table/evaluate';
import { columnNamed, columnNames, type Table } from '../table/table';
import { factorSource, type FactorSource } from './factor';
import { type Origins, originsOf } from './inputs';
import { withoutLearning } from './learn';
import { readPolynomial } from './polynomial';
import { responseScale, type ResponseScale } from './response';
import type { FactorChoice, ModelSpec } from './spec';

/** A ModelSpec checked against a table's columns. It has seen no rows. */
export interface Plan extends Origins {
  spec: ModelSpec;
  formula: ExpandedFormula;
  /** The variables of the terms, once each. */
  variables: readonly Expression[];
  /** The sum of the formula's offsets, if it has any. */
  offset?: Expression;
  /** The variables, the offsets and the groups' columns: all that a row needs to be predicted. */
  needed: readonly Expression[];
  /** The names of the columns that the variables and the offsets read. */
  predictors: readonly string[];
  /** The table cut down to the columns that the model reads. */
  table: Table;
  scale: ResponseScale;
}

function checkVariable(variable: Expression, table: Table): void {
  const source: FactorSource | undefined = factorSource(variable, table);
  if (source?.kind === 'categorical') return;
  if (!columnsIn(variable).length)
    throw new InputError(`${printExpression(variable)} uses no column.`, variable.span);
  compile(withoutLearning(source?.expression ?? readPolynomial(variable)?.of ?? variable), table);
}

function checkResponse({ response, terms }: ExpandedFormula, table: Table): void {
  if (!columnsIn(response).length) throw new InputError('The response must use a column.', response.span);
  checkVariable(response, table);
  const name = printExpression(unwrapped(response));
  const twin = terms.flat().find((variable) => printExpression(unwrapped(variable)) === name);
  if (twin)
    throw new InputError(
      `${variableLabel(twin)} is the response, so it cannot also be a predictor.`,
      twin.span,
    );
}

function checkOffset(offset: Expression, { response }: Formula, table: Table): void {
  compile(offset, table);
  const shared = columnsIn(offset).find((name) => columnsIn(response).join() === name);
  if (shared) throw new InputError(`${shared} is the response, so it cannot also be an offset.`, offset.span);
}

function checkGroups(name: string, { response }: Formula, table: Table): void {
  columnNamed(table, name);
  if (columnsIn(response).includes(name))
    throw new InputError(`${name} is in the response, so it cannot also name the groups.`);
}

function checkWeights(name: string, table: Table): void {
  if (columnNamed(table, name).kind !== 'numeric')
    throw new InputError(`The weights ${name} must be numbers.`);
}

function makePlan(spec: ModelSpec, whole: Table): Plan {
  const formula = expandFormula(spec.formula, columnNames(whole));
  checkResponse(formula, whole);
  for (const variable of formula.mentioned) checkVariable(variable, whole);
  for (const offset of formula.offsets) checkOffset(offset, formula, whole);
  for (const name of groupColumns(formula)) checkGroups(name, formula, whole);
  if (spec.weights !== undefined) checkWeights(spec.weights, whole);
  if (!formula.intercept && !formula.terms.length)
    throw new InputError('A model needs an intercept or at least one term.');
  const used = new Set(formula.terms.flat());
  const variables = formula.mentioned.filter((variable) => used.has(variable));
  const groups = groupColumns(formula);
  const needed = [...variables, ...formula.offsets, ...groups.map(columnRef)];
  const offset = formula.offsets.length ? formula.offsets.reduce((a, b) => binary(a, '+', b)) : undefined;
  const scale = responseScale(formula.response, whole);
  const weights = spec.weights === undefined ? [] : [columnRef(spec.weights)];
  const columns = columnsIn(formula.response, scale.base, ...needed, ...weights).map((name) =>
    columnNamed(whole, name),
  );
  const table = { ...whole, columns };
  const predictors = columnsIn(...variables, ...formula.offsets);
  const origins = originsOf(predictors, whole, groups);
  // An edit to another column gives the same Plan, and so the same remembered Fit.
  return remember(
    makePlan,
    [JSON.stringify(spec), JSON.stringify(scale), ...columns, ...origins.lineage.columns],
    () => ({
      spec,
      formula,
      variables,
      offset,
      needed,
      predictors,
      ...origins,
      table,
      scale,
    }),
  );
}

/** Throws an InputError that points at the fault if the formula does not suit the table. */
export function planModel(spec: ModelSpec, table: Table): Plan {
  return remember(planModel, [JSON.stringify(spec), table], () => makePlan(spec, table));
}

export const factorChoice = ({ spec }: Plan, factor: Expression): FactorChoice | undefined =>
  spec.factors?.find(({ column }) => column === columnsIn(factor)[0]);

export const specFor = (start: ModelSpec, formula: Formula): ModelSpec => ({
  ...start,
  formula: printFormula(formula),
});
