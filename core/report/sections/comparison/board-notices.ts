import type { Board, Entry, Leaderboard } from '../../../compare/leaderboard';
import { cellCodes, cellLabel, rowsPerCell } from '../../../design/cells';
import { gapsText, usableRows } from '../../../design/usable-rows';
import { leverages } from '../../../estimators/least-squares/per-row';
import { residualDf } from '../../../estimators/least-squares/statistics';
import { methodFor, predictsMedian } from '../../../model/back-transform';
import type { Fit } from '../../../model/fit';
import { isJackknifeApproximate } from '../../../model/own-predictions';
import { comparable, jackknife } from '../../../model/scores';
import { factorGroups } from '../../../model/unpredictable';
import type { Notice } from '../../../notice/notice';
import { capitalized, counted, listText, noticeRows, rowsText } from '../../../notice/phrases';
import type { Model } from '../../../project/model';
import { quotedName } from '../../../project/model-name';
import type { Project } from '../../../project/project';
import { filterRows, type RowSet, subtractRows } from '../../../table/rows';

export const namesOf = (project: Project, entries: readonly { model: Model }[]): string =>
  listText(
    entries.map(({ model }) => quotedName(project, model)),
    3,
  );

/** One notice per distinct explanation, naming the models that it applies to. */
export function grouped(
  project: Project,
  { entries }: Board<Model>,
  explain: (entry: Entry<Model>) => ((names: string) => Notice) | undefined,
): Notice[] {
  const groups = new Map<string, { members: Entry<Model>[]; word: (names: string) => Notice }>();
  for (const entry of entries) {
    const word = explain(entry);
    const key = word?.('').message;
    if (word && key) groups.set(key, { members: [...(groups.get(key)?.members ?? []), entry], word });
  }
  return [...groups.values()].map(({ members, word }) => word(namesOf(project, members)));
}

/** What sharing rows costs, and which models are the cause. */
export function lostRowNotices(project: Project, board: Board<Model>): Notice[] {
  const widest = board.entries.reduce((a, b) => (b.ownRows.length > a.ownRows.length ? b : a)).ownRows;
  const others = board.entries.filter(({ ownRows }) => ownRows.length > board.rows.length);
  return grouped(project, board, ({ fit, ownRows }) => {
    const offered = subtractRows(widest, ownRows).length
      ? widest
      : others.find((other) => subtractRows(other.ownRows, ownRows).length)?.ownRows;
    if (!offered) return undefined;
    const lost = subtractRows(offered, ownRows);
    const why = gapsText(usableRows(fit.plan, lost).gaps);
    return (names) => ({
      code: 'shared-rows',
      message: `The models of ${board.response} are compared on the ${counted(board.rows.length, 'row')} that all can use. That costs ${counted(lost.length, 'row')} because of ${names}: ${why}.`,
      rows: noticeRows(lost),
    });
  });
}

function whyIrreplaceable(fit: Fit, rows: RowSet): string {
  const [subject, isOne] = [capitalized(rowsText(rows)), rows.length === 1];
  for (const factors of factorGroups(fit)) {
    const [counts, cells] = [rowsPerCell(factors, fit), cellCodes(factors, { table: fit.table, rows })];
    if (!cells.every((cell) => counts[cell] === 1)) continue;
    if (isOne) return `${subject} is the only row with ${cellLabel(factors, cells[0])}`;
    return `${subject} are each the only row of their ${listText(factors.map(({ label }) => label))}`;
  }
  return `${subject} ${isOne ? 'has' : 'have'} leverage 1, fixing a coefficient alone`;
}

function failureNotice(
  { fit }: Entry<Model>,
  { backTransform }: Project,
  withJackknife: boolean,
): ((names: string) => Notice) | undefined {
  const notice = (code: string, message: string, rows?: RowSet): Notice => ({
    code,
    message,
    rows: rows && noticeRows(rows),
  });
  const own = comparable(fit, backTransform).errors.failed;
  const failed = own.length || !withJackknife ? own : jackknife(fit, backTransform).errors.failed;
  if (!failed.length) return undefined;
  const h = leverages(fit);
  const alone = filterRows(fit.rows, (_, i) => h[i] === 1);
  if (residualDf(fit) < (own.length || alone.length ? 1 : 2))
    return (names) =>
      notice('too-few-rows', `There are too few rows to ${own.length ? 'score' : 'jackknife'} ${names}.`);
  if (own.length || !alone.length)
    return (names) =>
      notice(
        'no-inverse',
        `The ${own.length ? 'fitted value' : 'left-out prediction'} of ${rowsText(failed)} cannot be brought back to the scale of ${fit.encoding.scale.label}, so ${names} cannot be scored on it.`,
        failed,
      );
  const [it, is] = alone.length === 1 ? ['it', 'it is'] : ['them', 'they are'];
  return (names) =>
    notice(
      'leverage-one',
      `${whyIrreplaceable(fit, alone)}, so ${names} cannot predict ${it} when ${is} left out.`,
      alone,
    );
}

function methodNotice(
  { fit }: Entry<Model>,
  { backTransform }: Project,
  withJackknife: boolean,
): ((names: string) => Notice) | undefined {
  const info = (code: string, message: string): Notice => ({ code, tone: 'info', message });
  if (backTransform === 'smearing' && methodFor(fit, backTransform) === 'forecast')
    return (names) =>
      info(
        'no-smearing',
        `Smearing does not apply with weights, so the forecast method is used for ${names}.`,
      );
  if (backTransform !== 'naive' && predictsMedian(fit, backTransform))
    return (names) =>
      info('median', `Predictions of ${names} use the plain inverse, so they are medians rather than means.`);
  if (withJackknife && isJackknifeApproximate(fit, backTransform))
    return (names) =>
      info(
        'approximate-jackknife',
        `With this many rows the jackknife of ${names} is approximate: it reuses the full fit’s ${methodFor(fit, backTransform) === 'smearing' ? 'residuals for smearing' : 'centres and scales'}.`,
      );
  return undefined;
}

/** Rows lost to sharing, figures that do not exist and why, and departures from the chosen back-transformation. */
export const boardNotices = (project: Project, board: Board<Model>, withJackknife = true): Notice[] => [
  ...lostRowNotices(project, board),
  ...grouped(project, board, (entry) => failureNotice(entry, project, withJackknife)),
  ...grouped(project, board, (entry) => methodNotice(entry, project, withJackknife)),
];

export const unfittedNotices = (project: Project, unfitted: Leaderboard<Model>['unfitted']): Notice[] =>
  unfitted.map((entry) => ({
    code: 'unfitted',
    message: `${namesOf(project, [entry])} cannot be fitted. ${entry.error.message}`,
  }));
