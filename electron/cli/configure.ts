import { factorSource, levelsIn } from '../../core/design/factor';
import { type Plan, planModel } from '../../core/design/plan';
import { CODINGS, type FactorChoice } from '../../core/design/spec';
import { checkedPlan } from '../../core/estimators/fit-model';
import { withNamesAsSpelt } from '../../core/formula/edit/text';
import { columnRef, columnsIn, type Expression } from '../../core/formula/expression';
import { parseFormula } from '../../core/formula/parse';
import { BACK_TRANSFORMS } from '../../core/model/method';
import { attempt, InputError, unlessRefused } from '../../core/notice/notice';
import { listText } from '../../core/notice/phrases';
import { checkErrors } from '../../core/project/errors';
import type { Model } from '../../core/project/model';
import type { Project } from '../../core/project/project';
import { allRows } from '../../core/table/rows';
import { columnNamed, columnNames, type Table } from '../../core/table/table';
import { withAims } from './aims';
import { changed } from './change';
import { readErrors } from './errors';
import { oneOf, type Options } from './options';
import { withQuestions } from './questions';
import { searchSettings } from './search';
import { checkNeweyWest, withTime } from './time';
import { withFolds, withOpening, withSeal } from './validation';

function readReference(text: string, table: Table): FactorChoice {
  const named = table.columns.findLast(({ name }) => text.startsWith(`${name}=`));
  if (!text.includes('=')) throw new InputError(`--reference takes COLUMN=LEVEL, not ${text}.`);
  const { name, kind } = named ?? columnNamed(table, text.slice(0, text.indexOf('=')));
  const reference = text.slice(name.length + 1);
  const levels = levelsIn({ kind, expression: columnRef(name) }, { table, rows: allRows(table.rowCount) });
  if (!levels.includes(reference))
    throw new InputError(`${name} has no level ${reference}. Its levels are ${listText(levels)}.`);
  return { column: name, reference };
}

/** With the formula and a mark under the fault. */
function pointedAt({ message, span }: InputError, formula: string): InputError {
  const mark = span && `\n  ${' '.repeat(span.start)}${'^'.repeat(Math.max(1, span.end - span.start))}`;
  return new InputError(mark && formula.length <= 200 ? `${message}\n  ${formula}${mark}` : message);
}

const factorsIn = ({ variables, table }: Plan): Expression[] =>
  variables.filter((variable) => factorSource(variable, table));

function withSettings(model: Model, table: Table, options: Options): Model {
  const spec = { ...model.spec, weights: options.weights ?? model.spec.weights };
  const plan = attempt(() => checkedPlan(spec, table));
  if (plan instanceof InputError) throw pointedAt(plan, spec.formula);
  const errors = options.se === undefined ? undefined : readErrors(options.se, table);
  checkErrors(table, model, errors);
  const coding = oneOf('coding', options.coding, CODINGS);
  const factors = factorsIn(plan);
  const choices = new Map<string, FactorChoice>();
  for (const choice of [
    ...(spec.factors ?? []),
    ...(options.reference ?? []).map((text) => readReference(text, table)),
    ...(coding ? factors.map((variable) => ({ column: columnsIn(variable)[0], coding })) : []),
  ])
    choices.set(choice.column, { ...choices.get(choice.column), ...choice });
  return {
    ...model,
    spec: { ...spec, factors: [...choices.values()] },
    standardErrors: errors ?? model.standardErrors,
  };
}

function readConfidence(text: string): number {
  const level = Number(text.replace(/%$/, ''));
  const fraction = level >= 50 ? level / 100 : level;
  if (!(fraction >= 0.5 && fraction < 1))
    throw new InputError(`--confidence must be from 0.5 to below 1, not ${text}.`);
  return fraction;
}

/** The window reads "y ~" as a model still to be built. Here it is more likely a formula that was cut short. */
function givenModel(formula: string, position: number, table: Table): Model {
  if (unlessRefused(() => parseFormula(formula))?.right === null)
    throw new InputError(`“${formula}” has no terms. For the mean alone, write 1 after the ~.`);
  return { id: position + 1, spec: { formula: withNamesAsSpelt(formula, columnNames(table)) } };
}

/** A number has levels only inside factor() or as a response, so elsewhere its reference would do nothing. */
function checkReferences(models: readonly Model[], table: Table, options: Options): void {
  if (!options.reference) return;
  const plans = models.map(({ spec }) => planModel(spec, table));
  const factors = plans.flatMap((plan) => [plan.formula.response, ...factorsIn(plan)]);
  for (const { column } of options.reference.map((text) => readReference(text, table)))
    if (columnNamed(table, column).kind !== 'categorical' && !columnsIn(...factors).includes(column))
      throw new InputError(
        `${column} is not a factor in any model. To give it a reference level, write factor(${column}).`,
      );
}

function withLevelModels(project: Project, column?: string): Project {
  if (column === undefined) return project;
  const split = project.models.reduce(
    (now, { id }) => changed(now, 'modelPerLevel', { id, column }),
    project,
  );
  return { ...split, activeModel: project.activeModel };
}

/** `--model` flags take the place of a saved project's models. The other options apply to whichever there are. */
export function configured(loaded: Project, options: Options): Project {
  const project = withTime(loaded, options);
  const { table } = project;
  const given = options.model?.map((formula, position) => givenModel(formula, position, table));
  const models = (given ?? project.models).map((model) => withSettings(model, table, options));
  checkReferences(models, table, options);
  const confidence =
    options.confidence === undefined ? project.confidence : readConfidence(options.confidence);
  const method = oneOf('back-transform', options['back-transform'], BACK_TRANSFORMS) ?? project.backTransform;
  let next = changed(project, 'changeSearch', searchSettings(project, options));
  next = changed(next, 'setConfidence', { confidence });
  next = changed(next, 'setBackTransform', { method });
  next = withSeal(withFolds(next, options), models, options);
  next = changed(next, 'setModels', { models, active: given ? 1 : project.activeModel });
  next = withLevelModels(next, options['per-level']);
  checkNeweyWest(next, options);
  return withOpening(withAims(withQuestions(next, options), options), options);
}
