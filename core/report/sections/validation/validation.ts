import { type Block, heading, noticeBlocks } from '../../../blocks/block';
import { DEFAULT_DIGITS } from '../../../blocks/format';
import { InputError, type Notice } from '../../../notice/notice';
import { capitalized, counted, rowsText } from '../../../notice/phrases';
import type { Project } from '../../../project/project';
import { leaderboard } from '../../../project/results';
import { knownNewRows, newData } from '../../../project/validation/new-data';
import { openedHoldOut } from '../../../project/working-data';
import { leftOutCurves } from '../comparison/left-out-curves';
import { eachBoard } from '../comparison/scores';
import { crossValidationBlocks } from './cross-validation';
import { holdOutStory, recordBlocks, recordNotices } from './hold-out-record';
import { jackknifeBlocks } from './jackknife';
import { type TestSet, testSetBlocks } from './test-set';

const scoredOn = (project: Project, set: TestSet, isForReading: boolean, digits: number): Block[] =>
  eachBoard(project, (board) => testSetBlocks(project, board, set, isForReading, digits));

function knownRowNotices(project: Project, name: string, newCount: number): Notice[] {
  const { repeated = [], alike = [] } = knownNewRows(project) ?? {};
  const notices: Notice[] = [];
  if (repeated.length)
    notices.push({
      code: 'known-rows',
      message: newCount
        ? `${capitalized(counted(repeated.length, 'row'))} of ${name} ${repeated.length > 1 ? 'are' : 'is'} in this project’s data already, and left out here: ${rowsText(repeated)}.`
        : `Every row of ${name} is in this project’s data already, so there is nothing new to score. Choose another file.`,
    });
  if (alike.length)
    notices.push({
      code: 'alike-rows',
      tone: 'info',
      message: `The project’s data has the same values as ${rowsText(alike)} of ${name}. With so few distinct values that is likely to be chance, so no row is left out for it.`,
    });
  return notices;
}

export function newDataBlocks(project: Project, isForReading = true, digits = DEFAULT_DIGITS): Block[] {
  const [offered, file] = [newData(project), project.validation.newData];
  if (!offered || !file) return [];
  const set = { id: 'new_data', title: 'New data', name: file.name, offered };
  const known = noticeBlocks(knownRowNotices(project, file.name, offered.rows.length));
  if (!offered.rows.length && known.length) return known;
  return [...known, ...scoredOn(project, set, isForReading, digits), ...noticeBlocks(file.notices ?? [])];
}

/** Nothing until the hold-out is opened. */
export function holdOutScores(project: Project, isForReading = true, digits = DEFAULT_DIGITS): Block[] {
  const offered = openedHoldOut(project);
  return offered
    ? scoredOn(
        project,
        { id: 'holdout', title: 'Hold-out', name: 'the hold-out', offered },
        isForReading,
        digits,
      )
    : [];
}

export function newDataTables(project: Project): Block[] {
  if (!project.validation.newData)
    throw new InputError('The table new_data needs a second file: --new-data FILE.');
  return newDataBlocks(project, false);
}

export function holdOutTables(project: Project): Block[] {
  const { holdOut } = project.validation;
  if (!holdOut) throw new InputError('The table holdout needs a hold-out, such as --hold-out 0.2.');
  const wayOn = holdOut.opened
    ? ''
    : ' To score the models on them, open the hold-out in the window’s Validate tab.';
  const story = { code: 'hold-out', tone: 'info', message: holdOutStory(project, holdOut) + wayOn } as const;
  return [...holdOutScores(project, false), ...noticeBlocks([story, ...recordNotices(project)])];
}

/** The report's section: the sterner tests first. */
export function validationBlocks(project: Project, digits: number): Block[] {
  const { boards } = leaderboard(project);
  const parts: [string, Block[]][] = [
    ['Hold-out', [...recordBlocks(project), ...holdOutScores(project, true, digits)]],
    ['New data', boards.length ? newDataBlocks(project, true, digits) : []],
    [
      'Cross-validation',
      eachBoard(project, (board) => [
        ...crossValidationBlocks(project, board, false, digits),
        ...leftOutCurves(project, board).filter(({ type }) => type === 'chart'),
      ]),
    ],
    // Several responses make a long report, and their leaderboards have the jackknife's R².
    [
      'Jackknife',
      boards.length > 1 ? [] : eachBoard(project, (board) => jackknifeBlocks(project, board, false, digits)),
    ],
  ];
  return parts.flatMap(([title, blocks]) => (blocks.length ? [heading(3, title), ...blocks] : []));
}
