import { type Block, noticeBlocks } from '../../../blocks/block';
import { capitalized, noticeRows } from '../../../notice/phrases';
import type { Project } from '../../../project/project';
import { visibleTable } from '../../../project/validation/visible-table';
import { namedRows } from '../../../table/row-names';
import { rowsWithIds } from '../../../table/rows';

/** States which rows the user has excluded, and offers them back. */
export function exclusionBlocks(project: Project): Block[] {
  const rows = rowsWithIds(project.table.rowIds, project.excluded);
  if (!rows.length) return [];
  return noticeBlocks([
    {
      code: 'excluded',
      tone: 'info',
      message: `${capitalized(namedRows(visibleTable(project), rows))} ${rows.length === 1 ? 'is' : 'are'} excluded from every model.`,
      rows: noticeRows(rows),
      fixes: [
        { label: rows.length === 1 ? 'Restore it' : 'Restore them', command: 'includeAllRows', args: {} },
      ],
    },
  ]);
}
