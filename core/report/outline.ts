import { familyOf } from '../compare/level-test';
import { planModel } from '../design/plan';
import { unlessRefused } from '../notice/notice';
import { inverseAsked } from '../project/aims/inverse';
import { chosenModels, responseOf, showing } from '../project/chosen-models';
import type { Model } from '../project/model';
import { bestSearchBehind } from '../project/search/best';
import type { Project } from '../project/project';
import { entryId, type Item } from '../project/report/items';
import { activeModel } from '../project/results';
import { itemTitle } from './items';
import type { ProjectResult } from './project-result';
import { resultsFor } from './results';
import { hasForms } from './sections/comparison/forms';

const MOST_TERMS_BY_DEFAULT = 25;
/** With more, the default report gives only the summary of each chosen model. */
const MOST_RESPONSES_IN_FULL = 2;

/** A section, or an item that the user added. */
export interface Entry {
  id: string;
  title: string;
  included: boolean;
  /** One that does not is not listed, but keeps its place and its tick. */
  applies: boolean;
  item?: Item;
  /** For a section about one model: the chosen models that have it. */
  models?: number[];
}

/** In their default order: verdict, data, leaderboard, the chosen model, its checks, validation, predictions, methods. */
export const sectionsOf = (project: Project): ProjectResult[] =>
  resultsFor(project, activeModel(project)).filter(({ section }) => section);

const termCount = ({ table }: Project, { spec }: Model): number =>
  unlessRefused(() => planModel(spec, table).formula.terms.length) ?? 0;

function hasRival(project: Project, model: Model): boolean {
  const key = responseOf(project, model)?.key;
  return project.models.some((other) => other !== model && responseOf(project, other)?.key === key);
}

/** Sections that have nothing to say until the user has done something. No model is fitted to find out. */
const NEEDS: Record<string, (project: Project, model: Model) => boolean> = {
  forms: (project, model) => hasRival(project, model) && hasForms(project, model),
  nested: hasRival,
  levels: ({ models }, model) => familyOf(models, model) !== undefined,
  'side-by-side': ({ models }) => models.length > 1,
  'own-test': (_, { questions }) => Boolean(questions?.test?.length),
  optimum: ({ aims }) => Boolean(aims.goals?.length),
  inverse: (project, model) => inverseAsked(project, model)?.wanted !== undefined,
  predictions: ({ prediction }) => prediction.rows !== undefined || prediction.profile.length > 0,
};

function appliesTo(project: Project, section: ProjectResult): boolean {
  const model = activeModel(project);
  // A hold-out's record is told with or without models.
  if (!model && section.id === 'validation') return project.validation.holdOut !== undefined;
  if (!model) return section.id === 'data' || section.id === 'methods';
  return (NEEDS[section.id]?.(project, model) ?? true) && section.appliesTo?.(project) !== false;
}

/** Puts each entry that `order` lacks after the one that it follows in `usual`. */
function merged(order: readonly string[], usual: readonly string[]): string[] {
  const ids = [...order];
  usual.forEach((id, k) => {
    if (!ids.includes(id)) ids.splice(ids.indexOf(usual[k - 1]) + 1, 0, id);
  });
  return ids;
}

/** The sections of every response's chosen model, with their usual ticks. */
function sectionEntries(project: Project): Entry[] {
  const chosen = chosenModels(project);
  // The equation and ANOVA of a large model, or of several, would fill pages with what the coefficients say.
  const isSmall =
    chosen.length < 2 && chosen.every((model) => termCount(project, model) <= MOST_TERMS_BY_DEFAULT);
  const views = chosen.length ? chosen.map(({ id }) => showing(project, id)) : [project];
  const entries = new Map<string, Entry>();
  let order: string[] = [];
  for (const view of views) {
    const sections = sectionsOf(view);
    order = merged(
      order,
      sections.map(({ id }) => id),
    );
    for (const result of sections) {
      const { id, title, section, isPerModel, isOfModel } = result;
      const models = isPerModel || isOfModel ? [] : undefined;
      const hasRoom = !models || id === 'model' || chosen.length <= MOST_RESPONSES_IN_FULL;
      // A best model's report would otherwise give only figures that its search has flattered.
      const isUsual =
        section === 'usual' || (id === 'search' && chosen.length > 0 && chosen.every(bestSearchBehind));
      const included = isUsual ? hasRoom : section === 'if-small' && isSmall;
      const entry: Entry = entries.get(id) ?? { id, title, included, applies: false, models };
      entries.set(id, entry);
      if (!appliesTo(view, result)) continue;
      entry.applies = true;
      if (view.activeModel !== null) entry.models?.push(view.activeModel);
    }
  }
  return order.flatMap((id) => entries.get(id) ?? []);
}

/** Everything in the user's order. An item that they have not placed follows the others, or stands before the methods. */
export function outline(project: Project): Entry[] {
  const ticks = new Map(project.report.sections.map(({ id, included }) => [id, included]));
  const sections = sectionEntries(project);
  const items = project.report.items.map((item): Entry => ({
    id: entryId(item),
    title: itemTitle(project, item),
    included: true,
    applies: true,
    item,
  }));
  const known = new Map([...sections, ...items].map((entry) => [entry.id, entry]));
  const placed = [...ticks.keys()].filter((id) => known.has(id));
  const order = merged(
    placed,
    sections.map(({ id }) => id),
  );
  const unplaced = items.map(({ id }) => id).filter((id) => !ticks.has(id));
  const last = order.findLastIndex((id) => known.get(id)?.item);
  const end = order.at(-1) === 'methods' ? order.length - 1 : order.length;
  // A report of the user's items alone stays so when a new kind of model brings new sections.
  const listed = sections.filter(({ id }) => ticks.has(id));
  const isItemsOnly = items.length > 0 && listed.length > 1 && !listed.some(({ id }) => ticks.get(id));
  const isUsual = ({ included, item }: Entry): boolean => included && (item !== undefined || !isItemsOnly);
  return order
    .toSpliced(last < 0 ? end : last + 1, 0, ...unplaced)
    .flatMap((id) => known.get(id) ?? [])
    .map((entry) => ({ ...entry, included: ticks.get(entry.id) ?? isUsual(entry) }));
}

/** A section, for one model if it is about one, or an item. */
export interface Part {
  id: string;
  model?: number;
  item?: Item;
}

/** What the document holds, in order. Sections about one model that follow each other are told response by response. */
export function partsOf(project: Project, entries: readonly Entry[]): Part[] {
  const chosen = chosenModels(project);
  const runs: Entry[][] = [];
  for (const entry of entries.filter(({ included, applies }) => included && applies)) {
    const last = runs.at(-1);
    if (entry.models && last?.[0].models) last.push(entry);
    else runs.push([entry]);
  }
  return runs.flatMap((run): Part[] =>
    run[0].models
      ? chosen.flatMap(({ id: model }) =>
          run.flatMap(({ id, models }) => (models?.includes(model) ? [{ id, model }] : [])),
        )
      : [{ id: run[0].id, item: run[0].item }],
  );
}
