import { type Block, noticeBlocks, sentence } from '../../../blocks/block';
import { percentText } from '../../../blocks/format';
import type { Notice } from '../../../notice/notice';
import { capitalized, counted, listText } from '../../../notice/phrases';
import type { Project } from '../../../project/project';
import { heldOutRows, sealedColumns } from '../../../project/validation/held-out-rows';
import { wasThereAtOpening } from '../../../project/validation/record';
import type { HoldOut } from '../../../project/validation/settings';
import type { HoldOutRule } from '../../../resample/hold-out';
import { namesOf } from '../comparison/board-notices';

/** In UTC, so that a report reads the same wherever it is made. */
const momentText = (moment: string): string => `${moment.slice(0, 10)} at ${moment.slice(11, 16)} UTC`;

export function ruleText(rule: HoldOutRule): string {
  if (rule.method === 'column')
    return `those where ${rule.column} is ${listText(rule.levels, 5).replace(/ and (?!.* and )/, ' or ')}`;
  if (rule.method === 'last') return `the last ${percentText(rule.share)}`;
  return `a random ${percentText(rule.share)}${rule.method === 'stratified' ? `, stratified by ${rule.column}` : ''}, seed ${rule.seed}`;
}

/** Everything that makes the hold-out less than a fair test. */
function blemishes(project: Project, { hadModels, laterColumns, opened, sealedAt }: HoldOut): string[] {
  const later = opened ? project.models.filter(({ spec }) => !wasThereAtOpening(opened, spec)) : [];
  const names = namesOf(
    project,
    later.map((model) => ({ model })),
  );
  const wasLifted = project.validation.earlier.some((other) => other.sealedAt === sealedAt);
  return [
    hadModels &&
      'Models were fitted to these rows before they were sealed, so the rows may have shaped the choice.',
    laterColumns.length > 0 &&
      `${listText(laterColumns)} ${laterColumns.length > 1 ? 'became responses only after sealing, and were' : 'became a response only after sealing, and was'} on view until then.`,
    wasLifted && 'This hold-out was undone or removed for a time, which put its rows on view.',
    later.length > 0
      ? `${names} ${later.length > 1 ? 'were' : 'was'} made or changed after opening, so the hold-out is no longer an independent test of ${later.length > 1 ? 'them' : 'it'}.`
      : opened?.modelsChanged && 'Models were made or changed after opening, though none of those remains.',
    opened?.dataChanged && 'The data, the rows in use or the back-transformation changed after opening.',
  ].filter((text) => typeof text === 'string');
}

function earlierNotices({ validation: { earlier, holdOut } }: Project): Notice[] {
  const others = earlier.filter(({ sealedAt }) => sealedAt !== holdOut?.sealedAt);
  const stories = others.map(
    ({ sealedAt, opened }) =>
      `sealed on ${momentText(sealedAt)} and ${opened ? `opened on ${momentText(opened.at)}` : 'never opened'}`,
  );
  const message = `${capitalized(counted(others.length, 'earlier hold-out'))} ${others.length > 1 ? 'were' : 'was'} removed: ${stories.slice(-5).join('; ')}.`;
  const tone = others.some(({ opened }) => opened) ? 'warning' : 'info';
  return others.length ? [{ code: 'earlier-hold-out', tone, message }] : [];
}

export function recordNotices(project: Project): Notice[] {
  const { holdOut } = project.validation;
  const earlier = earlierNotices(project);
  if (!holdOut) return earlier;
  const faults = blemishes(project, holdOut).map((message): Notice => ({ code: 'hold-out-record', message }));
  const wasOpened =
    holdOut.opened &&
    !holdOut.opened.modelsChanged &&
    project.models.every(({ spec }) => holdOut.opened && wasThereAtOpening(holdOut.opened, spec));
  const merits = [
    !holdOut.hadModels && 'No model was made before sealing.',
    wasOpened && 'No model was made or changed after opening.',
  ].filter(Boolean);
  const good: Notice = { code: 'hold-out-record', tone: 'good', message: merits.join(' ') };
  return [...(merits.length ? [good] : []), ...faults, ...earlier];
}

/** Which rows were held out, and when they were sealed and opened. */
export function holdOutStory(project: Project, { rule, sealedAt, opened }: HoldOut): string {
  const count = heldOutRows(project).length;
  const hidden = sealedColumns(project);
  const ending = opened
    ? ` and opened on ${momentText(opened.at)}.`
    : `. Until they are opened, no fit, search, chart or summary sees them, and ${listText(hidden, 4)} ${hidden.length > 1 ? 'are' : 'is'} hidden there.`;
  return `${counted(count, 'row')} (${ruleText(rule)}) ${count === 1 ? 'was' : 'were'} sealed on ${momentText(sealedAt)}${ending}`;
}

export function recordBlocks(project: Project): Block[] {
  const { holdOut } = project.validation;
  return [
    ...(holdOut ? [sentence(holdOutStory(project, holdOut))] : []),
    ...noticeBlocks(recordNotices(project)),
  ];
}
