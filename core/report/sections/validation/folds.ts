import type { Board, Entry } from '../../../compare/leaderboard';
import { attempt, InputError, type Notice } from '../../../notice/notice';
import { capitalized, counted, countText, firstRowsText, noticeRows } from '../../../notice/phrases';
import type { Model } from '../../../project/model';
import type { Project } from '../../../project/project';
import { foldChoice, foldsOf } from '../../../project/validation/folds';
import type { Folds } from '../../../resample/folds';
import { causeText } from '../../../results/gaps';
import { namedRows } from '../../../table/row-names';
import { foldOutcomes, isApproximate } from '../../../validate/cross-validate';
import { type FoldFailure, foldFailure } from '../../../validate/fold-failure';
import { grouped, standInOffers } from '../comparison/board-notices';
import { infiniteLossNotices } from '../comparison/yes-no';

/** Such as "10 random folds, drawn 3 times with seed 1". */
export function foldsText(
  { validation }: Project,
  { count, rows, assignments, strata, forward }: Folds,
): string {
  if (forward)
    return `${counted(count, 'fold')} going forwards through the later half of ${forward.time}, each predicted from all earlier rows`;
  const { method, column } = foldChoice(validation);
  if (method === 'given') return `${counted(count, 'fold')} given by the column ${column}`;
  if (count === rows.length) return `${counted(count, 'fold')} of one row each`;
  const kind = {
    random: strata === undefined ? '' : ` stratified by ${strata}`,
    stratified: ` stratified by ${column}`,
    grouped: ` that keep each ${column} whole`,
  }[method];
  const times = assignments.length > 1 ? ` ${assignments.length} times` : '';
  return `${countText(count)} random folds${kind}, drawn${times} with seed ${validation.seed}`;
}

function whyFailed(failure: FoldFailure): string {
  if ('refusal' in failure) return `the other rows cannot be fitted. ${failure.refusal}`;
  if ('absentOutcome' in failure)
    return `every row with “${failure.absentOutcome}” is in one fold, and without it there is nothing to learn from.`;
  const { gap, rows } = failure;
  return `${gap.rows.length < rows.length ? `in ${firstRowsText(gap.rows, 3)}, for one, ` : ''}${causeText(gap.cause)}.`;
}

function foldNotice(
  { table }: Project,
  reason: FoldFailure | 'approximate',
  names: string,
  members: readonly Entry<Model>[],
): Notice {
  if (reason === 'approximate')
    return {
      code: 'approximate-folds',
      tone: 'info',
      message: `With this many rows and folds, the k-fold figures of ${names} are approximate: they reuse the full fit’s centres, filled gaps, lumped levels or residuals for smearing.`,
    };
  return {
    code: 'fold-unpredictable',
    message: `${capitalized(namedRows(table, reason.rows))} cannot be predicted by ${names} from the other folds, so there is no k-fold figure for all the rows: ${whyFailed(reason)}`,
    rows: noticeRows(reason.rows),
    ...standInOffers(members, 'gap' in reason ? [reason.gap] : []),
  };
}

/** Why a model has no k-fold figure, or only an approximate one. */
export function foldNotices(project: Project, board: Board<Model>, entries = board.entries): Notice[] {
  const folds = attempt(() => foldsOf(project, board));
  if (folds instanceof InputError) return [{ code: 'no-folds', message: folds.message }];
  const method = project.backTransform;
  return grouped(
    project,
    { ...board, entries },
    ({ fit }) =>
      foldFailure(fit, folds, method) ?? (isApproximate(fit, folds, method) ? 'approximate' : undefined),
    (reason, names, members) => foldNotice(project, reason, names, members),
  ).concat(
    infiniteLossNotices(project, board, 'a left-out row', ({ fit }) => foldOutcomes(fit, folds, method)),
  );
}
