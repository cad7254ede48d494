import type { EChartsOption, GraphicComponentOption } from 'echarts';
import type { Chart } from '../../core/blocks/chart';
import { formatCell } from '../../core/blocks/format';
import { axisOption, charactersIn, footLevels, shortenedApart, titleLines } from './axis';
import { FONT, FONT_SIZE, LINE_HEIGHT, greyed, type Palette, penFor } from './palette';
import { shortened, textWidth } from './plot';
import { markSeries } from './series';
import { positioned } from './ticks';

const LEGEND_LINE = 19;
const LEGEND_ICON = 26;
const MOST_LEGEND_ENTRIES = 24;
const TITLE = 'title';

/** As paths, which a legend does not stretch. */
const ICONS: Record<string, string> = {
  circle: 'path://M0 5a5 5 0 1 0 10 0a5 5 0 1 0 -10 0z',
  triangle: 'path://M5 0l5 10h-10z',
  rect: 'path://M0 0h10v10h-10z',
  diamond: 'path://M5 0l5 5l-5 5l-5 -5z',
  stroke: 'path://M0 0h26v2h-26z',
};

const seriesNames = (chart: Chart): string[] => [
  ...new Set(chart.marks.flatMap((mark) => mark.series || [])),
];

const legendTexts = (chart: Chart, width: number): string[] =>
  shortenedApart(seriesNames(chart).slice(0, MOST_LEGEND_ENTRIES), charactersIn(width - 60));

const legendTitle = (chart: Chart, width: number): string =>
  chart.legendTitle && seriesNames(chart).length
    ? `${shortened(chart.legendTitle, charactersIn(width - 60))}:`
    : '';

function legendHeight(chart: Chart, width: number): number {
  let lines = 0;
  let room = 0;
  const title = legendTitle(chart, width);
  const entries = legendTexts(chart, width).map((text) => textWidth(text) + LEGEND_ICON + 21);
  for (const needed of title ? [textWidth(title) + 20, ...entries] : entries) {
    if (needed > room) [lines, room] = [lines + 1, width - 8];
    room -= needed;
  }
  return LEGEND_LINE * (lines + (chart.shades ? 1 : 0));
}

/** Pixels beside the plot, and above and below it, for the axes. */
const BESIDE = 86;
const ABOVE = 10;
const BELOW = 46;
const LARGEST_SQUARE = 400;
const PANEL_SQUARE = 245;
export const SQUARE_WIDTH = LARGEST_SQUARE + BESIDE;

/** Long levels and titles make the chart taller, so that plots on one scale keep one height. */
const footHeight = ({ x }: Chart, width: number): number =>
  BELOW +
  LINE_HEIGHT * (titleLines(x, 'x', width - BESIDE).length - 1) +
  (x.categories?.length ? footLevels(x.categories, width - BESIDE).extra : 0);

/** The height that suits a width: taller for a long legend or a long list of categories. */
export function chartHeight(chart: Chart, width: number): number {
  const around = legendHeight(chart, width) + footHeight(chart, width);
  // An odd panel has a row to itself, but stays the size of the others.
  const side = chart.width ? PANEL_SQUARE : LARGEST_SQUARE;
  if (chart.isSquare) return Math.round(Math.min(side, width - BESIDE) + ABOVE + around);
  const plot = Math.max(210, Math.min(290, 0.42 * width), Math.min(480, 0.33 * width));
  const rows = chart.y.categories?.length;
  const listed = rows === undefined ? plot : Math.min(760, Math.max(130, 60 + 22 * rows));
  const needsRoom = chart.x.categories ?? chart.marks.some((mark) => mark.type === 'points' && mark.rows);
  return Math.round((needsRoom ? Math.max(plot, listed) : listed) - BELOW + around);
}

function shadeKey({ shades }: Chart, top: number, palette: Palette): GraphicComponentOption[] {
  if (!shades) return [];
  const style = { fill: palette.text, fontFamily: FONT, fontSize: FONT_SIZE };
  const colorStops = palette.shades.map((color, i, all) => ({ color, offset: i / (all.length - 1) }));
  const fill = { type: 'linear' as const, x: 0, y: 0, x2: 1, y2: 0, colorStops };
  const range = `${formatCell(shades.min, 'number', 3)} to ${formatCell(shades.max, 'number', 3)}`;
  return [
    { type: 'rect', left: 4, top, shape: { width: 70, height: 11 }, style: { fill } },
    { type: 'text', left: 82, top, style: { ...style, text: `${shades.label}: ${range}` } },
  ];
}

