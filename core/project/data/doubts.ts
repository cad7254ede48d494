import type { Notice } from '../../notice/notice';
import type { Project } from '../project';
import { withData } from './change';

/** Every warning from reading a file is an open doubt. */
export const isOpen = ({ tone }: Notice): boolean => tone !== 'info';

export const choiceIn = ({ doubt, message }: Notice): string => doubt?.chosen ?? message;

/** An open doubt is settled by one click either way. */
export function withKeeping(notice: Notice): Notice {
  if (!isOpen(notice)) return notice;
  const keep = { label: 'Keep as read', command: 'settleDoubt', args: { chosen: choiceIn(notice) } };
  return { ...notice, fixes: [...(notice.fixes ?? []), keep] };
}

/** The user agrees with a choice made in reading the data, or a second file. */
export function settleDoubt(project: Project, { chosen }: { chosen: string }): Project {
  const { data, prediction, validation } = project;
  const isMeant = (notice: Notice): boolean => choiceIn(notice) === chosen;
  const own = data.notices.find(isMeant);
  if (own) {
    const kept = own.doubt?.spelling;
    const spelling = {
      decimal: data.spelling.decimal ?? kept?.decimal,
      dateOrder: data.spelling.dateOrder ?? kept?.dateOrder,
    };
    return withData(project, { settled: [...data.settled, chosen], spelling });
  }
  const others = (notices: Notice[] = []): Notice[] => notices.filter((notice) => !isMeant(notice));
  const { newData } = validation;
  return {
    ...project,
    prediction: { ...prediction, notices: others(prediction.notices) },
    validation: { ...validation, newData: newData && { ...newData, notices: others(newData.notices) } },
  };
}
