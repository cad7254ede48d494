import type { Block } from '../../../blocks/block';
import { InputError } from '../../../notice/notice';
import { columnIn } from '../../../project/explore/layout';
import type { ExploreView, Slot } from '../../../project/explore/settings';
import type { Project } from '../../../project/project';
import { workingData } from '../../../project/working-data';
import type { Data } from '../../../table/data';
import { isBlank } from '../../../table/edit';
import { type Column, findColumn, type NumberColumn } from '../../../table/table';
import { descriptiveBlocks } from '../data/descriptives';
import { MOST_CORRELATED, MOST_PLOTTED } from '../data/limits';
import { byGroupBlocks } from './by-group';
import { chartBlocks } from './chart';
import { correlationBlocks } from './correlations';
import { crossTableBlocks } from './cross-table';
import { scatterMatrix } from './scatter-matrix';

const AT_FIRST = { statistics: 4, correlations: 10, scatterPlots: 4 };

const columnsIn = (data: Data, slots: readonly (Slot | undefined)[]): Column[] => [
  ...new Set(slots.flatMap((slot) => (slot ? columnIn(data, slot) : []))),
];

/** The numeric columns that a view describes: those chosen, or else the first few. */
export function listedColumns(
  data: Data,
  view: Extract<ExploreView, { view: keyof typeof AT_FIRST }>,
): NumberColumn[] {
  const groups = view.view === 'statistics' ? columnsIn(data, [view.by, view.within]) : [];
  const suits = (column: Column): column is NumberColumn =>
    column.kind === 'numeric' || (column.kind === 'date' && view.view !== 'statistics');
  // Each column has a table of its own by group, which outlives the others.
  const left =
    view.view === 'statistics' && view.columns?.filter(({ column }) => findColumn(data.table, column));
  if (view.columns) return columnsIn(data, left && left.length ? left : view.columns).filter(suits);
  return data.table.columns
    .filter(suits)
    .filter((column) => !isBlank(column) && !groups.includes(column))
    .slice(0, AT_FIRST[view.view]);
}

function twoOrMore(columns: NumberColumn[], most: number): NumberColumn[] {
  if (columns.length < 2 || columns.length > most)
    throw new InputError(`Choose from 2 to ${most} numeric columns.`);
  return columns;
}

/** One view of the rows in use. It reads none of the Data tab's own settings, so a report can keep several. */
export function exploreBlocks(project: Project, view: ExploreView): Block[] {
  const data = workingData(project);
  switch (view.view) {
    case 'chart':
      return chartBlocks(data, view, project.confidence);
    case 'statistics': {
      const by = columnsIn(data, [view.by, view.within]);
      return by.length ? byGroupBlocks(data, listedColumns(data, view), by) : descriptiveBlocks(data);
    }
    case 'crossTable': {
      const pair = columnsIn(data, [view.down, view.across]);
      if (pair.length < 2) throw new InputError('Choose two different columns to cross.');
      return crossTableBlocks(data, pair, view.cells, project.confidence);
    }
    case 'correlations': {
      const columns = twoOrMore(listedColumns(data, view), MOST_CORRELATED);
      return correlationBlocks(columns, data.rows, view.method, project.confidence);
    }
    case 'scatterPlots':
      return scatterMatrix(twoOrMore(listedColumns(data, view), MOST_PLOTTED), data.rows);
  }
}
