import type { Entry } from '../../compare/leaderboard';
import { comparable, jackknife, totalSquared } from '../../predict/scores';
import type { Model } from '../../project/model';
import { modelName } from '../../project/model-name';
import type { Project } from '../../project/project';
import { leaderboard } from '../../project/results';
import { type Block, type Cell, noticeBlocks, type TableColumn } from '../block';
import { boardNotices } from './shared-rows';

export const SCORE_COLUMNS = {
  name: { key: 'name', label: 'Model', format: 'text' },
  n: {
    key: 'n',
    label: 'Rows',
    format: 'count',
    help: 'The rows that every model of this response can use.',
  },
  r2_comparable: {
    key: 'r2_comparable',
    label: 'Comparable R²',
    format: 'proportion',
    help: 'R² of the predictions on the response’s own scale, so it compares across transforms.',
  },
  sse: {
    key: 'sse',
    label: 'SSE',
    format: 'number',
    help: 'The sum of squared errors, on the response’s own scale.',
  },
  aic_y: {
    key: 'aic_y',
    label: 'AIC on y',
    format: 'statistic',
    help: 'Fit with a penalty for size, moved to the response’s own scale. Lower is better.',
  },
  press: {
    key: 'press',
    label: 'PRESS',
    format: 'number',
    help: 'The sum of squared errors when each row is predicted from the others.',
  },
  r2_jackknife: {
    key: 'r2_jackknife',
    label: 'Jackknife R²',
    format: 'proportion',
    help: 'R² when each row is predicted from the others. Below 0, the mean predicts better.',
  },
  p2: {
    key: 'p2',
    label: 'P²',
    format: 'proportion',
    help: 'Jackknife R², measured against the mean of the other rows.',
  },
} satisfies Record<string, TableColumn>;

/** One table per response, with a row per model, and the notices that go with it. Throws if a model cannot be fitted. */
export function scoreTables(
  project: Project,
  table: { id: string; title: string; columns: TableColumn[] },
  figures: (entry: Entry<Model>) => Record<string, Cell>,
): Block[] {
  const { boards, unfitted } = leaderboard(project);
  if (unfitted.length) throw unfitted[0].error;
  return boards.flatMap((board): Block[] => [
    {
      type: 'table',
      id: table.id,
      title: `${table.title} for ${board.response}`,
      columns: [SCORE_COLUMNS.name, ...table.columns],
      rows: board.entries.map((entry) => ({
        model: entry.model.id,
        name: modelName(project.models, entry.model),
        ...figures(entry),
      })),
    },
    ...noticeBlocks(boardNotices(project, board, table.id === 'jackknife')),
  ]);
}

const { n, r2_comparable, sse, aic_y, press, r2_jackknife, p2 } = SCORE_COLUMNS;

export const comparisonTables = (project: Project): Block[] =>
  scoreTables(
    project,
    { id: 'comparison', title: 'Comparison', columns: [n, r2_comparable, sse, aic_y] },
    ({ fit }) => {
      const scores = comparable(fit, project.backTransform);
      return {
        n: fit.rows.length,
        r2_comparable: scores.r2,
        sse: totalSquared(scores.errors),
        aic_y: scores.aic,
        bic_y: scores.bic,
      };
    },
  );

export const jackknifeTables = (project: Project): Block[] =>
  scoreTables(
    project,
    { id: 'jackknife', title: 'Jackknife', columns: [press, r2_jackknife, p2] },
    ({ fit }) => {
      const scores = jackknife(fit, project.backTransform);
      return { press: scores.press, r2_jackknife: scores.r2, p2: scores.p2 };
    },
  );
