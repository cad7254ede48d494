import { z } from 'zod';
import { type Block, noticeBlocks, sentence } from '../blocks/block';
import { printFormula } from '../formula/print-formula';
import { isSameModel } from '../model/key';
import { modelWithId } from '../project/model';
import type { Project } from '../project/project';
import { activeModel, leaderboard } from '../project/results';
import { type BestSearch, bestSearchBehind, bestSearchFrom, contestFor } from '../project/search/best';
import { verdictFor } from '../project/validation/verdict';
import { passedOverNotices } from '../report/sections/comparison/passed-over';
import { formulaText } from '../report/sections/search/adopt';
import { bestBlocks } from '../report/sections/search/best';
import { bestOf, offersOf } from '../search/best/find';
import { query } from './query';

/** The run behind the chosen model, or else behind the newest that has one. */
function shownSearch(project: Project): BestSearch | undefined {
  const active = activeModel(project);
  return [...(active ? [active] : []), ...project.models.toReversed()].map(bestSearchBehind).find(Boolean);
}

/** The results follow the data and the folds, which may have changed since the models were added. */
function outdatedBlocks(project: Project, search: BestSearch): Block[] {
  const { spec, id } = search.model;
  const specs = offersOf(contestFor(project, search)).map(({ formula }) => ({
    ...spec,
    formula: printFormula(formula),
  }));
  if (project.models.some((model) => isSameModel(model.spec, specs[0]))) return [];
  return noticeBlocks([
    {
      code: 'best-not-listed',
      tone: 'info',
      message:
        'This model is not on the leaderboard. The data, the folds or the models have changed since the search.',
      fixes: [{ label: 'Add the best models', command: 'addBestModels', args: { from: id } }],
    },
  ]);
}

/** Why the leaderboard's badge may be on another model. */
function verdictBlocks(project: Project, search: BestSearch): Block[] {
  const board = leaderboard(project).boards.find(({ entries }) =>
    entries.some(({ model }) => model === search.model),
  );
  return board ? noticeBlocks(passedOverNotices(project, verdictFor(project, board))) : [];
}

export const bestQueries = {
  /** The window asks for one more step at a time, so that other work gets its turn and Stop loses nothing. */
  bestSoFar: query(z.object({ model: z.int(), steps: z.int().min(1) }), (project, { model, steps }) => {
    const search = bestSearchFrom(project, modelWithId(project.models, model), 'columns', steps);
    const contest = contestFor(project, search, true);
    const { formula } = bestOf(contest).fit.plan;
    const blocks = [
      formula.terms.length
        ? sentence('Best so far: ', { strong: formulaText(formula) })
        : sentence('So far, nothing predicts better than the mean.'),
    ];
    return { blocks, steps: contest.steps, allSteps: contest.allSteps };
  }),
  /** Null until there has been a run. */
  bestResults: query(z.object({ isNested: z.boolean() }), (project, { isNested }) => {
    const search = shownSearch(project);
    if (!search) return null;
    const outdated = outdatedBlocks(project, search);
    const asides = outdated.length || !isNested ? outdated : verdictBlocks(project, search);
    return bestBlocks(project, search, isNested).toSpliced(1, 0, ...asides);
  }),
};
