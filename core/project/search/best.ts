import { planModel } from '../../design/plan';
import { printFormula } from '../../formula/print-formula';
import { type Contest, contestOf, type Offer, offersOf } from '../../search/best/find';
import { type BestStage, stageName } from '../../search/settings';
import { checkpoint } from '../../runtime/host';
import { derivedModel, type Model } from '../model';
import { appendModel, changeModel, findModel } from '../models/list';
import type { Project } from '../project';
import { workingData } from '../working-data';
import { reservedColumns, searchBehind } from './searches';

/** One run of "Find the best model". `model` gives it the weights and the factor coding. */
export interface BestSearch {
  model: Model;
  startFormula: string;
  stage: BestStage;
}

/** From a model that a search found, it starts where that search did, which has not seen the rows. */
export function bestSearchFrom(
  project: Project,
  model: Model,
  scope: BestStage['scope'],
  steps?: number,
): BestSearch {
  const startFormula = searchBehind(model)?.startFormula ?? model.spec.formula;
  const { terms } = planModel({ ...model.spec, formula: startFormula }, workingData(project).table).formula;
  const stage: BestStage = {
    kind: 'best',
    scope: terms.length ? scope : 'columns',
    ignoredColumns: [...project.search.ignoredColumns, ...reservedColumns(project)],
    backTransform: project.backTransform,
    steps,
  };
  return { model, startFormula, stage };
}

/** The run that offered this model, unless it has been edited since. */
export function bestSearchBehind(model: Model): BestSearch | undefined {
  const search = searchBehind(model);
  const stage = search?.stages.at(-1);
  return search && stage?.kind === 'best'
    ? { model, startFormula: search.startFormula, stage: { ...stage, recipe: undefined } }
    : undefined;
}

export function contestFor(
  project: Project,
  { model, startFormula, stage }: BestSearch,
  isQuiet = false,
): Contest {
  const data = workingData(project);
  const report = (fraction: number): void =>
    checkpoint(isQuiet ? undefined : { label: 'Finding the best model', fraction });
  return contestOf({ ...model.spec, formula: startFormula }, stage, data, data.rows, report);
}

/** What reruns an offer: the whole search for the best, and its own Recipe for an alternative. */
export const stageOf = (stage: BestStage, { role, standing }: Offer): BestStage =>
  role === 'best' ? stage : { ...stage, recipe: standing.recipe };

/** Adds the offers, and shows the best. That takes the place of a starting model without terms. */
export function withBestModels(project: Project, search: BestSearch): Project {
  const { model, startFormula, stage } = search;
  const [best, ...others] = offersOf(contestFor(project, search)).map((offer) => {
    const formula = printFormula(offer.formula);
    const stored = { startFormula, stages: [stageOf(stage, offer)], chosenFormula: formula };
    return { ...derivedModel(model, { ...model.spec, formula }), foundBy: stageName(stage), search: stored };
  });
  const { terms, grouping } = planModel(model.spec, workingData(project).table).formula;
  const isBlank = !terms.length && !grouping && !model.name;
  const kept = findModel(project.models, best.spec) ?? (isBlank ? model : undefined);
  const first = kept
    ? {
        ...changeModel(project, kept.id, { spec: best.spec, foundBy: best.foundBy, search: best.search }),
        activeModel: kept.id,
      }
    : appendModel(project, best);
  const all = others.reduce(
    (next, other) => (findModel(next.models, other.spec) ? next : appendModel(next, other)),
    first,
  );
  return { ...all, activeModel: first.activeModel };
}
