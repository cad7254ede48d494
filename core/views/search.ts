import { addressed } from '../blocks/addressed';
import { noticeBlocks } from '../blocks/block';
import { planModel } from '../design/plan';
import { termLabel } from '../formula/label';
import { termName } from '../formula/terms';
import { attempt, InputError, type Notice, unlessRefused } from '../notice/notice';
import { counted } from '../notice/phrases';
import type { Model } from '../project/model';
import { modelLabel, modelName } from '../project/model-name';
import type { Project } from '../project/project';
import { activeModel } from '../project/results';
import { reservedColumns, searchBehind, stagesOf, withUsefulScope } from '../project/search/searches';
import { workingData } from '../project/working-data';
import { type StageResult, stageResults } from '../report/sections/search/search';
import { shownBlocks } from '../report/shown';
import { forcedAmong, otherColumns } from '../search/candidates';
import { searchesFor } from '../search/offered';
import { candidatesOf } from '../search/run';
import { candidateRuleSchema, choosesTerms, searchName } from '../search/settings';
import { TooManySubsets } from '../search/subsets';
import { bestQueries } from './best';
import { modelQuery, projectQuery } from './query';

function furtherColumns(project: Project, { spec }: Model): string[] {
  const reserved = reservedColumns(project);
  return otherColumns(planModel(spec, project.table), project.table)
    .map(({ name }) => name)
    .filter((name) => !reserved.includes(name));
}

/** What can be forced in or left out. A fault is the result's to report, so here it only empties the lists. */
function choices(
  project: Project,
  model: Model,
): { terms: { name: string; formula: string; isForced: boolean }[]; columns: string[]; ignored: string[] } {
  const stages = stagesOf(project, ['stepwise']);
  const columns = unlessRefused(() => furtherColumns(project, model)) ?? [];
  const candidates = attempt(() =>
    candidatesOf(model.spec, candidateRuleSchema.parse(stages[0]), workingData(project)),
  );
  const terms = candidates instanceof InputError ? [] : candidates.formula.terms;
  const labels = terms.map(termLabel);
  const forced = forcedAmong(terms, project.search.forcedFormulas);
  return {
    columns,
    ignored: columns.filter((name) => project.search.ignoredColumns.includes(name)),
    terms: terms.map((term, t) => ({
      name: labels.indexOf(labels[t]) !== labels.lastIndexOf(labels[t]) ? termName(term) : labels[t],
      formula: termName(term),
      isForced: forced.includes(t),
    })),
  };
}

/** Choosing among a model's own terms is no use while it has hardly any. */
function widerScopeNotices(project: Project, model: Model): Notice[] {
  const { search, table } = project;
  const plan = planModel(model.spec, table);
  const others = furtherColumns(project, model).length;
  const isNarrow =
    search.scope === 'model' && search.kinds.some(choosesTerms) && plan.formula.terms.length < 3;
  if (!isNarrow || !others) return [];
  return [
    {
      code: 'few-candidates',
      tone: 'info',
      message: `Only this model’s own terms are candidates. The data has ${counted(others, 'more column')}.`,
      fixes: [{ label: 'Search all columns', command: 'changeSearch', args: { scope: 'columns' } }],
    },
  ];
}

/** A search that is too large is answered with the ways to make it smaller. */
function results(project: Project, model: Model): (Omit<StageResult, 'adoption'> & Partial<StageResult>)[] {
  const found = attempt(() => stageResults(project, model, stagesOf(project)));
  if (!(found instanceof InputError)) {
    const hints = noticeBlocks(widerScopeNotices(project, model));
    return found.map((stage, k) => ({
      ...stage,
      blocks: addressed(k ? stage.blocks : stage.blocks.toSpliced(1, 0, ...hints), {
        result: 'search-stages',
        model: model.id,
      }),
    }));
  }
  if (!(found instanceof TooManySubsets)) throw found;
  const { search } = project;
  const kinds = search.kinds.map((kind) => (kind === 'subsets' ? 'stepwise' : kind));
  const fixes = [
    {
      label: `Limit to ${found.mostTerms}`,
      command: 'changeSearch',
      args: { mostTerms: found.mostTerms },
    },
    { label: 'Search stepwise', command: 'changeSearch', args: { kinds } },
  ];
  return [
    {
      title: 'Best subsets',
      blocks: noticeBlocks([{ code: 'too-many-subsets', message: found.message, fixes }]),
    },
  ];
}

const fromStart =
  <Result>(answer: (project: Project, model: Model) => Result) =>
  (project: Project, model: Model): Result =>
    answer(withUsefulScope(project, model), model);

export const searchQueries = {
  ...bestQueries,
  searchSetup: projectQuery((project) => {
    const active = activeModel(project);
    const stored = active && searchBehind(active);
    return {
      models: project.models.map((model) => ({ id: model.id, label: modelLabel(project.models, model) })),
      active: active && {
        id: active.id,
        name: modelName(project.models, active),
        foundBy: stored && searchName(stored.stages),
      },
    };
  }),
  searchSettings: modelQuery(fromStart(({ search }) => search)),
  searchesOffered: modelQuery(
    ({ table }, { spec }) => unlessRefused(() => searchesFor(planModel(spec, table))) ?? [],
  ),
  searchChoices: modelQuery(fromStart(choices)),
  searchResults: modelQuery(fromStart(results)),
  nestedOfSettings: modelQuery((project, model) => shownBlocks(project, 'nested-of-settings', { model })),
  nestedOfModel: modelQuery((project, model) => shownBlocks(project, 'nested-of-model', { model })),
};
