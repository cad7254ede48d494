import { type Block, type Cell, noticeBlocks, sentenceText, type TableBlock } from '../../../blocks/block';
import { type Board, ranked } from '../../../compare/leaderboard';
import { measureOf, mixesMeasures } from '../../../compare/measures';
import { ownScale } from '../../../compare/own-scale';
import { estimatorOf } from '../../../estimators/fit-model';
import type { Fit } from '../../../model/fit';
import { MAE, overAllRows, R_SQUARED, RMSE } from '../../../model/metrics';
import { hasJackknife } from '../../../model/own-predictions';
import { comparable, jackknife, ownOutcomes } from '../../../model/scores';
import { attempt, InputError, type Notice } from '../../../notice/notice';
import { counted } from '../../../notice/phrases';
import type { Model } from '../../../project/model';
import type { Project } from '../../../project/project';
import { foldsOf } from '../../../project/validation/folds';
import { newData } from '../../../project/validation/new-data';
import { openedHoldOut } from '../../../project/working-data';
import { SCORE_COLUMNS, type ScoreKey } from '../../../results/score-columns';
import { noteOf } from '../../../results/wording';
import type { Data } from '../../../table/data';
import { crossValidate, foldOutcomes } from '../../../validate/cross-validate';
import { pooledRSquared } from '../../../validate/pooled';
import { testErrors, testRows } from '../../../validate/test-rows';
import { foldNotices } from '../validation/folds';
import { boardNotices, exposureNotices, measureNotices } from './board-notices';
import { eachBoard, type Figures, perBoard, scoreTable } from './scores';
import { rulingOf } from './verdict';
import { outcomeFigures } from './yes-no';

/** Figures by what they cost: nothing beyond the fit, a pass over the rows, or more. */
const STAGES = ['fit', 'rows', 'validation'] as const;
export type Stage = (typeof STAGES)[number];

type Scorer = (fit: Fit, k: number) => Figures;

const rowFigures =
  ({ backTransform }: Project, board: Board<Model>): Scorer =>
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
      measure: measureOf(fit) ?? '',
      ...outcomeFigures(board, () => ownOutcomes(fit, backTransform)),
    };
  };

