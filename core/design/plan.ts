import { binary, columnRef, columnsIn, type Expression, nodesOf, unwrapped } from '../formula/expression';
import { groupColumns, randomGroup } from '../formula/grouping';
import { isTuned } from '../formula/kind';
import { type Labels, relabelled, variableLabel, withoutEnds } from '../formula/label';
import { PI, withPi } from '../formula/pi';
import { printExpression } from '../formula/print';
import { printFormula } from '../formula/print-formula';
import { shiftsIn, withShiftsAsColumns } from '../formula/shifts';
import { isLump, learnsFill, withoutLearnedFills } from '../formula/stand-ins';
import { conjuncts, subsetOf } from '../formula/subset';
import { type ExpandedFormula, expandFormula, type Formula } from '../formula/terms';
import { InputError } from '../notice/notice';
import { remember } from '../runtime/remember';
import { compile } from '../table/evaluate';
import { columnLabels } from '../table/names';
import { withShifts } from '../table/shifts';
import { summarizesResponse } from '../table/summaries/leaks';
import { columnNamed, columnNames, findColumn, type Table } from '../table/table';
import { checkTimesDiffer, type Clock, clockColumns, clockOf } from '../table/timeline';
import { factorSource, type FactorSource } from './factor';
import { checkFills } from './fill';
import { type Origins, originsOf } from './inputs';
import { withoutLearning } from './learn';
import { readBasis } from './bases/bases';
import { labelledScale, type ResponseScale, responseScale } from './response';
import type { FactorChoice, ModelSpec } from './spec';
import { checkSubset } from './subset';

/** A ModelSpec checked against a table's columns. It has seen no rows. */
export interface Plan extends Origins {
  spec: ModelSpec;
  formula: ExpandedFormula;
  /** The variables of the terms, once each. */
  variables: readonly Expression[];
  /** The sum of the formula's offsets, if it has any. */
  offset?: Expression;
  /** The variables, the offsets and the absorbed factors: all that a row needs to be predicted. */
  needed: readonly Expression[];
  /** The names of the columns that the variables and the offsets read. */
  predictors: readonly string[];
  /** The table cut down to the columns that the model reads. */
  table: Table;
  scale: ResponseScale;
  /** Of the whole table's columns, so that every model calls a column the same. */
  labels: Labels;
  /** What orders the rows in time, if the project has named it. */
  clock?: Clock;
}

function checkVariable(variable: Expression, table: Table): void {
  const source: FactorSource | undefined = factorSource(variable, table);
  if (source?.kind === 'categorical') return;
  if (!columnsIn(variable).length)
    throw new InputError(`${printExpression(variable)} uses no column.`, variable.span);
  const number = source?.expression ?? readBasis(variable)?.of ?? variable;
  checkFills(number);
  compile(withoutLearning(withoutLearnedFills(number)), table);
}

function checkResponse({ response, terms }: ExpandedFormula, table: Table): void {
  if (!columnsIn(response).length) throw new InputError('The response must use a column.', response.span);
  const standIn = nodesOf(response).find((node) => learnsFill(node) || isLump(node));
  if (standIn) throw new InputError('fill() and lump() are for predictors, not the response.', standIn.span);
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

/** Such a column would carry a fold's left-out responses into the rows that are fitted. */
function checkIsKnownBeforehand(name: string, { response }: Formula, table: Table): void {
  if (summarizesResponse(table, name, columnsIn(response)))
    throw new InputError(
      `${name} is worked out from the response’s own values, so it would make the fit and its validation look better than they are. Remove it. To allow for groups, use them as a factor or a random intercept.`,
    );
}

/** The formula with pi as a number, its lags and differences as columns, and a table that has them. */
function withShiftsResolved(written: ExpandedFormula, table: Table): [ExpandedFormula, Table] {
  const parts = [written.response, ...written.mentioned, ...written.offsets];
  const plain = parts.map((part) => withPi(part, findColumn(table, PI) !== undefined));
  const hasShifts = shiftsIn(...parts).length > 0;
  if (!hasShifts && plain.every((part, k) => part === parts[k])) return [written, table];
  const whole = withShifts(table, plain);
  if (hasShifts) checkTimesDiffer(table);
  const resolved = new Map(parts.map((part, k) => [part, withShiftsAsColumns(plain[k])]));
  const resolve = (part: Expression): Expression => resolved.get(part) ?? part;
  const { response, terms, mentioned, offsets } = written;
  const formula = {
    ...written,
    response: resolve(response),
    terms: terms.map((term) => term.map(resolve)),
    mentioned: mentioned.map(resolve),
    offsets: offsets.map(resolve),
  };
  return [formula, whole];
}

function makePlan(spec: ModelSpec, given: Table): Plan {
  const [formula, whole] = withShiftsResolved(expandFormula(spec.formula, columnNames(given)), given);
  checkResponse(formula, whole);
  for (const variable of formula.mentioned) checkVariable(variable, whole);
  for (const offset of formula.offsets) checkOffset(offset, formula, whole);
  for (const name of groupColumns(formula)) checkGroups(name, formula, whole);
  checkSubset(formula.kind, whole);
  if (spec.weights !== undefined) checkWeights(spec.weights, whole);
  if (!formula.intercept && !formula.terms.length)
    throw new InputError('A model needs an intercept or at least one term.');
  const used = new Set(formula.terms.flat());
  const variables = formula.mentioned.filter((variable) => used.has(variable));
  const groups = groupColumns(formula);
  const needed = [
    ...variables,
    ...formula.offsets,
    ...groups.filter((name) => name !== randomGroup(formula)).map(columnRef),
  ];
  const offset = formula.offsets.length ? formula.offsets.reduce((a, b) => binary(a, '+', b)) : undefined;
  const labels = columnLabels(whole);
  const scale = labelledScale(responseScale(formula.response, whole), labels);
  const weights = spec.weights === undefined ? [] : [columnRef(spec.weights)];
  const columns = columnsIn(
    formula.response,
    scale.base,
    ...needed,
    ...groups.map(columnRef),
    ...weights,
    ...conjuncts(subsetOf(formula.kind)),
  ).map((name) => columnNamed(whole, name));
  const clock = clockOf(whole);
  const folding = isTuned(formula.kind) ? whole.folding : undefined;
  const table = { ...whole, columns, folding, implied: clockColumns(clock) };
  const predictors = columnsIn(...variables, ...formula.offsets);
  for (const name of [...predictors, ...groups]) checkIsKnownBeforehand(name, formula, whole);
  const origins = originsOf(predictors, whole, groups);
  // An edit to another column gives the same Plan, and so the same remembered Fit.
  return remember(
    makePlan,
    [
      JSON.stringify(spec),
      JSON.stringify([scale, ...labels]),
      clock,
      folding,
      ...columns,
      ...origins.lineage.columns,
    ],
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
      labels,
      clock,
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

/** What results call a column, or a variable made of columns. */
export const labelIn = ({ labels }: Pick<Plan, 'labels'>, subject: string | Expression): string =>
  typeof subject === 'string'
    ? (labels.get(subject) ?? subject)
    : variableLabel(withoutEnds(relabelled(subject, labels)));
