import { basename, extname } from 'node:path';
import type { Imported } from '../../../core/import/assemble';
import { importSource, type Outline, outlineOf } from '../../../core/import/import';
import { beginningOf } from '../../../core/import/preview';
import { markOf } from '../../../core/import/spelling/typed';
import { InputError } from '../../../core/notice/notice';
import { counted, countText } from '../../../core/notice/phrases';
import { hiddenCells } from '../../../core/project/data/hidden-cells';
import type { Range } from '../../../core/project/data/range';
import { orderedRows, rowsBetween } from '../../../core/project/data/shown-rows';
import { typedSpelling } from '../../../core/project/data/typed-spelling';
import { cellText } from '../../../core/table/cell-text';
import type { Column } from '../../../core/table/table';
import { type FileToRead, withDataFile } from '../read-data';
import type { Workspace } from '../workspace';

const MOST_COPIED_CELLS = 5_000_000;
const PREVIEW = { rows: 8, columns: 60 };

export interface ImportPreview extends Omit<Imported, 'table'> {
  columns: (Pick<Column, 'name' | 'kind'> & { cells: string[] })[];
  columnCount: number;
  /** Null when only the file's beginning was read. */
  rowCount: number | null;
}

export const dataJobs = {
  dataSource: ({ project }: Workspace): string | undefined => project.data.source?.path,

  outlineOfFile: (_: Workspace, { path }: FileToRead): Promise<Outline> =>
    withDataFile(path, (source, identity) => outlineOf({ ...source, identity }, basename(path))),

  async previewImport(workspace: Workspace, { path, settings }: FileToRead): Promise<ImportPreview> {
    let isWhole = true;
    const { table, ...rest } = await withDataFile(path, (source, identity) => {
      const beginning = beginningOf(source, basename(path));
      isWhole = beginning === source;
      return importSource({ ...beginning, identity }, basename(path), settings);
    });
    // Other settings can put a sealed response under any name, so no cell is shown or quoted while one is sealed.
    const isSealed = workspace.state.project !== null && hiddenCells(workspace.project).columns.size > 0;
    if (isSealed) rest.notices = [];
    const shown = isSealed ? 0 : Math.min(PREVIEW.rows, table.rowCount);
    const columns = table.columns.slice(0, PREVIEW.columns).map((column) => ({
      name: column.name,
      kind: column.kind,
      cells: Array.from({ length: shown }, (_, row) => cellText(column, row)),
    }));
    return { ...rest, columns, columnCount: table.columns.length, rowCount: isWhole ? table.rowCount : null };
  },

  async copyCells(
    { project }: Pick<Workspace, 'project'>,
    { range, withNames }: { range: Range; withNames: boolean },
  ): Promise<string> {
    const { headerLine, linesOf } = await import('../../export/data');
    const rows = rowsBetween(project, range.top, range.bottom);
    const columns = project.table.columns.slice(range.left, range.right + 1);
    if (rows.length * columns.length > MOST_COPIED_CELLS)
      throw new InputError(
        `At most ${countText(MOST_COPIED_CELLS)} cells can be copied. Export the data instead.`,
      );
    const dialect = { delimiter: '\t', mark: markOf(typedSpelling(project)) };
    return [withNames ? headerLine(columns, dialect) : '', ...linesOf(project, rows, columns, dialect)].join(
      '',
    );
  },

  /** The rows that the grid shows, in its order. Returns what to tell the user. */
  async exportData({ project }: Pick<Workspace, 'project'>, { path }: { path: string }): Promise<string> {
    const { dataWorkbook, headerLine, linesOf } = await import('../../export/data');
    const { writeWhole } = await import('../../export/write-whole');
    const { columns, rowCount } = project.table;
    const rows = orderedRows(project);
    const extension = extname(path).toLowerCase();
    if (extension === '.xlsx') await writeWhole(path, await dataWorkbook(project, rows));
    else {
      const mark = project.report.decimalMark;
      const dialect = { mark, delimiter: extension === '.tsv' ? '\t' : mark === ',' ? ';' : ',' };
      const pieces = [Buffer.from(`\uFEFF${headerLine(columns, dialect)}`)];
      for (const lines of linesOf(project, rows, columns, dialect)) pieces.push(Buffer.from(lines));
      await writeWhole(path, Buffer.concat(pieces));
    }
    const filtered =
      rows.length < rowCount
        ? `, leaving out the ${countText(rowCount - rows.length)} that the filters hide`
        : '';
    const sealed = hiddenCells(project).columns.size ? ' Sealed responses were left empty.' : '';
    return `Exported ${counted(rows.length, 'row')} to ${basename(path)}${filtered}.${sealed}`;
  },
};
