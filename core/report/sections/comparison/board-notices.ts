import { formatCell } from '../../../blocks/format';
import { exposureAlone } from '../../../compare/exposure';
import { byReason } from '../../../compare/grouping';
import type { Board, Entry, Leaderboard } from '../../../compare/leaderboard';
import { byMeasure, measureOf } from '../../../compare/measures';
import {
  type Departure,
  departureOf,
  type Failure,
  failureOf,
  rowsLostTo,
} from '../../../compare/shortfalls';
import type { Gap } from '../../../design/usable-rows';
import type { Fit } from '../../../model/fit';
import { MOST_REAL_REFITS } from '../../../model/own-predictions';
import { comparable } from '../../../model/scores';
import type { Notice } from '../../../notice/notice';
import { capitalized, counted, listText, noticeRows } from '../../../notice/phrases';
import type { Model } from '../../../project/model';
import { quotedName } from '../../../project/model-name';
import type { Project } from '../../../project/project';
import { workingData } from '../../../project/working-data';
import { gapsText } from '../../../results/gaps';
import { standInFixes } from '../../../results/stand-ins';
import { namedRows } from '../../../table/row-names';

export const namesOf = (project: Project, entries: readonly { model: Model }[]): string =>
  listText(
    entries.map(({ model }) => quotedName(project, model)),
    3,
  );

/** One notice per distinct reason, naming the models that it applies to. */
export const grouped = <Reason>(
  project: Project,
  { entries }: Board<Model>,
  reasonOf: (entry: Entry<Model>, k: number) => Reason | undefined,
  word: (reason: Reason, names: string, members: readonly Entry<Model>[]) => Notice,
): Notice[] =>
  byReason(entries, reasonOf).map(({ reason, members }) => word(reason, namesOf(project, members), members));

/** For a notice of gaps or unseen levels. It offers nothing where it is about several models. */
export function standInOffers(
  [only, second]: readonly Entry<Model>[],
  gaps: readonly Gap[],
): Pick<Notice, 'fixes'> {
  const fixes = second ? [] : standInFixes(only.fit, only.model.id, gaps);
  return fixes.length ? { fixes } : {};
}

/** What sharing rows costs, and which models are the cause. */
export const lostRowNotices = (project: Project, board: Board<Model>): Notice[] =>
  grouped(
    project,
    board,
    (entry) => rowsLostTo(board, entry),
    ({ rows, gaps }, names, members) => ({
      code: 'shared-rows',
      message: `costs ${counted(rows.length, 'row')} because of ${names}: ${gapsText(gaps, workingData(project).table)}.`,
      rows: noticeRows(rows),
      ...standInOffers(members, gaps),
    }),
  ).map((notice, k) => {
    const first = `The models of ${board.response} are compared on the ${counted(board.rows.length, 'row')} that all can use. That`;
    return { ...notice, message: `${k ? 'Sharing rows' : first} ${notice.message}` };
  });

function irreplaceableText({ rows, cells }: Extract<Failure, { cause: 'leverage-one' }>): string {
  const isOne = rows.length === 1;
  if (!cells) return `${isOne ? 'has' : 'have'} leverage 1, fixing a coefficient alone`;
  return isOne
    ? `is the only row with ${cells.first}`
    : `are each the only row of their ${listText(cells.factors)}`;
}

function failureText({ table }: Project, failure: Failure, names: string, response: string): string {
  switch (failure.cause) {
    case 'too-few-rows':
      return `There are too few rows to ${failure.isLeftOut ? 'jackknife' : 'score'} ${names}.`;
    case 'no-inverse':
      return `The ${failure.isLeftOut ? 'left-out prediction' : 'fitted value'} of ${namedRows(table, failure.rows)} cannot be brought back to the scale of ${response}, so ${names} cannot be scored on it.`;
    case 'no-jackknife':
      return `There is no jackknife for ${names}, which gives no left-out prediction of ${namedRows(table, failure.rows)}.`;
    case 'too-many-refits':
      return `There is no jackknife for ${names}: it takes a refit without each row, which is done for up to ${MOST_REAL_REFITS} rows, or fewer where a penalty makes each refit slow.`;
    case 'leverage-one':
      return `${capitalized(namedRows(table, failure.rows))} ${irreplaceableText(failure)}, so ${names} cannot predict ${failure.rows.length === 1 ? 'it when it is' : 'them when they are'} left out.`;
  }
}

function departureNotice(departure: Departure, names: string): Notice {
  const info = (code: string, message: string): Notice => ({ code, tone: 'info', message });
  if (departure === 'no-smearing')
    return info(
      departure,
      `Smearing does not apply with weights, so the forecast method is used for ${names}.`,
    );
  if (departure === 'normal-only')
    return info(
      departure,
      `Models with groups come back from a transform only by normal errors, so that method is used for ${names}.`,
    );
  if (departure === 'smearing-only')
    return info(
      departure,
      `Robust and penalized fits come back from a transform by smearing, so that method is used for ${names}.`,
    );
  if (departure === 'median')
    return info(
      departure,
      `Predictions of ${names} use the plain inverse, so they are medians rather than means.`,
    );
  return info(
    'approximate-jackknife',
    `With this many rows the jackknife of ${names} is approximate: it reuses the full fit’s ${departure === 'reuses-residuals' ? 'residuals for smearing' : 'centres, scales, filled gaps or lumped levels'}.`,
  );
}

/** Rows lost to sharing, figures that do not exist and why, and departures from the chosen back-transformation. */
export const boardNotices = (project: Project, board: Board<Model>, withJackknife = true): Notice[] => [
  ...lostRowNotices(project, board),
  ...grouped(
    project,
    board,
    ({ fit }) => failureOf(fit, project.backTransform, withJackknife),
    (failure, names) => ({
      code: failure.cause,
      ...(failure.cause === 'too-many-refits' && { tone: 'info' }),
      message: failureText(project, failure, names, board.response),
      rows: 'rows' in failure ? noticeRows(failure.rows) : undefined,
    }),
  ),
  ...grouped(
    project,
    board,
    ({ fit }) => departureOf(fit, project.backTransform, withJackknife),
    departureNotice,
  ),
];

export function measureNotices(project: Project, entries: readonly Entry<Model>[]): Notice[] {
  const sets = byMeasure(entries).map(
    (members) => `${namesOf(project, members)} (${measureOf(members[0].fit)})`,
  );
  const message = `AIC and BIC do not compare across different sorts of likelihood: ${sets.join('; ')}.`;
  return sets.length > 1 ? [{ code: 'mixed-measures', tone: 'info', message }] : [];
}

/** An exposure explains much of a count by itself, which flatters every R². */
export function exposureNotices({ backTransform }: Project, board: Board<Model>): Notice[] {
  const bare = exposureAlone(board);
  if (!bare) return [];
  const r2 = formatCell(comparable(bare, backTransform).r2, 'proportion');
  const message = `${exposureText(bare)} has a comparable R² of ${r2} for ${bare.encoding.scale.label}. Only what lies above that is owed to the terms.`;
  return [{ code: 'exposure-alone', tone: 'info', message }];
}

export const exposureText = ({ link }: Fit): string =>
  `With no terms, the ${link.ratio?.of === 'mean' ? 'exposure' : 'offset'} alone`;

export const unfittedNotices = (project: Project, unfitted: Leaderboard<Model>['unfitted']): Notice[] =>
  unfitted.map((entry) => ({
    code: 'unfitted',
    message: `${namesOf(project, [entry])} cannot be fitted. ${entry.error.message}`,
  }));
