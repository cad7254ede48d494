import { planModel } from '../../design/plan';
import { columnsIn } from '../../formula/expression';
import { expandFormula } from '../../formula/terms';
import { isSameModel } from '../../model/key';
import { unlessRefused } from '../../notice/notice';
import { searchesFor } from '../../search/offered';
import { runSearch, type StageOutcome } from '../../search/run';
import {
  choosesTerms,
  searchName,
  type Stage,
  type StageKind,
  stageSchema,
  type StoredSearch,
} from '../../search/settings';
import { twinsOf } from '../../search/twins';
import { withDependents, withSameRowDependents } from '../../table/computed';
import { findColumn } from '../../table/table';
import { type Model, responseInputs } from '../model';
import type { Project } from '../project';
import { workingData } from '../working-data';

/** Columns that serve the validation, or that were saved from a fit, and so are never candidates. */
export function reservedColumns({ table, validation }: Project): string[] {
  const { foldColumn, groupColumn, fitColumns, holdOut } = validation;
  // No model could predict the levels that are held out. A number's trend can be carried on.
  const splitter = holdOut?.rule.method === 'column' ? findColumn(table, holdOut.rule.column) : undefined;
  const names = [foldColumn, groupColumn, splitter?.kind === 'categorical' ? splitter.name : undefined];
  return [...withDependents(table, [...names.flatMap((name) => name || []), ...fitColumns])];
}

/** What joins a model only when it is asked for by name: as in searches, the reserved columns, its weights, its offsets and its response's twins. */
export function withheldColumns(project: Project, model: Model): string[] {
  const twins = twinsOf(workingData(project), responseInputs(model));
  const weights = model.spec.weights === undefined ? [] : [model.spec.weights];
  const offsets = unlessRefused(() => expandFormula(model.spec.formula))?.offsets ?? [];
  return [
    ...reservedColumns(project),
    ...weights,
    ...columnsIn(...offsets),
    ...withSameRowDependents(project.table, twins),
  ];
}

/** The searches of these kinds, as the project's settings have them. */
export function stagesOf(project: Project, kinds: readonly StageKind[] = project.search.kinds): Stage[] {
  const { search, confidence } = project;
  const ignoredColumns = [...search.ignoredColumns, ...reservedColumns(project)];
  return kinds.map((kind) => stageSchema.parse({ ...search, kind, confidence, ignoredColumns }));
}

/** A model without terms has none to choose among, so a search from it takes all the columns. One that is not offered gives way to stepwise. */
export function withUsefulScope(project: Project, { spec }: Model): Project {
  const plan = unlessRefused(() => planModel(spec, project.table));
  if (!plan) return project;
  const { search } = project;
  const offered = unlessRefused(() => searchesFor(plan)) ?? [];
  const scope = search.scope === 'model' && !plan.formula.terms.length ? 'columns' : search.scope;
  const kinds = search.kinds.every((kind) => offered.includes(kind)) ? search.kinds : ['stepwise' as const];
  return scope === search.scope && kinds === search.kinds
    ? project
    : { ...project, search: { ...search, scope, kinds } };
}

/** The search that found a model, unless the model has been edited since. */
export const searchBehind = ({ search, spec }: Model): StoredSearch | undefined =>
  search && isSameModel({ ...spec, formula: search.chosenFormula }, spec) ? search : undefined;

/** Whether "Find the best model" chose it. Each of its alternatives has a recipe. */
export function isFoundBest(model: Model): boolean {
  const stage = searchBehind(model)?.stages.at(-1);
  return stage?.kind === 'best' && !stage.recipe;
}

/** A search answers for the formula that it chose, however that is spelt, and for no other. */
export function searchNameOf(model: Model): string | undefined {
  if (!model.search) return model.foundBy;
  return searchBehind(model) && (model.foundBy ?? searchName(model.search.stages));
}

/** Another form of a model was not chosen by its search, but its terms may have been. */
export function searchNameOfForms(model: Model): string | undefined {
  if (!model.search) return model.foundBy;
  const stages = searchBehind(model)?.stages.filter(({ kind }) => choosesTerms(kind));
  return stages?.length ? `${searchName(stages)}, in another form` : undefined;
}

/** `stages` after whichever search found `start`, so that all the choosing can be rerun. */
export function extendedSearch(start: Model, stages: readonly Stage[], chosenFormula: string): StoredSearch {
  const earlier = searchBehind(start);
  return {
    startFormula: earlier?.startFormula ?? start.spec.formula,
    stages: [...(earlier?.stages ?? []), ...stages],
    chosenFormula,
  };
}

export const searchFrom = (
  project: Project,
  model: Model,
  stages: readonly Stage[],
  formula = model.spec.formula,
): StageOutcome[] =>
  runSearch(
    formula === model.spec.formula ? model.spec : { ...model.spec, formula },
    stages,
    workingData(project),
  );