function validationFigures(project: Project, board: Board<Model>): Scorer {
  const { backTransform, validation } = project;
  const folds = attempt(() => foldsOf(project, board));
  const fits = board.entries.map(({ fit }) => fit);
  const scorer = (offered: Data | undefined, otherwise: Cell): ((k: number) => Cell) => {
    if (!offered) return () => otherwise;
    const { data, problems } = testRows(fits, offered);
    return (k) => (problems[k] ? NaN : overAllRows(R_SQUARED, testErrors(fits[k], data, backTransform)));
  };
  const onHoldOut = scorer(openedHoldOut(project), validation.holdOut ? 'sealed' : '');
  const onNewData = scorer(newData(project), '');
  const onFolds = (fit: Fit): Figures => {
    const { auc, log_loss } = outcomeFigures(board, () =>
      folds instanceof InputError ? undefined : foldOutcomes(fit, folds, backTransform),
    );
    return { auc_kfold: auc, log_loss_kfold: log_loss };
  };
  return (fit, k) => ({
    ...(board.outcome && onFolds(fit)),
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

function sameRowsText({ rows, response, outcome, entries: [{ fit }] }: Board<Model>): string {
  const scale =
    outcome && `${outcome.event}${outcome.other}` !== '10'
      ? `${response} as 1 for “${outcome.event}” and 0 for “${outcome.other}”`
      : `the scale of ${response}${fit.trials ? `, with each row counted by its trials (${fit.trials.name})` : ''}`;
  return `Every model is fitted to the same ${counted(rows.length, 'row')} and scored on ${scale}.`;
}

/** Every column, filled with the figures of the given stages. */
function leaderboardTable(project: Project, board: Board<Model>, stages: readonly Stage[]): TableBlock {
  const { holdOut, newData: second } = project.validation;
  const { entries, outcome } = board;
  const anyJackknife = entries.some(({ fit }) => hasJackknife(fit));
  const anyOwnScale = entries.some(({ fit }) => estimatorOf(fit.plan).ownScale);
  const when = (condition: unknown, ...keys: ScoreKey[]): ScoreKey[] => (condition ? keys : []);
  const keys: ScoreKey[] = [
    'rank',
    'r2_comparable',
    ...when(anyJackknife, 'r2_jackknife'),
    'r2_kfold',
    ...when(outcome, 'auc_kfold', 'log_loss_kfold'),
    ...when(holdOut, 'r2_holdout'),
    ...when(second, 'r2_new_data'),
    ...when(anyJackknife, 'p2'),
    'aic_y',
    'bic_y',
    ...when(mixesMeasures(entries), 'measure'),
    ...when(outcome, 'auc', 'log_loss'),
    ...when(!outcome, 'rmse_y', 'mae_y'),
    ...when(anyOwnScale && !outcome, 'r2', 'adj_r2'),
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
      columns: keys.map((key) => SCORE_COLUMNS[key]),
      note: noteOf(
        sameRowsText(board),
        keys.includes('r2')
          ? `* On the model’s own scale${uncentred}: not comparable across transforms.`
          : '',
      ),
    },
    ({ fit }, k) => Object.assign({}, ...scorers.map((score) => score(fit, k))) as Figures,
  );
}

const NEED_RESIDUAL: readonly string[] = [
  'r2_jackknife',
  'r2_kfold',
  'p2',
  'aic_y',
  'bic_y',
  'adj_r2',
] satisfies ScoreKey[];

/** Without the columns that would be empty because every model has a coefficient for every row. */
export function shownLeaderboard(
  project: Project,
  board: Board<Model>,
  stages: readonly Stage[],
): TableBlock {
  const table = leaderboardTable(project, board, stages);
  const isSaturated = board.entries.every(
    ({ fit }) =>
      estimatorOf(fit.plan).ownScale && !estimatorOf(fit.plan).hasLink && fit.size === fit.rows.length,
  );
  return isSaturated
    ? { ...table, columns: table.columns.filter(({ key }) => !NEED_RESIDUAL.includes(key)) }
    : table;
}

/** Why figures are missing. A row that the jackknife cannot predict fails in its fold too, which is not said again. */
export function leaderboardNotices(project: Project, board: Board<Model>): Notice[] {
  const entries = board.entries.filter(
    ({ fit }) => !hasJackknife(fit) || !jackknife(fit, project.backTransform).errors.failed.length,
  );
  return [
    ...boardNotices(project, board),
    ...measureNotices(project, board.entries),
    ...exposureNotices(project, board),
    ...foldNotices(project, board, entries),
  ];
}

/** What the report leaves for a section of its own, so that its leaderboard fits across a page. */
const FURTHER: readonly string[] = [
  'p2',
  'bic_y',
  'auc',
  'log_loss',
  'rmse_y',
  'mae_y',
  'r2',
  'adj_r2',
] satisfies ScoreKey[];

function rankedTable(project: Project, board: Board<Model>, isFurther: boolean): TableBlock {
  const entries = ranked(board, project.backTransform);
  const table = shownLeaderboard(project, { ...board, entries }, STAGES);
  const { best } = rulingOf(project, board);
  const highlight =
    entries.length > 1 && best ? [entries.findIndex(({ model }) => model === best)] : undefined;
  return {
    ...table,
    ...(isFurther && { id: 'further_scores', title: `Further scores for ${board.response}` }),
    columns: table.columns.filter(
      ({ key }, j) => !j || key === 'measure' || FURTHER.includes(key) === isFurther,
    ),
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
  eachBoard(project, (board) => [rankedTable(project, board, true)]);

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
