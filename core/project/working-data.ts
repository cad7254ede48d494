import { remember } from '../runtime/remember';
import type { Data } from '../table/data';
import { asLaterRows } from '../table/later-rows';
import { withDistinctLabels } from '../table/names';
import { intersectRows, type RowSet, rowsWithIds, subtractRows } from '../table/rows';
import type { Table } from '../table/table';
import { filteredRows } from './data/filtered-rows';
import type { Project } from './project';
import { withModelShifts } from './time/timeline';
import { withFolding } from './validation/folds';
import { heldOutRows } from './validation/held-out-rows';
import { visibleTable } from './validation/visible-table';

const includedRows = (project: Project): RowSet =>
  subtractRows(filteredRows(project), rowsWithIds(project.table.rowIds, project.excluded));

const modelTable = (project: Project): Table =>
  withModelShifts(withDistinctLabels(visibleTable(project)), project.models);

/** Another table with the project's computed columns. Its lags may look back into a hold-out once that is opened. */
export function withProjectColumns(project: Project, other: Table): Table {
  const table = modelTable(project);
  const isOpened = project.validation.holdOut?.opened !== undefined;
  return remember(withProjectColumns, [other, table, isOpened], () => {
    const timeline = table.timeline && isOpened ? { ...table.timeline, heldIds: undefined } : table.timeline;
    return asLaterRows(other, { ...table, timeline });
  });
}

/** What every fit, search, chart and summary may see: the rows that pass the filters and are neither excluded nor held out. */
export function workingData(project: Project): Data {
  const table = withFolding(modelTable(project), project.validation);
  return { table, rows: subtractRows(includedRows(project), heldOutRows(project)) };
}

/** The held-out rows that the filters and exclusions leave. There are none to score until the hold-out is opened. */
export function openedHoldOut(project: Project): Data | undefined {
  if (!project.validation.holdOut?.opened) return undefined;
  return { table: modelTable(project), rows: intersectRows(heldOutRows(project), includedRows(project)) };
}
