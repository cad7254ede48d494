import { z } from 'zod';
import { type Block, noticeBlocks } from '../blocks/block';
import { factorsOf } from '../design/encoding';
import { anovaBlocks, lackOfFitBlocks } from '../estimators/least-squares/results/anova';
import { coefficientBlocks } from '../estimators/least-squares/results/standardized';
import { modelNotices } from '../estimators/least-squares/results/summary';
import { type Model, modelWithId } from '../project/model';
import { modelName } from '../project/model-name';
import type { Project } from '../project/project';
import { activeModel, fitOf } from '../project/results';
import { MOST_NESTED_MODELS, nestedBlocks, nestedChoice } from '../report/sections/comparison/nested-tests';
import { contourBlocks, numberPredictors } from '../results/effects/contour';
import { chosenPair, effectBlocks, EFFECTS_PER_PAGE, interactionBlocks } from '../results/effects/effects';
import { chosenFactor, factorPredictors, meansBlocks } from '../results/effects/means';
import { equationBlocks, factorsToSplit, splittable } from '../results/equation/equation';
import { meaningsTable } from '../results/equation/meanings';
import { modelQuery, projectQuery, query } from './query';

const namesOf = (predictors: readonly { name: string }[]): string[] => predictors.map(({ name }) => name);

const ABOUT_TESTS = ['searched', 'robust-undefined', 'perfect-fit', 'no-residual-df'];

/** The summary's notices that bear on tests and intervals. */
const caveats = (project: Project, model: Model): Block[] =>
  noticeBlocks(modelNotices(project, model).filter(({ code }) => ABOUT_TESTS.includes(code)));

export const inferenceQueries = {
  modelEquation: modelQuery((project, model) => {
    const fit = fitOf(project, model);
    const split = factorsToSplit(fit, project.inference.factorColumn);
    const hasChoice = split.length < factorsOf(fit.encoding).length;
    return {
      blocks: equationBlocks(project, model),
      factors: hasChoice ? splittable(fit).map(({ label }) => label) : [],
      factor: split[0]?.label,
    };
  }),
  modelMeanings: modelQuery((project, model) => [meaningsTable(project, model)]),
  inferenceSettings: projectQuery(({ inference }) => inference),
  modelAnova: modelQuery((project, model) => [...anovaBlocks(project, model), ...caveats(project, model)]),
  modelLackOfFit: modelQuery(lackOfFitBlocks),
  nestedChoice: projectQuery((project) => {
    const { offered, chosen } = nestedChoice(project);
    return {
      offered: offered.map(({ model }) => ({ id: model.id, name: modelName(project.models, model) })),
      chosen: chosen.map(({ model }) => model.id),
      most: MOST_NESTED_MODELS,
      model: activeModel(project)?.id,
    };
  }),
  nestedTests: projectQuery(nestedBlocks),
  effectChoices: modelQuery((project, model) => {
    const fit = fitOf(project, model);
    const predictors = fit.plan.inputs;
    const numbers = namesOf(numberPredictors(fit));
    return {
      predictors,
      numbers,
      factors: namesOf(factorPredictors(fit)),
      factor: chosenFactor(project, fit)?.name,
      interactionColumns: chosenPair(fit, predictors, project.inference.interactionColumns),
      contourColumns: chosenPair(fit, numbers, project.inference.contourColumns),
      perPage: EFFECTS_PER_PAGE,
    };
  }),
  modelEffects: query(
    z.object({
      model: z.int(),
      view: z.enum(['effects', 'means', 'interactions', 'contour', 'coefficients']),
      page: z.int().min(0),
    }),
    (project, { model: id, view, page }) => {
      const makers = {
        effects: effectBlocks,
        means: meansBlocks,
        interactions: interactionBlocks,
        contour: contourBlocks,
        coefficients: coefficientBlocks,
      };
      const model = modelWithId(project.models, id);
      const blocks = makers[view](project, model, page);
      return blocks.length ? [...blocks, ...caveats(project, model)] : [];
    },
  ),
};
