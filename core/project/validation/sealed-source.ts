import type { Notice } from '../../notice/notice';
import type { Project } from '../project';
import { sealedColumns } from './held-out-rows';

/** The notices that format 1 saved about one column, without recording which. */
const ABOUT_SOME_COLUMN = new Set([
  'accounting-zero',
  'ambiguous-date',
  'ambiguous-decimal',
  'long-numbers',
  'missing-code',
  'mixed-currencies',
  'na-level',
  'percent',
  'serial-dates',
  'similar-levels',
  'words-among-numbers',
]);

/** What the import had to say, less anything about a sealed column: such notices quote and count its cells. */
export function importNotices(project: Project): Notice[] {
  const sealed = sealedColumns(project);
  const mayTell = ({ code, doubt }: Notice): boolean =>
    doubt?.column === undefined ? ABOUT_SOME_COLUMN.has(code) : sealed.includes(doubt.column);
  return project.data.notices.filter((notice) => !sealed.length || !mayTell(notice));
}
