import { codedVariable, effectCoding } from '../../design/experiment/coding';
import type { Experiment } from '../../design/experiment/request';
import { aliasSets, twoLevelFactor } from '../../design/experiment/two-level';
import type { ModelSpec } from '../../design/spec';
import { variableKinds } from '../../design/variable-kinds';
import { secondOrder } from '../../formula/edit/templates';
import { interactions, withTerms } from '../../formula/edit/terms';
import { columnOf } from '../../formula/edit/variable';
import { call, columnRef, type Expression } from '../../formula/expression';
import { quoteName } from '../../formula/print';
import { printFormula } from '../../formula/print-formula';
import { expandFormula, type Term } from '../../formula/terms';
import { settingRows } from '../../infer/design-points';
import { InputError } from '../../notice/notice';
import type { Data } from '../../table/data';
import { fewValues } from '../../table/summary';
import { columnNamed, storedValues } from '../../table/table';
import { responseInputs } from '../model';
import type { Project } from '../project';
import { workingData } from '../working-data';
import { answeredRows, factorsOfProject } from './templates';

/** A larger factorial starts from its two-way interactions. */
const MOST_CROSSED = 5;

/** The planned responses that have no model yet, with how many runs have each. */
export function waitingResponses(project: Project): { column: string; entered: number }[] {
  return (project.experiment?.responses ?? [])
    .filter(({ column }) => !project.models.some((model) => responseInputs(model).includes(column)))
    .map(({ column }) => ({ column, entered: answeredRows(project, columnRef(column)).rows.length }));
}

/** Every effect of a small full factorial. Of a fraction, one from each set of aliases up to two-way ones. */
function twoLevelTerms(project: Project, columns: string[], variables: Expression[]): Term[] {
  const data = workingData(project);
  const factors = factorsOfProject(project).flatMap((factor) =>
    columns.includes(factor.column) ? (twoLevelFactor(factor, data) ?? []) : [],
  );
  if (factors.length < columns.length) return interactions(variables, 2);
  const block =
    project.experiment?.block && storedValues(columnNamed(data.table, project.experiment.block.column));
  const sets = aliasSets(factors, [], block && Array.from(data.rows, (row) => block[row]));
  const isFull = factors.length <= MOST_CROSSED && sets.every(({ aliases }) => !aliases.length);
  const blocked = sets.filter(({ isBlocked }) => isBlocked).map(({ leader }) => leader);
  return sets
    .map(({ leader }) => leader)
    .filter((leader) => (isFull || leader.length < 3) && !blocked.includes(leader))
    .map((leader) => leader.map((k) => variables[k]));
}

/** Each level has its own mean. Without replicates, the highest interaction is left to stand for the error. */
function generalTerms(data: Data, columns: string[], variables: Expression[]): Term[] {
  const stored = columns.map((name) => columnNamed(data.table, name));
  const categories = variables.map((variable, k) =>
    stored[k].kind === 'numeric' && !fewValues(stored[k].values, data.rows, 2)
      ? call('factor', columnRef(columns[k]))
      : variable,
  );
  const isReplicated = (settingRows(stored, data.rows)?.length ?? Infinity) < data.rows.length;
  return interactions(categories, isReplicated && columns.length < 4 ? 3 : Math.min(2, columns.length - 1));
}

function surfaceTerms(data: Data, variables: Expression[]): Term[] {
  const { isFactor, canCurve } = variableKinds(data);
  return secondOrder(variables, (variable) => !isFactor(variable) && canCurve(variable));
}

/** The model that the experiment was planned for. */
export function plannedSpec(
  project: Project,
  { kind, factors, block }: Experiment,
  response: string,
): ModelSpec {
  const data = workingData(project);
  const answered = answeredRows(project, columnRef(response));
  const planned = factorsOfProject(project).filter(({ column }) =>
    factors.some((other) => other.column === column),
  );
  if (!planned.length)
    throw new InputError('The experiment’s factors are no longer in the table. Build the model by hand.');
  const columns = planned.map(({ column }) => column);
  const variables = planned.map((factor) => codedVariable(factor, answered));
  const terms =
    kind === 'two-level'
      ? twoLevelTerms(project, columns, variables)
      : kind === 'general'
        ? generalTerms(data, columns, variables)
        : surfaceTerms(data, variables);
  const blockColumn = block && columnNamed(data.table, block.column);
  const hasBlocks = blockColumn && !fewValues(storedValues(blockColumn), answered.rows, 1);
  const blocks = hasBlocks ? [columnRef(blockColumn.name)] : [];
  const blockTerms = blocks.map((name) => [blockColumn?.kind === 'numeric' ? call('factor', name) : name]);
  const formula = withTerms(expandFormula(`${quoteName(response)} ~ 1`), [...blockTerms, ...terms]);
  const categories = [...(hasBlocks ? [blockColumn.name] : []), ...columns].filter((name) =>
    formula.terms
      .flat()
      .some((variable) => columnOf(variable) === name && variableKinds(data).isFactor(variable)),
  );
  return {
    formula: printFormula(formula),
    ...(categories.length && { factors: categories.map((column) => effectCoding(column, data)) }),
  };
}
