import { MAE, overAllRows, R_SQUARED, RMSE } from '../../../model/metrics';
import { type Block, type Cell, noticeBlocks, sentenceText, type TableBlock } from '../../../blocks/block';
import { type Board, ranked } from '../../../compare/leaderboard';
import { ownScale } from '../../../compare/own-scale';
import type { Fit } from '../../../model/fit';
import { comparable, jackknife } from '../../../model/scores';
import { attempt, InputError, type Notice } from '../../../notice/notice';
import { counted } from '../../../notice/phrases';
import type { Model } from '../../../project/model';
import type { Project } from '../../../project/project';
import { leaderboard } from '../../../project/results';
import { foldsOf } from '../../../project/validation/folds';
import { newData } from '../../../project/validation/new-data';
import { openedHoldOut } from '../../../project/working-data';
import { SCORE_COLUMNS, type ScoreKey } from '../../../results/score-columns';
import type { Data } from '../../../table/data';
import { crossValidate } from '../../../validate/cross-validate';
import { pooledRSquared } from '../../../validate/pooled';
import { testErrors, testRows } from '../../../validate/test-rows';
import { foldNotices } from '../validation/folds';
import { boardNotices } from './board-notices';
import { type Figures, perBoard, scoreTable } from './scores';
import { rulingOf } from './verdict';

/** Figures by what they cost: nothing beyond the fit, a pass over the rows, or more. */
const STAGES = ['fit', 'rows', 'validation'] as const;
export type Stage = (typeof STAGES)[number];

type Scorer = (fit: Fit, k: number) => Figures;

const rowFigures =
  ({ backTransform }: Project): Scorer =>
  (fit) => {
    const { errors, r2, aic, bic } = comparable(fit, backTransform);
    const deleted = jackknife(fit, backTransform);
    return {
      r2_comparable: r2,
      rmse_y: overAllRows(RMSE, errors),
      mae_y: overAllRows(MAE, errors),
      aic_y: aic,
      bic_y: bic,
      r2_jackknife: deleted.r2,
      p2: deleted.p2,
    };
  };

function validationFigures(project: Project, { entries, rows }: Board<Model>): Scorer {
  const { backTransform, validation } = project;
  const folds = attempt(() => foldsOf(project, rows));
  const fits = entries.map(({ fit }) => fit);
  const scorer = (offered: Data | undefined, otherwise: Cell): ((k: number) => Cell) => {
    if (!offered) return () => otherwise;
    const { data, problems } = testRows(fits, offered);
    return (k) => (problems[k] ? NaN : overAllRows(R_SQUARED, testErrors(fits[k], data, backTransform)));
  };
  const onHoldOut = scorer(openedHoldOut(project), validation.holdOut ? 'sealed' : '');
  const onNewData = scorer(newData(project), '');
  return (fit, k) => ({
    r2_kfold: folds instanceof InputError ? NaN : pooledRSquared(crossValidate(fit, folds, backTransform)),
    ...(validation.holdOut && { r2_holdout: onHoldOut(k) }),
    ...(validation.newData && { r2_new_data: onNewData(k) }),
  });
}

const SCORERS: Record<Stage, (project: Project, board: Board<Model>) => Scorer> = {
  fit: () => (fit) => {
    const { r2, adjustedR2 } = ownScale(fit);
    return { n: fit.rows.length, rank: fit.size, r2, adj_r2: adjustedR2 };
  },
  rows: rowFigures,
  validation: validationFigures,
};

const sameRowsText = ({ rows, response }: Board<Model>): string =>
  `Every model is fitted to the same ${counted(rows.length, 'row')} and scored on the scale of ${response}.`;

/** Every column, filled with the figures of the given stages. */
export function leaderboardTable(
  project: Project,
  board: Board<Model>,
  stages: readonly Stage[],
): TableBlock {
  const { holdOut, newData: second } = project.validation;
  const keys: (ScoreKey | undefined)[] = [
    'rank',
    'r2_comparable',
    'r2_jackknife',
    'r2_kfold',
    holdOut && 'r2_holdout',
    second && 'r2_new_data',
    ...(['p2', 'aic_y', 'bic_y', 'rmse_y', 'mae_y', 'r2', 'adj_r2'] as const),
  ];
  const scorers = stages.map((stage) => SCORERS[stage](project, board));
  const uncentred = board.entries.some(({ fit }) => !fit.encoding.intercept)
    ? ', and uncentred without an intercept'
    : '';
  return scoreTable(
    project,
    board,
    {
      id: 'leaderboard',
      title: 'Leaderboard',
      columns: keys.flatMap((key) => (key ? [SCORE_COLUMNS[key]] : [])),
      note: `${sameRowsText(board)} * On the model’s own scale${uncentred}: not comparable across transforms.`,
    },
    ({ fit }, k) => Object.assign({}, ...scorers.map((score) => score(fit, k))) as Figures,
  );
}

/** Why figures are missing. A row that the jackknife cannot predict fails in its fold too, which is not said again. */
export function leaderboardNotices(project: Project, board: Board<Model>): Notice[] {
  const entries = board.entries.filter(
    ({ fit }) => !jackknife(fit, project.backTransform).errors.failed.length,
  );
  return [...boardNotices(project, board), ...foldNotices(project, { ...board, entries })];
}

/** What the report leaves for a section of its own, so that its leaderboard fits across a page. */
const FURTHER: readonly string[] = ['p2', 'bic_y', 'rmse_y', 'mae_y', 'r2', 'adj_r2'] satisfies ScoreKey[];

function rankedTable(project: Project, board: Board<Model>, isFurther: boolean): TableBlock {
  const entries = ranked(board, project.backTransform);
  const table = leaderboardTable(project, { ...board, entries }, STAGES);
  const { best } = rulingOf(project, board);
  const highlight =
    entries.length > 1 && best ? [entries.findIndex(({ model }) => model === best)] : undefined;
  return {
    ...table,
    ...(isFurther && { id: 'further_scores', title: `Further scores for ${board.response}` }),
    columns: table.columns.filter(({ key }, j) => !j || FURTHER.includes(key) === isFurther),
    highlight,
    legend: highlight && 'The verdict’s model is in bold.',
    note: isFurther ? table.note : sameRowsText(board),
  };
}

export const leaderboardBlocks = (project: Project): Block[] =>
  perBoard(project, (board) => [
    rankedTable(project, board, false),
    ...noticeBlocks(leaderboardNotices(project, board)),
  ]);

export const furtherScoresBlocks = (project: Project): Block[] =>
  leaderboard(project).boards.map((board) => rankedTable(project, board, true));

/** For the command line, which prints tables and notices only: the verdict is a notice there. */
export const leaderboardTables = (project: Project): Block[] =>
  perBoard(project, (board) => {
    const { blocks } = rulingOf(project, board);
    const message = blocks
      .flatMap((block) => (block.type === 'sentence' ? [sentenceText(block)] : []))
      .join(' ');
    return [
      leaderboardTable(project, board, STAGES),
      ...noticeBlocks([{ code: 'verdict', tone: 'info', message }, ...leaderboardNotices(project, board)]),
      ...blocks.filter(({ type }) => type === 'notice'),
    ];
  });
