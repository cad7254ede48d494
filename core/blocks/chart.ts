import type { Fix } from '../notice/notice';

export interface Axis {
  label: string;
  /** In brackets after the label, so that a copied picture still says it. */
  remark?: string;
  /** Makes the axis categorical: value k is category k, and fractions fall between. On y they run downward. */
  categories?: readonly string[];
  /** Values are days since 1970-01-01. */
  dates?: boolean;
  /** Equal steps are equal ratios. Values stay in their own units, and those of 0 or less lie off the plot. */
  log?: boolean;
  min?: number;
  max?: number;
}

interface MarkBase {
  /** Marks of one series share a colour, a dash pattern and a legend entry. */
  series?: string;
  /** Grey, for context and reference lines. */
  muted?: boolean;
  /** In the second colour, for a line that must stand out from the points under it. */
  contrasting?: boolean;
  /** Pale, for rows that lie behind estimates of their own colour. */
  faint?: boolean;
}

/** NaN in a line or band leaves a gap. */
export type Mark = MarkBase &
  (
    | {
        type: 'points';
        x: number[];
        y: number[];
        /** Table positions, from 0. They make the points selectable, together with the grid and other charts. */
        rows?: number[];
        /** What those rows are called, where the data names them. */
        names?: string[];
        /** Names all the points of which these are a sample, for the query `rowsInBox`. */
        cloud?: string;
        /** The axes on which the cloud holds logs. */
        cloudLogs?: ('x' | 'y')[];
        /** The points only rise, so their cloud holds y twice, and heights alone tell which are in a box. */
        isRising?: boolean;
        /** Relative areas, from 0 to 1. */
        size?: number[];
      }
    | { type: 'line'; x: number[]; y: number[]; dots?: boolean }
    | { type: 'band'; x: number[]; lower: number[]; upper: number[] }
    /** Whiskers, intervals and contour pieces. */
    | { type: 'segments'; x1: number[]; y1: number[]; x2: number[]; y2: number[]; isInterval?: boolean }
    /** Bars, boxes and heat-map cells. `shade` is from 0 to 1 on a sequential scale. */
    | {
        type: 'rects';
        x1: number[];
        y1: number[];
        x2: number[];
        y2: number[];
        shade?: number[];
        /** Names the rows behind each, for the query `rowsInBars`. It makes them selectable. */
        bars?: string;
      }
    /** A reference line across the whole plot, at one x or one y. */
    | { type: 'rule'; x?: number; y?: number; label?: string }
    | { type: 'text'; x: number[]; y: number[]; text: string[]; rows?: number[] }
  );

/** Places along x that the window lets the user drag or type. They are sent with the command as `values`. */
export interface Knots extends Record<'min' | 'max' | 'most', number> {
  label: string;
  command: string;
  args: object;
  values: number[];
  areDates: boolean;
  /** Makes it one setting on a logged axis, sent as `value`. It cannot be removed, and is typed elsewhere. */
  isSetting?: boolean;
}

/** A point, or a row of a chart of categories, that sends its command when it is clicked in the window. */
export interface Toggle extends Fix, Record<'x' | 'y', number> {
  name: string;
  /** For its tooltip. */
  text: string;
  isOn: boolean;
}

export interface Look {
  /** In pixels, 96 to the inch. */
  width?: number;
  height?: number;
  /** Of the axes' text, in points. Lines and dots keep in proportion to it. */
  fontSize?: number;
  isGrey?: boolean;
  /** A picture leaves out its title. */
  isUntitled?: boolean;
}

/** Marks on two axes. Every statistic is computed beforehand, and large data is thinned. */
export interface Chart {
  x: Axis;
  y: Axis;
  marks: Mark[];
  knots?: Knots;
  toggles?: Toggle[];
  /** What the series are levels of, shown before the legend. */
  legendTitle?: string;
  /** What shades 0 and 1 stand for, shown as a key. */
  shades?: { label: string; min: number; max: number };
  /** For a map, in which neither direction may look steeper than the other. */
  isSquare?: boolean;
  /** The user's wishes, which only the drawing needs to know. */
  look?: Look;
  /** Charts of `half` or `third` width that follow each other share a row. */
  width?: 'half' | 'third';
}

/** A band or error bars, with something to draw. */
export const isInterval = (mark: Mark): boolean =>
  mark.type === 'band'
    ? mark.lower.some(Number.isFinite)
    : mark.type === 'segments' &&
      Boolean(mark.isInterval) &&
      mark.x1.some((x, i) => Number.isFinite(x + mark.y1[i]));
