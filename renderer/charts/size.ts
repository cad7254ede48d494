import type { Chart } from '../../core/blocks/chart';
import { FONT_SIZES, SMALLEST } from '../../core/blocks/chart-edits';
import { chartHeight } from './option';

/** A chart is laid out at the usual font size in `width` by `height` pixels, and then magnified by `zoom`. */
export interface Size {
  width: number;
  height: number;
  zoom: number;
}

/** The pixels that a chart may take. Without a size of its own it takes the whole width. */
export interface Room {
  width: number;
  /** For a chart of automatic height. */
  tallest?: number;
  /** Beyond these, a chart shrinks in proportion. */
  widest?: number;
  pageHeight?: number;
}

/** `framing` gives the height of the text above and below, which is within the user's size. */
export function sizeIn(
  chart: Chart,
  { tallest = Infinity, pageHeight = Infinity, width: offered, widest = offered }: Room,
  framing: (width: number) => number = () => 0,
): Size {
  const { look = {} } = chart;
  const zoom = (look.fontSize ?? FONT_SIZES.usual) / FONT_SIZES.usual;
  const width = Math.max(SMALLEST.width, (look.width ?? offered) / zoom);
  const automatic = Math.min(look.width ? Infinity : tallest, chartHeight(chart, width)) + framing(width);
  const height = look.height ? look.height / zoom : automatic;
  return { width, height, zoom: Math.min(zoom, widest / width, pageHeight / height) };
}
