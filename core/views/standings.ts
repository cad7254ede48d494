import { ranked } from '../compare/leaderboard';
import { measureOf, mixesMeasures } from '../compare/measures';
import { MOST_QUICK_REFITS } from '../model/own-predictions';
import { comparable, jackknife } from '../model/scores';
import type { Notice } from '../notice/notice';
import type { Project } from '../project/project';
import { leaderboard } from '../project/results';
import { foldReason, leftOutRSquared, verdictFor } from '../project/validation/verdict';
import { workingData } from '../project/working-data';
import { boardNotices, exposureNotices } from '../report/sections/comparison/board-notices';
import { checkpoint } from '../runtime/host';
import { query } from './query';
import { stageArgs, stageOf } from './stages';

/** A model's line on the leaderboard panel: its scores, or why it has none. */
export interface Standing {
  id: number;
  /** There is no jackknife where the verdict rests on the folds. */
  scores?: { r2: number; jackknife?: number; aic: number };
  /** Its jackknife is still to come. */
  isJackknifing?: boolean;
  /** What its AIC is of, where its rivals' is of something else. */
  measure?: string;
  problem?: string;
}

export interface StandingsGroup {
  title: string;
  /** The response, and how many rows its models share. */
  shared?: { response: string; rows: number };
  standings: Standing[];
  notices: Notice[];
}

function groupsOf(project: Project, withJackknife: boolean): StandingsGroup[] {
  const { boards, unfitted } = leaderboard(project);
  const groups = boards.map((board): StandingsGroup => ({
    title: `Comparable R² on ${board.response}`,
    shared: { response: board.response, rows: board.rows.length },
    standings: ranked(board, project.backTransform).map(({ model, fit }, k) => {
      checkpoint({ label: 'Jackknifing the models', fraction: k / board.entries.length });
      const { r2, aic } = comparable(fit, project.backTransform);
      const isJackknifed = !foldReason(project, board);
      const leftOut = isJackknifed && withJackknife ? jackknife(fit, project.backTransform).r2 : undefined;
      const measure = mixesMeasures(board.entries) ? measureOf(fit) : undefined;
      return {
        id: model.id,
        scores: { r2, aic, jackknife: leftOut },
        measure,
        isJackknifing: isJackknifed && !withJackknife,
      };
    }),
    notices: [
      ...boardNotices(project, board, withJackknife && !foldReason(project, board)),
      ...exposureNotices(project, board),
    ],
  }));
  const standings = unfitted.map(({ model, error }) => ({ id: model.id, problem: error.message }));
  return standings.length ? [...groups, { title: 'Cannot be fitted', standings, notices: [] }] : groups;
}

export const standingsOf = (project: Project): StandingsGroup[] => groupsOf(project, true);

/** A stage lacks the notices, which speak of all the models. */
export const stagedStandings = query(stageArgs, (whole, args) => {
  const { project, next } = stageOf(whole, args);
  const groups = standingsOf(project);
  return { groups: next ? groups.map((group) => ({ ...group, notices: [] })) : groups, nextStage: next };
});

/** The standings without the jackknife, which on few rows may take a refit for each. Null on more, where it adds little time. */
export const earlyStandings = (project: Project): StandingsGroup[] | null =>
  workingData(project).rows.length > MOST_QUICK_REFITS ? null : groupsOf(project, false);

/** k-fold R² by model, on the boards whose verdict rests on the folds. It takes longer than the standings. */
export const foldStandings = (project: Project): { id: number; r2: number }[] =>
  leaderboard(project)
    .boards.filter((board) => foldReason(project, board))
    .flatMap((board) =>
      board.entries.map(({ model, fit }) => ({ id: model.id, r2: leftOutRSquared(project, board, fit) })),
    );

/** The ids of the models that the verdicts favour. A model without a rival has won nothing. */
export const verdictModels = (project: Project): number[] =>
  leaderboard(project).boards.flatMap((board) => {
    if (board.entries.length < 2) return [];
    const { unsettled, judged } = verdictFor(project, board);
    return !unsettled && judged.length ? [judged[0].model.id] : [];
  });