/** A Chart as ECharts wants it. It needs no DOM, so that the screen and the exports share it. */
export function chartOption(
  chart: Chart,
  width: number,
  theme: Palette,
  height: number,
  { above, below } = { above: 0, below: 0 },
): EChartsOption {
  const names = seriesNames(chart);
  const coloured = seriesNames({ ...chart, marks: chart.marks.filter((mark) => !mark.muted) });
  const palette = chart.look?.isGrey ? greyed(theme, coloured.length) : theme;
  const top = above + legendHeight(chart, width);
  const bottom = below + footHeight(chart, width);
  const size = { x: width - BESIDE, y: Math.max(20, height - top - ABOVE - bottom) };
  if (chart.isSquare) size.x = size.y = Math.min(size.x, size.y);
  // The legend copies the first series of a name, and a line shows the most: colour, dash and symbol.
  const marks = chart.marks
    .map((mark) => positioned(mark, chart))
    .toSorted((a, b) => Number(b.type === 'line') - Number(a.type === 'line'));
  const icon = (name: string): string | undefined => {
    const types = marks.filter((mark) => mark.series === name).map((mark) => mark.type);
    if (types.includes('line')) return undefined;
    const { symbol } = penFor(coloured.indexOf(name), false, palette);
    return ICONS[
      types.includes('points')
        ? symbol
        : types.includes('segments') || types.includes('rule')
          ? 'stroke'
          : 'rect'
    ];
  };
  const isBareLine = (name: string): boolean =>
    !icon(name) &&
    !marks.some(
      (mark) => mark.series === name && (mark.type === 'points' || (mark.type === 'line' && mark.dots)),
    );
  // A legend lists only series, so its title is an empty one whose text takes the icon's place.
  const title = legendTitle(chart, width);
  const titleEntry = {
    name: TITLE,
    icon: 'none',
    textStyle: { fontWeight: 600, padding: [0, 4, 0, -LEGEND_ICON - 5] },
  };
  return {
    animation: false,
    textStyle: { fontFamily: FONT },
    grid: {
      top: top + ABOVE,
      ...(chart.isSquare
        ? { left: BESIDE - 12, width: size.x, height: size.y }
        : { left: 4, right: 12, bottom }),
      outerBoundsMode: 'auto',
      outerBounds: { left: 4, right: 4, top, bottom: below + 2 },
      outerBoundsContain: 'all',
    },
    xAxis: axisOption(chart, 'x', size, palette),
    yAxis: axisOption(chart, 'y', size, palette) as EChartsOption['yAxis'],
    graphic: shadeKey(chart, top - LEGEND_LINE + 4, palette),
    legend: {
      data: [
        ...(title ? [titleEntry] : []),
        ...names.slice(0, MOST_LEGEND_ENTRIES).map((name, k) => ({
          name: String(k),
          icon: icon(name),
          ...(isBareLine(name) && { itemStyle: { opacity: 0 } }),
        })),
      ],
      formatter: (k: string) => (k === TITLE ? title : legendTexts(chart, width)[Number(k)]),
      selectedMode: false,
      borderColor: palette.surface,
      left: 0,
      top: above,
      padding: [2, 4],
      itemGap: 8,
      itemWidth: LEGEND_ICON,
      itemHeight: 9,
      textStyle: {
        color: palette.text,
        fontSize: FONT_SIZE,
        lineHeight: LINE_HEIGHT - 3,
        padding: [0, 8, 0, 0],
      },
    },
    series: [
      ...marks.map((mark) => {
        const pen = penFor(coloured.indexOf(mark.series ?? ''), !!mark.muted, palette);
        if (mark.contrasting)
          Object.assign(
            pen,
            palette.isGrey ? { color: palette.ink, dash: [7, 4] } : { color: palette.series[1] },
          );
        const name = mark.series ? String(names.indexOf(mark.series)) : undefined;
        const common = { name, color: pen.color, silent: true, emphasis: { disabled: true } };
        return { ...markSeries(mark, pen, palette, marks), ...common };
      }),
      { type: 'scatter', name: TITLE, data: [] },
    ] as EChartsOption['series'],
  };
}
