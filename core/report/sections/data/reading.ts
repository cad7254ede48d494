import type { Block } from '../../../blocks/block';
import { textColumn } from '../../../blocks/columns';
import type { Notice } from '../../../notice/notice';
import { isOpen } from '../../../project/data/doubts';
import { fileNotices, isSettled, noticesBearingOn } from '../../../project/data/import-notices';
import type { Project } from '../../../project/project';
import type { Table } from '../../../table/table';

/** Rows of the file that never reached the table. */
export const leftOutInReading = (project: Project): { from: string; count: number; why: string }[] =>
  fileNotices(project).flatMap(({ doubt }) =>
    doubt?.rowsLeftOut ? { from: 'The table', count: doubt.rowsLeftOut, why: doubt.chosen } : [],
  );

/** A warning that is about no one column is about the file's rows, whether or not it has been settled. */
export const hasDoubtedRows = ({ data }: Project): boolean =>
  data.notices.some((notice) => notice.doubt?.rowsLeftOut || (isOpen(notice) && !notice.doubt?.column));

function standing(project: Project, notice: Notice): string {
  if (isOpen(notice)) return 'Still in doubt';
  return isSettled(project, notice) ? 'Confirmed' : 'Shown by the file';
}

/** The choices made in reading the file that bear on the columns in use, open ones first. */
export function readingBlocks(project: Project, used: Table): Block[] {
  const notices = noticesBearingOn(project, used)
    .filter((notice) => notice.doubt || isOpen(notice) || isSettled(project, notice))
    .toSorted((a, b) => Number(isOpen(b)) - Number(isOpen(a)));
  if (!notices.length) return [];
  return [
    {
      type: 'table',
      id: 'reading',
      title: 'How the file was read',
      columns: [textColumn('standing', 'Status'), textColumn('choice', 'Choice')],
      rows: notices.map((notice) => ({ standing: standing(project, notice), choice: notice.message })),
    },
  ];
}
