import type { Spelling } from '../../import/settings';
import type { Notice } from '../../notice/notice';
import type { Project } from '../project';
import { withData } from './change';
import type { DataSettings } from './settings';

/** Every warning from reading a file is an open doubt. */
export const isOpen = ({ tone }: Notice): boolean => tone !== 'info';

export const choiceIn = ({ doubt, message }: Notice): string => doubt?.chosen ?? message;

/** An open doubt is settled by one click either way. */
export function withKeeping(notice: Notice): Notice {
  if (!isOpen(notice)) return notice;
  const keep = { label: 'Keep as read', command: 'settleDoubt', args: { chosen: choiceIn(notice) } };
  return { ...notice, fixes: [...(notice.fixes ?? []), keep] };
}

/** What the file settled, and where it settled nothing, the readings that the user has kept. */
export const keptSpelling = ({
  spelling,
  notices,
  settled,
}: Pick<DataSettings, 'spelling' | 'notices' | 'settled'>): Spelling =>
  notices
    .filter((notice) => settled.includes(choiceIn(notice)))
    .reduce(
      ({ decimal, dateOrder }, { doubt }) => ({
        decimal: decimal ?? doubt?.spelling?.decimal,
        dateOrder: dateOrder ?? doubt?.spelling?.dateOrder,
      }),
      spelling,
    );

/** The user agrees with a choice made in reading the data, or a second file. */
export function settleDoubt(project: Project, { chosen }: { chosen: string }): Project {
  const { data, prediction, validation } = project;
  const isMeant = (notice: Notice): boolean => choiceIn(notice) === chosen;
  if (data.notices.some(isMeant)) {
    const settled = [...data.settled, chosen];
    return withData(project, { settled, spelling: keptSpelling({ ...data, settled }) });
  }
  const others = (notices: Notice[] = []): Notice[] => notices.filter((notice) => !isMeant(notice));
  const { newData } = validation;
  return {
    ...project,
    prediction: { ...prediction, notices: others(prediction.notices) },
    validation: { ...validation, newData: newData && { ...newData, notices: others(newData.notices) } },
  };
}
