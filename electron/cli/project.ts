import { basename } from 'node:path';
import { factorSource, levelsIn } from '../../core/design/factor';
import { planModel } from '../../core/design/plan';
import { CODINGS, type FactorChoice, ROBUST_ERRORS } from '../../core/design/spec';
import { columnRef, columnsIn } from '../../core/formula/expression';
import { spellingOf } from '../../core/import/settings';
import { attempt, InputError, type Notice } from '../../core/notice/notice';
import { listText } from '../../core/notice/phrases';
import { BACK_TRANSFORMS } from '../../core/predict/method';
import { withStepsReplayed } from '../../core/project/data/reload';
import type { Model } from '../../core/project/model';
import type { Project } from '../../core/project/project';
import { importNotices } from '../../core/project/validation/sealed-source';
import { allRows } from '../../core/table/rows';
import { columnNamed, type Table } from '../../core/table/table';
import { isProjectPath } from '../engine/project-path';
import { openDataFile, readDataFile } from '../engine/read-data';
import { importSettings } from './import-options';
import { oneOf, type Options } from './options';
import { searchSettings } from './search';
import { withValidationOptions } from './validation';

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

function withSettings(model: Model, table: Table, options: Options): Model {
  const spec = { ...model.spec, weights: options.weights ?? model.spec.weights };
  const plan = attempt(() => planModel(spec, table));
  if (plan instanceof InputError) throw pointedAt(plan, spec.formula);
  const coding = oneOf('coding', options.coding, CODINGS);
  const factors = plan.variables.filter((variable) => factorSource(variable, table));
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
    standardErrors: oneOf('se', options.se, ROBUST_ERRORS) ?? model.standardErrors,
  };
}

function readConfidence(text: string): number {
  const level = Number(text.replace(/%$/, ''));
  const fraction = level >= 50 ? level / 100 : level;
  if (!(fraction >= 0.5 && fraction < 1))
    throw new InputError(`--confidence must be from 0.5 to below 1, not ${text}.`);
  return fraction;
}

export interface Loaded {
  project: Project;
  notices: Notice[];
}

export async function loadProject(path: string, options: Options): Promise<Loaded> {
  const project = isProjectPath(path)
    ? await (await import('../engine/project-file')).readProjectFile(path)
    : await openDataFile(path, importSettings(options));
  for (const { name } of options.kind ? (importSettings(options).columns ?? []) : [])
    columnNamed(project.table, name);
  const notices = importNotices(project);
  const other = options['new-data'];
  if (other === undefined) return { project, notices };
  const imported = await readDataFile(other, spellingOf(project.data.source?.settings));
  const [{ table }, own] = [withStepsReplayed(project, imported), imported.notices];
  const name = basename(other);
  return {
    project: {
      ...project,
      validation: { ...project.validation, newData: { name, table } },
      prediction: { ...project.prediction, rows: table },
    },
    notices: [...notices, ...own.map((notice) => ({ ...notice, message: `${name}: ${notice.message}` }))],
  };
}

/** The window reads "y ~" as a model still to be built. Here it is more likely a formula that was cut short. */
function givenModel(formula: string, position: number): Model {
  if (/~\s*$/.test(formula))
    throw new InputError(`“${formula}” has no terms. For the mean alone, write 1 after the ~.`);
  return { id: position + 1, spec: { formula } };
}

/** A number has levels only inside factor(), so elsewhere its reference would do nothing. */
function checkReferences({ models, table }: Project, options: Options): void {
  const factors = models.flatMap(({ spec }) =>
    planModel(spec, table).variables.filter((variable) => factorSource(variable, table)),
  );
  for (const { column } of (options.reference ?? []).map((text) => readReference(text, table)))
    if (columnNamed(table, column).kind !== 'categorical' && !columnsIn(...factors).includes(column))
      throw new InputError(
        `${column} is not a factor in any model. To give it a reference level, write factor(${column}).`,
      );
}

/** `--model` flags take the place of a saved project's models. The other options apply to whichever there are. */
export function configured(project: Project, options: Options): Project {
  const given = options.model?.map(givenModel);
  const { table } = project;
  const changed = {
    ...project,
    models: (given ?? project.models).map((model) => withSettings(model, table, options)),
    activeModel: given ? 1 : project.activeModel,
    search: searchSettings(project, options),
    confidence: options.confidence === undefined ? project.confidence : readConfidence(options.confidence),
    backTransform:
      oneOf('back-transform', options['back-transform'], BACK_TRANSFORMS) ?? project.backTransform,
  };
  checkReferences(changed, options);
  return withValidationOptions(project, changed, options);
}
