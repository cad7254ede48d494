import type { Phrase } from '../../../blocks/block';
import type { Axis, Mark } from '../../../blocks/chart';
import { pointsMark } from '../../../blocks/marks/points';
import type { Remark } from '../../../blocks/remarks';
import { countsOf } from '../../../numeric/sums';
import type { Placed } from '../../../project/explore/layout';
import { numberText } from '../../../results/wording';
import { dateText } from '../../../table/cell-text';
import { crossedCodes, type Groups, groupsOf, groupText, valuesOn } from '../../../table/explore/groups';
import { amountText, displayName } from '../../../table/names';
import type { RowSet } from '../../../table/rows';
import type { Column } from '../../../table/table';

/** The rows that a chart draws, and how they are split. */
export interface Frame {
  rows: RowSet;
  colours: Groups;
  panels: Groups;
}

/** What one type of chart makes of a Frame. Marks on a logged axis are still logs. */
export interface Plot {
  title: string;
  x: Axis;
  y: Axis;
  /** For each panel. Every colour has a mark in each, so that it is the same colour in all. */
  marks: Mark[][];
  opening: Phrase[];
  notes: (Remark | false | undefined)[];
  legendTitle?: string;
}

export const axisOf = (column: Column): Axis => ({
  label: displayName(column, { withUnit: true }),
  dates: column.kind === 'date',
});

export const groupAxis = (column: Column | undefined, { labels }: Groups): Axis => ({
  label: column ? displayName(column, { withUnit: true }) : '',
  categories: labels,
});

/** A column as numbers on an axis. */
export interface Measure {
  name: string;
  axis: Axis;
  /** Logs, on a logged axis. */
  values: Float64Array;
  /** One of `values` in the column's own units. */
  text(value: number): string;
}

/** A factor of two levels is 0 and 1. */
export function measureOf({ column, isLogged }: Placed, rows: RowSet): Measure {
  const name = displayName(column);
  if (column.kind === 'categorical') {
    const { labels, codes } = groupsOf(column, rows, 2);
    const axis = { label: `${name}: share that is ${labels.at(-1)}` };
    const values = labels.length > 1 ? Float64Array.from(codes) : new Float64Array(rows.length).fill(1);
    return { name: `${name} = ${labels.at(-1)}`, axis, values, text: numberText };
  }
  const values = valuesOn(column, rows);
  if (isLogged) for (let i = 0; i < values.length; i++) values[i] = Math.log(values[i]);
  const text = (value: number): string =>
    column.kind === 'date'
      ? dateText(Math.floor(value))
      : amountText(numberText(isLogged ? Math.exp(value) : value), column.unit);
  return { name, axis: { ...axisOf(column), log: isLogged }, values, text };
}

/** The rows of one colour in one panel. */
export interface Layer {
  colour: number;
  series?: string;
  /** Takes this layer's part of something that has an entry for each of the frame's rows. */
  pick<Values extends Float64Array | Int32Array | Uint32Array>(values: Values): Values;
}

/** For each panel, the marks of all its colours. */
export function layered({ colours, panels }: Frame, draw: (layer: Layer) => Mark[]): Mark[][] {
  const codes = crossedCodes(panels.codes, colours);
  const places = Array.from(
    countsOf(codes, panels.labels.length * colours.labels.length),
    (count) => new Uint32Array(count),
  );
  const filled = new Uint32Array(places.length);
  for (let i = 0; i < codes.length; i++) places[codes[i]][filled[codes[i]]++] = i;
  return panels.labels.map((_, panel) =>
    colours.labels.flatMap((label, colour) => {
      const own = places[panel * colours.labels.length + colour];
      const pick: Layer['pick'] = (values) => {
        if (own.length === values.length) return values;
        const picked = values.slice(0, own.length) as typeof values;
        for (let i = 0; i < own.length; i++) picked[i] = values[own[i]];
        return picked;
      };
      return draw({ colour, series: label || undefined, pick });
    }),
  );
}

const FEWEST_DRAWN = 60;

/** A layer's points. It gets its share of the `most` that are drawn in all, so that thinning keeps the colours in proportion. */
export function layerPoints(
  { rows }: Frame,
  { pick, series }: Layer,
  x: Float64Array,
  y: Float64Array,
  most: number,
): Mark {
  const share = Math.max(FEWEST_DRAWN, Math.ceil((most * x.length) / rows.length));
  return pointsMark(x, y, { rows: pick(rows), series, most: share });
}

/** Where a colour stands beside the others at one category, and how much room it has. */
export function dodge({ colours }: Frame, colour: number): { offset: number; room: number } {
  const room = 0.8 / colours.labels.length;
  return { offset: (colour + 0.5) * room - 0.4, room };
}

/** "from 2 for a to 9 for b", of the groups that have a figure. */
export function spanOfGroups(
  what: string,
  groups: Groups,
  figures: number[],
  text: Measure['text'],
): Phrase[] {
  const { labels, isPooled } = groups;
  const [low, high] = [Math.min(...figures), Math.max(...figures)];
  if (low === high)
    return [`${what} is `, { strong: text(low) }, labels.length > 1 ? ' in every group shown.' : '.'];
  const [least, most] = [low, high].map((figure) => ({
    strong: groupText(groups, labels[figures.indexOf(figure)]),
  }));
  return [
    `${what} runs from ${text(low)} for `,
    least,
    ` to ${text(high)} for `,
    most,
    isPooled ? ', among the groups shown.' : '.',
  ];
}
