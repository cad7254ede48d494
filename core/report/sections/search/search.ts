import { type Block, heading, noticeBlocks, sentence } from '../../../blocks/block';
import type { Model } from '../../../project/model';
import type { Project } from '../../../project/project';
import { bestSearchBehind } from '../../../project/search/best';
import { searchBehind, searchFrom, stagesOf } from '../../../project/search/searches';
import type { StageOutcome } from '../../../search/run';
import { type Stage, type StageKind, stageName } from '../../../search/settings';
import { type Adopter, adopter, type Adoption, formulaText } from './adopt';
import { bestBlocks } from './best';
import { boxCoxBlocks } from './box-cox';
import { formSearchBlocks } from './forms';
import { remarkNotices } from './remarks';
import { stepwiseBlocks } from './stepwise';
import { subsetsBlocks } from './subsets';

function findings(outcome: StageOutcome, model: Model, adopt: Adopter): Block[] {
  switch (outcome.kind) {
    case 'best':
      return [sentence('It chose ', { strong: formulaText(outcome.chosen) }, '.')];
    case 'boxcox':
      return boxCoxBlocks(outcome, model, adopt);
    case 'forms':
      return formSearchBlocks(outcome, model, adopt);
    case 'stepwise':
      return stepwiseBlocks(outcome, model, adopt);
    case 'subsets':
      return subsetsBlocks(outcome, model, adopt);
  }
}

export interface StageResult {
  title: string;
  blocks: Block[];
  /** Puts what this stage chose on the leaderboard. */
  adoption: Adoption;
}

export function stageResults(
  project: Project,
  model: Model,
  stages: readonly Stage[],
  startFormula?: string,
): StageResult[] {
  return searchFrom(project, model, stages, startFormula).map((outcome, k) => {
    const adopt = adopter(project, model, stages.slice(0, k + 1));
    const [answer, ...rest] = findings(outcome, model, adopt);
    return {
      title: stageName(outcome.stage),
      blocks: [answer, ...noticeBlocks(remarkNotices(outcome.remarks)), ...rest],
      adoption: adopt(outcome.chosen),
    };
  });
}

/** For the command line's tables. */
export const searchTables =
  (kind: StageKind) =>
  (project: Project, model: Model): Block[] =>
    stageResults(project, model, stagesOf(project, [kind]))[0].blocks;

/** The search that found the model, or else the one that is set to run from it. */
export function searchSection(project: Project, model: Model): Block[] {
  const best = bestSearchBehind(model);
  if (best) return bestBlocks(project, best, true);
  const stored = searchBehind(model);
  const results = stageResults(project, model, stored?.stages ?? stagesOf(project), stored?.startFormula);
  return [
    sentence('The search starts from ', { strong: stored?.startFormula ?? model.spec.formula }, '.'),
    ...results.flatMap(({ title, blocks }) => [heading(3, title), ...blocks]),
  ];
}
