import { type Block, type ChartBlock, noticeBlocks, sentence } from '../../../blocks/block';
import { formatCell } from '../../../blocks/format';
import type { Board, Entry } from '../../../compare/leaderboard';
import { AUC, type Outcomes, outcomeScores, switched } from '../../../model/outcomes';
import { bestFirst } from '../../../model/ranking';
import { attempt, InputError } from '../../../notice/notice';
import { listText } from '../../../notice/phrases';
import type { Model } from '../../../project/model';
import { modelName, quotedName } from '../../../project/model-name';
import type { Project } from '../../../project/project';
import { foldsOf } from '../../../project/validation/folds';
import { calibrationChart, rocChart } from '../../../results/classification/charts';
import { foldOutcomes } from '../../../validate/cross-validate';
import { foldNotices, foldsText } from '../validation/folds';

/** The ROC and calibration of several models, on rows that none was fitted to. `source` reads after "on". */
export function overlaidCurves(
  project: Project,
  { outcome, response }: Board<Model>,
  scored: readonly (Entry<Model> & { outcomes: Outcomes })[],
  { id, source }: { id: string; source: string },
): ChartBlock[] {
  const curves = scored
    .filter(({ outcomes }) => Number.isFinite(outcomeScores(outcomes).auc))
    .map(({ model, fit, outcomes }) => {
      const event = fit.encoding.outcome?.event ?? outcome?.event;
      return {
        outcomes: event === outcome?.event ? outcomes : switched(outcomes),
        series: modelName(project.models, model),
      };
    });
  if (!outcome || !curves.length) return [];
  return [rocChart(curves), calibrationChart(curves, outcome)].map((chart) => ({
    ...chart,
    id: `${id}-${chart.id}`,
    title: `${chart.title} for ${response}, on ${source}`,
  }));
}

/** A yes/no board's models, or those with these ids, each fold predicted from the others. */
export function leftOutCurves(project: Project, board: Board<Model>, ids?: readonly number[]): Block[] {
  const entries = board.entries.filter(({ model }) => ids?.includes(model.id) ?? true);
  if (!board.outcome || !entries.length) return [];
  const folds = attempt(() => foldsOf(project, board));
  if (folds instanceof InputError) return noticeBlocks(foldNotices(project, board));
  const scored = entries.map((entry) => ({
    ...entry,
    outcomes: foldOutcomes(entry.fit, folds, project.backTransform),
  }));
  const aucOf = ({ outcomes }: (typeof scored)[number]): number => outcomeScores(outcomes).auc;
  const ranking = bestFirst(scored, AUC, aucOf).filter((each) => Number.isFinite(aucOf(each)));
  const figures = ranking.map(
    (each) => `${formatCell(aucOf(each), 'proportion')} for ${quotedName(project, each.model)}`,
  );
  const failing = scored.filter(({ outcomes }) => !outcomes.isComplete);
  return [
    ...(figures.length
      ? [
          sentence(
            `On left-out rows, the AUC is ${listText(figures, 6)}. It comes from ${foldsText(project, folds)}.`,
          ),
        ]
      : []),
    ...overlaidCurves(project, board, scored, { id: 'left-out', source: 'left-out rows' }),
    ...noticeBlocks(failing.length ? foldNotices(project, board, failing) : []),
  ];
}
