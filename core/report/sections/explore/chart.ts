import { type Block, type ChartBlock, sentence } from '../../../blocks/block';
import type { Axis, Mark } from '../../../blocks/chart';
import { rangeOf } from '../../../blocks/marks/cloud';
import { coordinatesOf, movedMark } from '../../../blocks/marks/moved';
import { remarksOf } from '../../../blocks/remarks';
import { InputError } from '../../../notice/notice';
import { listText } from '../../../notice/phrases';
import { type ChartLayout, chartLayout } from '../../../project/explore/layout';
import { type ChartSpec, MOST_COLOURS, MOST_PANELS, ROLES } from '../../../project/explore/settings';
import { checkpoint } from '../../../runtime/host';
import { remember } from '../../../runtime/remember';
import type { Data } from '../../../table/data';
import { groupsOf, oneGroup } from '../../../table/explore/groups';
import { displayName } from '../../../table/names';
import { filterRows, type RowSet } from '../../../table/rows';
import type { Column } from '../../../table/table';
import { countBars, histogram, meanBars, shareBars } from './bars';
import { boxes } from './boxes';
import { leftOutText, withoutGaps } from './left-out';
import type { Frame, Plot } from './plot';
import { scatter, timeLine } from './scatter';

const SIDES = ['x', 'y'] as const;

function plotOf(frame: Frame, { type, x, y }: ChartLayout, { trend }: ChartSpec, confidence: number): Plot {
  if (x && y) {
    if (type === 'scatter') return scatter(frame, x, y, trend, confidence);
    if (type === 'line') return timeLine(frame, x, y);
    if (type === 'boxes')
      return y.isMeasured ? boxes(frame, y, x.column, false) : boxes(frame, x, y.column, true);
    return y.isMeasured ? meanBars(frame, x.column, y, confidence) : shareBars(frame, x.column, y.column);
  }
  const [only] = [x, y].filter((placed) => placed !== undefined);
  if (type === 'boxes') return boxes(frame, only, undefined, only === x);
  return type === 'histogram' ? histogram(frame, only) : countBars(frame, only.column);
}

function positiveRows(rows: RowSet, column: Column): RowSet {
  if (column.kind === 'categorical') return rows;
  return remember(positiveRows, [rows, column], () => filterRows(rows, (row) => column.values[row] > 0));
}

/** The rows that can be drawn, and notes that count the others. */
function drawnRows(
  data: Data,
  { x, y, colour, panel }: ChartLayout,
): { rows: RowSet; notes: (string | undefined)[] } {
  const complete = withoutGaps(
    data,
    [x?.column, y?.column, colour, panel].filter((column) => column !== undefined),
  );
  const logged = [x, y].flatMap((placed) => (placed?.isLogged ? placed.column : []));
  const rows = logged.reduce(positiveRows, complete.rows);
  const names = logged
    .filter((column) => positiveRows(complete.rows, column) !== complete.rows)
    .map((column) => displayName(column))
    .join(' or ');
  if (!rows.length)
    throw new InputError(`In every row ${names} is 0 or less, which has no log. Turn off Log.`);
  const unlogged = leftOutText(
    complete.rows.length - rows.length,
    `with ${names} of 0 or less, which has no log,`,
  );
  return { rows, notes: [complete.note, unlogged] };
}

/** One range for every panel. Bars keep standing on zero. */
function sharedAxis(axis: Axis, side: 'x' | 'y', marks: Mark[]): Axis {
  if (axis.categories) return axis;
  const { min, max } = rangeOf(marks.flatMap((mark) => coordinatesOf(mark, side)));
  const margin = 0.05 * (max - min || Math.abs(max) || 1);
  const standsOnZero = min === 0 && side === 'y' && marks.some((mark) => mark.type === 'rects' && mark.bars);
  const [low, high] = [standsOnZero ? 0 : min - margin, max + margin].map((end) =>
    axis.log ? Math.exp(end) : end,
  );
  return { min: low, max: high, ...axis };
}

/** Differs between any two specs of the same columns, so that each keeps its own edits and place in the report. */
function idOf(layout: ChartLayout, { trend }: ChartSpec): string {
  const roles = ROLES.filter((role) => layout[role]);
  const logs = SIDES.filter((side) => layout[side]?.isLogged).map((side) => `log${side}`);
  return [layout.type, ...roles, ...logs, ...(layout.type === 'scatter' ? [trend] : [])].join('-');
}

export function chartBlocks(data: Data, spec: ChartSpec, confidence: number): Block[] {
  const layout = chartLayout(data, spec);
  if (!layout) throw new InputError('Put a column on X or Y.');
  const { colour, panel } = layout;
  const { rows, notes } = drawnRows(data, layout);
  const colours = colour ? groupsOf(colour, rows, MOST_COLOURS) : oneGroup(rows.length);
  const panels = panel ? groupsOf(panel, rows, MOST_PANELS) : oneGroup(rows.length);
  checkpoint();
  const plot = plotOf({ rows, colours, panels }, layout, spec, confidence);
  const count = panels.labels.length;
  const [x, y] = SIDES.map((side) =>
    count > 1 ? sharedAxis(plot[side], side, plot.marks.flat()) : plot[side],
  );
  const logged = SIDES.filter((side) => plot[side].log);
  const unlogged = (mark: Mark): Mark => ({
    ...logged.reduce((moved, side) => movedMark(moved, side, Math.exp), mark),
    ...(mark.type === 'points' && mark.cloud && { cloudLogs: logged }),
  });
  const chart: ChartBlock = {
    type: 'chart',
    id: idOf(layout, spec),
    about: { columns: ROLES.flatMap((role) => spec[role]?.column ?? []) },
    title: panel ? `${plot.title}, for each ${displayName(panel)}` : plot.title,
    x,
    y,
    legendTitle: plot.legendTitle ?? (colour && displayName(colour, { withUnit: true })),
    panels: panel && panels.labels.map((level) => `${displayName(panel)} = ${level}`),
    marks: plot.marks.flatMap((marks, k) =>
      marks.map((mark) => ({ ...unlogged(mark), ...(panel && { panel: k }) })),
    ),
    note: remarksOf(
      count > 1 && 'The panels share their scales.',
      ...notes,
      ...new Set([...plot.notes, colours.note, panels.note]),
      logged.length > 0 && 'Figures on a log axis are computed from the logs.',
    ),
  };
  // The sentence is of all the rows, whereas each bar or box is of some.
  const parts = [colour, panel].flatMap((column) => (column ? displayName(column) : []));
  const isOfAll = parts.length > 0 && layout.type !== 'scatter';
  const pooling = isOfAll ? [` That is without regard to ${listText([...new Set(parts)])}.`] : [];
  return [sentence(...plot.opening, ...pooling), chart];
}
