import type { Mark } from '../../../blocks/chart';
import { formatCell, percentText } from '../../../blocks/format';
import { keepBars } from '../../../blocks/marks/bars';
import { splitByCode } from '../../../blocks/marks/boxes';
import { rangeOf } from '../../../blocks/marks/cloud';
import { aboutBands } from '../../../blocks/remarks';
import { counted } from '../../../notice/phrases';
import { tCritical } from '../../../numeric/distributions';
import { quantiles } from '../../../numeric/quantiles';
import { countsOf, indices, mean, standardDeviation } from '../../../numeric/sums';
import type { Placed } from '../../../project/explore/layout';
import { MOST_CATEGORIES, MOST_COLOURS } from '../../../project/explore/settings';
import { crossedCodes, groupsOf } from '../../../table/explore/groups';
import { displayName } from '../../../table/names';
import type { Column } from '../../../table/table';
import {
  dodge,
  type Frame,
  groupAxis,
  layered,
  type Measure,
  measureOf,
  type Plot,
  spanOfGroups,
} from './plot';

const ROWS = { label: 'Rows', min: 0 };
const MOST_BINS = 60;

/** A bar for each code, with the colours on top of one another. `areShares` makes every stack reach 100. */
function stacks(
  frame: Frame,
  codes: Int32Array,
  lefts: number[],
  rights: number[],
  areShares = false,
): Mark[][] {
  const count = lefts.length;
  let floor: number[] = [];
  let panel = -1;
  const totals = countsOf(
    crossedCodes(frame.panels.codes, { codes, labels: lefts.map(String) }),
    frame.panels.labels.length * count,
  );
  return layered(frame, ({ colour, series, pick }) => {
    if (!colour) {
      floor = lefts.map(() => 0);
      panel++;
    }
    const own = pick(codes);
    const counts = countsOf(own, count);
    const y1 = floor;
    floor = y1.map(
      (base, k) =>
        base + (areShares && counts[k] ? (100 * counts[k]) / totals[panel * count + k] : counts[k]),
    );
    const y2 = floor.map((top, k) => (counts[k] ? top : NaN));
    return [
      { type: 'rects', series, x1: lefts, x2: rights, y1, y2, bars: keepBars(pick(frame.rows), own, count) },
    ];
  });
}

/** Equal bins of a round width, about as Freedman and Diaconis ask. Each holds its left edge. */
function binsOf({ values, axis }: Measure, spread: number): { edges: number[]; codes: Int32Array } {
  const { min, max } = rangeOf(values);
  const asked = spread ? ((max - min) * Math.cbrt(values.length)) / (2 * spread) : 0;
  const count = Math.min(MOST_BINS, Math.max(asked, Math.log2(values.length) + 1));
  // On a log axis, the round widths are parts of a tenfold step.
  const unit = axis.log ? Math.LN10 : 1;
  const rough = (max - min || Math.abs(max) || 1) / count / unit;
  const power = 10 ** Math.floor(Math.log10(rough));
  const round = unit * power * ([1, 2, 5].find((step) => step * 1.5 >= rough / power) ?? 10);
  const isByOnes = !axis.log && round <= 1 && values.every(Number.isInteger);
  const width = isByOnes ? 1 : round;
  // The allowance keeps 0.3 in the bin that starts at 3 × 0.1.
  const binOf = (value: number): number => Math.floor(value / width + 1e-9);
  const first = binOf(min);
  const codes = new Int32Array(values.length);
  for (let i = 0; i < codes.length; i++) codes[i] = binOf(values[i]) - first;
  return {
    codes,
    edges: indices(binOf(max) - first + 2).map((k) => (first + k) * width - (isByOnes ? 0.5 : 0)),
  };
}

export function histogram(frame: Frame, placed: Placed): Plot {
  const measure = measureOf(placed, frame.rows);
  const { name, text } = measure;
  const [q1, median, q3] = quantiles(measure.values, [0.25, 0.5, 0.75]);
  const { edges, codes } = binsOf(measure, q3 - q1);
  return {
    title: `Histogram of ${name}`,
    x: measure.axis,
    y: ROWS,
    marks: stacks(frame, codes, edges.slice(0, -1), edges.slice(1)),
    opening: [
      `The median of ${name} is `,
      { strong: text(median) },
      `, and its middle half runs from ${text(q1)} to ${text(q3)}.`,
    ],
    notes: [frame.colours.labels.length > 1 && 'The colours are stacked.'],
  };
}

