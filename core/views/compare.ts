import { addressed } from '../blocks/addressed';
import { noticeBlocks, type TableBlock } from '../blocks/block';
import { checkedPlan, estimatorOf } from '../estimators/fit-model';
import { ESTIMATORS } from '../estimators/registry';
import { unlessRefused } from '../notice/notice';
import { openDoubts } from '../project/data/import-notices';
import type { Model } from '../project/model';
import type { Project } from '../project/project';
import { activeModel, leaderboard } from '../project/results';
import { shownLeaderboard, type Stage } from '../report/sections/comparison/leaderboard';
import { eachBoard } from '../report/sections/comparison/scores';
import { rulingOf } from '../report/sections/comparison/verdict';
import { projectQuery } from './query';

/** Each stage is a query of its own, so that cheap columns do not wait for dear ones. */
const stage =
  (name: Stage) =>
  (project: Project): TableBlock[] =>
    addressed(
      eachBoard(project, (board) => [shownLeaderboard(project, board, [name])]),
      { result: 'leaderboard' },
    );

function isTransformed({ table }: Project, { spec }: Model): boolean {
  const plan = unlessRefused(() => checkedPlan(spec, table));
  return plan !== undefined && plan.scale.power !== 1 && !estimatorOf(plan).hasLink;
}

export const compareQueries = {
  /** Null while no model has a transformed response to bring back. */
  backTransform: projectQuery((project) =>
    project.models.some((model) => isTransformed(project, model)) ? project.backTransform : null,
  ),
  /** What the chosen model's kind brings to the Compare tab. */
  comparePanes: projectQuery((project) => {
    const model = activeModel(project);
    const plan = model && unlessRefused(() => checkedPlan(model.spec, project.table));
    const estimator = plan ? estimatorOf(plan) : ESTIMATORS[0];
    return {
      hasFTests: estimator.nestedTestName === ESTIMATORS[0].nestedTestName,
      hasWorkedExample: estimator.results.some(({ id }) => id === 'worked'),
    };
  }),
  leaderboardFits: projectQuery(stage('fit')),
  leaderboardScores: projectQuery(stage('rows')),
  leaderboardValidation: projectQuery(stage('validation')),
  verdicts: projectQuery((project) =>
    leaderboard(project).boards.map((board) => {
      const { best, simpler, blocks } = rulingOf(project, board);
      const columns = board.entries.flatMap(({ fit }) => fit.plan.table.columns);
      const doubts = noticeBlocks(openDoubts(project, { ...project.table, columns }));
      return {
        response: board.response,
        best: best?.id,
        simpler: simpler?.id,
        blocks: [...blocks, ...doubts],
      };
    }),
  ),
};
