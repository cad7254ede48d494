import type { Notice } from '../../notice/notice';
import { boundTexts, filterLabel } from '../../project/data/filter-label';
import { unsettledNotices } from '../../project/data/import-notices';
import { missingCodeTexts } from '../../project/data/missing-codes';
import type { Filter } from '../../project/data/settings';
import { shownRows } from '../../project/data/shown-rows';
import { typedSpelling } from '../../project/data/typed-spelling';
import type { Project } from '../../project/project';
import { visibleTable } from '../../project/validation/visible-table';
import { isBlank } from '../../table/edit';
import { namingColumn } from '../../table/row-names';
import { rowsWithIds } from '../../table/rows';
import type { Column } from '../../table/table';
import { timeNotices, timeOutline, type TimeOutline } from './time';

export interface ColumnOutline extends Pick<Column, 'name' | 'kind' | 'formula' | 'label' | 'unit'> {
  namesRows: boolean;
  isBlank: boolean;
  missingCodes: string[];
  /** About how many characters its cells need. */
  characters: number;
}

export interface FilterOutline extends Omit<Filter, 'bounds'> {
  bounds?: { comparison: NonNullable<Filter['bounds']>[number]['comparison']; value: string }[];
  label: string;
}

export interface SheetOutline extends Pick<Project['data'], 'sort' | 'source'> {
  columns: ColumnOutline[];
  rowCount: number;
  shownCount: number;
  /** The rows stay where they were before an entry, until `releaseRows`. */
  isHeld: boolean;
  excludedCount: number;
  filters: FilterOutline[];
  notices: Notice[];
  timeline?: TimeOutline;
}

function filterOutline(project: Project, filter: Filter): FilterOutline {
  const { table } = project;
  const spelling = typedSpelling(project);
  return {
    ...filter,
    bounds: boundTexts(table, filter, spelling),
    label: filterLabel(table, filter, 3, spelling),
  };
}

function charactersOf(column: Column): number {
  if (column.kind === 'categorical')
    return column.levels.slice(0, 200).reduce((most, level) => Math.max(most, level.length), 0);
  return column.kind === 'date' && column.values.subarray(0, 200).some((days) => Math.abs(days % 1) > 0)
    ? 19
    : 10;
}

export function sheetOutline(project: Project): SheetOutline {
  const { table, data } = project;
  const naming = namingColumn(table)?.name;
  return {
    columns: visibleTable(project).columns.map((column) => ({
      name: column.name,
      kind: column.kind,
      formula: column.formula,
      label: column.label,
      unit: column.unit,
      namesRows: column.name === naming,
      isBlank: isBlank(column),
      missingCodes: missingCodeTexts(project, column),
      characters: charactersOf(column),
    })),
    rowCount: table.rowCount,
    shownCount: shownRows(project).length,
    isHeld: data.heldRows !== undefined,
    excludedCount: rowsWithIds(table.rowIds, project.excluded).length,
    filters: data.filters.map((filter) => filterOutline(project, filter)),
    sort: data.sort,
    source: data.source,
    timeline: timeOutline(project),
    notices: [
      ...data.editNotices,
      ...(data.areNoticesDismissed ? [] : [...timeNotices(project), ...unsettledNotices(project)]),
    ],
  };
}