const sides = (count: number, offset = 0, room = 0.8): [number[], number[]] => [
  indices(count).map((k) => k + offset - room / 2),
  indices(count).map((k) => k + offset + room / 2),
];

export function countBars(frame: Frame, column: Column): Plot {
  const groups = groupsOf(column, frame.rows, MOST_CATEGORIES);
  const { labels, codes } = groups;
  return {
    title: `Rows by ${displayName(column)}`,
    x: groupAxis(column, groups),
    y: ROWS,
    marks: stacks(frame, codes, ...sides(labels.length)),
    opening: spanOfGroups('The count', groups, [...countsOf(codes, labels.length)], (count) =>
      counted(count, 'row'),
    ),
    notes: [groups.note],
  };
}

/** How each group of x divides among the levels of y, which take the place of the colours. */
export function shareBars(frame: Frame, x: Column, y: Column): Plot {
  const groups = groupsOf(x, frame.rows, MOST_CATEGORIES);
  const colours = groupsOf(y, frame.rows, MOST_COLOURS);
  const [count, levels] = [groups.labels.length, colours.labels.length];
  const cells = countsOf(crossedCodes(groups.codes, colours), count * levels);
  const shares = Array.from(countsOf(groups.codes, count), (total, k) => cells[(k + 1) * levels - 1] / total);
  const what = `The share of rows with ${displayName(y)} = ${colours.labels.at(-1)}`;
  return {
    title: `${displayName(y)} by ${displayName(x)}`,
    x: groupAxis(x, groups),
    y: { label: 'Percent of rows', min: 0, max: 100 },
    legendTitle: displayName(y),
    marks: stacks({ ...frame, colours }, groups.codes, ...sides(count), true),
    opening: spanOfGroups(what, groups, shares, (share) => formatCell(share, 'percent')),
    notes: [
      groups.note,
      colours.note,
      frame.colours.labels.length > 1 &&
        `The colours show ${displayName(y)}, so move the column on Colour to Panel to see it.`,
    ],
  };
}

export function meanBars(frame: Frame, x: Column, y: Placed, confidence: number): Plot {
  const groups = groupsOf(x, frame.rows, MOST_CATEGORIES);
  const count = groups.labels.length;
  const { name, axis, values, text } = measureOf(y, frame.rows);
  const marks = layered(frame, ({ colour, series, pick }) => {
    const codes = pick(groups.codes);
    const parts = splitByCode(pick(values), codes, count);
    const means = parts.map(mean);
    const reach = parts.map(
      (part) => (tCritical(confidence, part.length - 1) * standardDeviation(part)) / Math.sqrt(part.length),
    );
    const { offset, room } = dodge(frame, colour);
    const [x1, x2] = sides(count, offset, 0.92 * room);
    const at = indices(count).map((k) => k + offset);
    return [
      {
        type: 'rects',
        series,
        x1,
        x2,
        y1: at.map(() => 0),
        y2: means,
        bars: keepBars(pick(frame.rows), codes, count),
      },
      {
        type: 'segments',
        series,
        isInterval: true,
        x1: at,
        x2: at,
        y1: means.map((m, k) => m - reach[k]),
        y2: means.map((m, k) => m + reach[k]),
      },
    ];
  });
  return {
    title: `Mean of ${name} by ${displayName(x)}`,
    x: groupAxis(x, groups),
    y: { label: `Mean of ${axis.label}` },
    marks,
    opening: spanOfGroups(
      `The mean of ${name}`,
      groups,
      splitByCode(values, groups.codes, count).map(mean),
      text,
    ),
    notes: [
      aboutBands(`Whiskers are ${percentText(confidence)} intervals, each from its own bar’s rows.`),
      groups.note,
    ],
  };
}
