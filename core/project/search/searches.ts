import { type Outcome, runSearch } from '../../search/run';
import { type Stage, type StageKind, stageSchema, type StoredSearch } from '../../search/settings';
import type { Data } from '../../table/data';
import type { Model } from '../model';
import type { Project } from '../project';
import { leaderboard } from '../results';
import { workingData } from '../working-data';

/** The searches of these kinds, as the project's settings have them. */
export function stagesOf(
  { search, confidence, validation }: Project,
  kinds: readonly StageKind[] = search.kinds,
): Stage[] {
  const { foldColumn } = validation;
  const ignoredColumns = [...search.ignoredColumns, ...(foldColumn === undefined ? [] : [foldColumn])];
  return kinds.map((kind) => stageSchema.parse({ ...search, kind, confidence, ignoredColumns }));
}

/** The search that found a model, unless the model has been edited since. */
export const searchBehind = ({ search, spec }: Model): StoredSearch | undefined =>
  search?.chosenFormula === spec.formula ? search : undefined;

/** `stages` after whichever search found `start`, so that all the choosing can be rerun. */
export function extendedSearch(start: Model, stages: readonly Stage[], chosenFormula: string): StoredSearch {
  const earlier = searchBehind(start);
  return {
    startFormula: earlier?.startFormula ?? start.spec.formula,
    stages: [...(earlier?.stages ?? []), ...stages],
    chosenFormula,
  };
}

/** The rows on which the leaderboard compares a model, if they are fewer than its own. */
export function sharedData(project: Project, model: Model): Data | undefined {
  for (const { rows, entries } of leaderboard(project).boards)
    if (entries.some((entry) => entry.model.id === model.id && entry.ownRows.length > rows.length))
      return { table: workingData(project).table, rows };
  return undefined;
}

/** Box-Cox alone describes one model, on its own rows. Other searches compare models, and so keep to the shared rows. */
export const dataForSearch = (project: Project, model: Model, stages: readonly Stage[]): Data =>
  (stages.some(({ kind }) => kind !== 'boxcox') && sharedData(project, model)) || workingData(project);

export const searchFrom = (
  project: Project,
  model: Model,
  stages: readonly Stage[],
  formula = model.spec.formula,
): Outcome[] =>
  runSearch(
    formula === model.spec.formula ? model.spec : { ...model.spec, formula },
    stages,
    dataForSearch(project, model, stages),
  );
