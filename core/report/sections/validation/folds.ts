import type { Board } from '../../../compare/leaderboard';
import { fitRows } from '../../../estimators/least-squares/fitting';
import type { Fit } from '../../../model/fit';
import { whyUnpredictable } from '../../../model/unpredictable';
import { attempt, InputError, type Notice } from '../../../notice/notice';
import { capitalized, counted, countText, noticeRows, rowsText } from '../../../notice/phrases';
import type { Model } from '../../../project/model';
import type { Project } from '../../../project/project';
import { foldChoice, foldsOf } from '../../../project/validation/folds';
import { type Folds, splitOf } from '../../../resample/folds';
import { intersectRows } from '../../../table/rows';
import { crossValidate, type CrossValidation, isApproximate } from '../../../validate/cross-validate';
import { grouped } from '../comparison/board-notices';

/** Such as "10 random folds, drawn 3 times with seed 1". */
export function foldsText({ validation }: Project, { count, rows, assignments }: Folds): string {
  const { method, column } = foldChoice(validation);
  if (method === 'given') return `${counted(count, 'fold')} given by the column ${column}`;
  if (count === rows.length) return `${counted(count, 'fold')} of one row each`;
  const kind = {
    random: '',
    stratified: ` stratified by ${column}`,
    grouped: ` that keep each ${column} whole`,
  }[method];
  const times = assignments.length > 1 ? ` ${assignments.length} times` : '';
  return `${countText(count)} random folds${kind}, drawn${times} with seed ${validation.seed}`;
}

/** A real refit of the first fold that fails says why. */
function whyFailed(fit: Fit, folds: Folds, { failed, firstFailure }: CrossValidation): string {
  const { training, testing } = splitOf(folds, firstFailure?.fold ?? 0, firstFailure?.repeat);
  const refit = attempt(() => fitRows(fit.plan, training));
  if (refit instanceof InputError) return `the other rows cannot be fitted. ${refit.message}`;
  const [gap] = whyUnpredictable(refit, { table: fit.table, rows: intersectRows(testing, failed) });
  return `${gap.rows.length < failed.length ? `in ${rowsText(gap.rows, 3)}, for one, ` : ''}${gap.reason}.`;
}

/** Why a model has no k-fold figure, or only an approximate one. */
export function foldNotices(project: Project, board: Board<Model>): Notice[] {
  const folds = attempt(() => foldsOf(project, board.rows));
  if (folds instanceof InputError) return [{ code: 'no-folds', message: folds.message }];
  return grouped(project, board, ({ fit }) => {
    const result = crossValidate(fit, folds, project.backTransform);
    const { failed } = result;
    if (failed.length) {
      const why = whyFailed(fit, folds, result);
      return (names) => ({
        code: 'fold-unpredictable',
        message: `${capitalized(rowsText(failed))} cannot be predicted by ${names} from the other folds, so there is no k-fold figure for all the rows: ${why}`,
        rows: noticeRows(failed),
      });
    }
    if (!isApproximate(fit, folds, project.backTransform)) return undefined;
    return (names) => ({
      code: 'approximate-folds',
      tone: 'info',
      message: `With this many rows and folds, the k-fold figures of ${names} are approximate: they reuse the full fit’s centres or its residuals for smearing.`,
    });
  });
}
