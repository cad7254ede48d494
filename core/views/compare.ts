import { z } from 'zod';
import { noticeBlocks, type TableBlock } from '../blocks/block';
import { openDoubts } from '../project/data/import-notices';
import type { Project } from '../project/project';
import { leaderboard } from '../project/results';
import { leaderboardNotices, leaderboardTable, type Stage } from '../report/sections/comparison/leaderboard';
import { perBoard } from '../report/sections/comparison/scores';
import { predictedCharts, sideBySideTable } from '../report/sections/comparison/side-by-side';
import { rulingOf } from '../report/sections/comparison/verdict';
import { projectQuery, query } from './query';

const chosen = z.object({ ids: z.array(z.int()) });

/** Each stage is a query of its own, so that cheap columns do not wait for dear ones. */
const stage =
  (name: Stage) =>
  (project: Project): TableBlock[] =>
    leaderboard(project).boards.map((board) => leaderboardTable(project, board, [name]));

export const compareQueries = {
  backTransform: projectQuery((project) => project.backTransform),
  leaderboardFits: projectQuery(stage('fit')),
  leaderboardScores: projectQuery(stage('rows')),
  leaderboardValidation: projectQuery(stage('validation')),
  leaderboardNotices: projectQuery((project) =>
    perBoard(project, (board) => noticeBlocks(leaderboardNotices(project, board))),
  ),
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
  sideBySide: query(chosen, (project, { ids }) => sideBySideTable(project, ids)),
  predictedCharts: query(chosen, (project, { ids }) => predictedCharts(project, ids)),
};
