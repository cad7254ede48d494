import type { EChartsOption, GraphicComponentOption } from 'echarts';
import { CustomChart, LineChart, ScatterChart } from 'echarts/charts';
import { GraphicComponent, GridComponent, LegendPlainComponent } from 'echarts/components';
import { getInstanceByDom, init, use } from 'echarts/core';
import { SVGRenderer } from 'echarts/renderers';
import type { ChartBlock } from '../../core/blocks/block';
import { positionRange, type Side } from './axis';
import { chartOption, SQUARE_WIDTH } from './option';
import { FONT, FONT_SIZE, greyed, LIGHT, LINE_HEIGHT, type Palette } from './palette';
import { type Panel, panelsOf } from './panels';
import type { TwoWayScale } from './picking';
import { wrapped } from './plot';
import { type Room, type Size, sizeIn } from './size';
import { positionOn, valueOn } from './ticks';

use([
  CustomChart,
  LineChart,
  ScatterChart,
  GraphicComponent,
  GridComponent,
  LegendPlainComponent,
  SVGRenderer,
]);

/** The words above a chart and below it. */
interface Framing {
  title?: string;
  remark?: string;
}

const linesOf = (text: string, width: number): string[] => (text ? wrapped(text, 0.94 * width - 8) : []);
const textHeight = (text: string, width: number): number =>
  text ? LINE_HEIGHT * linesOf(text, width).length + 8 : 0;
const titleStyle = ({ ink }: Palette): object => ({ fill: ink, fontSize: FONT_SIZE + 0.5, fontWeight: 600 });

const textLines = (text: string, width: number, y: number, style: object): GraphicComponentOption[] =>
  linesOf(text, width).map((line, k) => ({
    type: 'text',
    style: {
      text: line,
      x: 4,
      y: y + 4 + k * LINE_HEIGHT,
      fontFamily: FONT,
      lineHeight: LINE_HEIGHT,
      ...style,
    },
  }));

function framed(
  chart: Panel,
  room: Room,
  theme: Palette,
  framing: Framing,
): Size & { option: EChartsOption } {
  const { title = chart.gridRows ? chart.title : '', remark = '' } = framing;
  const pageHeight = room.pageHeight && room.pageHeight / (chart.gridRows ?? 1);
  const size = sizeIn(
    chart,
    { ...room, pageHeight },
    (own) => textHeight(title, own) + textHeight(remark, own),
  );
  const { width, height } = size;
  const frame = { above: textHeight(title, width), below: textHeight(remark, width) };
  const palette = chart.look?.isGrey ? greyed(theme, 0) : theme;
  const option = chartOption(chart, width, theme, height, frame);
  const graphic = [
    ...(option.graphic as GraphicComponentOption[]),
    ...textLines(title, width, 0, titleStyle(palette)),
    ...textLines(remark, width, height - frame.below, { fill: palette.text, fontSize: FONT_SIZE - 1 }),
  ];
  return { ...size, option: { ...option, graphic } };
}

/** Draws or redraws a chart in an element, and says where its values fall. */
export function drawChart(element: HTMLElement, chart: Panel, room: Room, palette: Palette): TwoWayScale {
  const { zoom, option, ...size } = framed(chart, room, palette, {});
  element.style.zoom = String(zoom);
  const instance = getInstanceByDom(element) ?? init(element, null, { renderer: 'svg', ...size });
  if (instance.getWidth() !== size.width || instance.getHeight() !== size.height) {
    instance.clear();
    instance.resize(size);
  }
  instance.setOption(option, { notMerge: true });
  const ranges = { x: positionRange(chart, 'x'), y: positionRange(chart, 'y') };
  const corners = [0, 1].map((end) => instance.convertToPixel('grid', [ranges.x[end], ranges.y[end]]));
  const [x, y] = (['x', 'y'] as const).map((side: Side, k) => {
    const [low, high] = ranges[side];
    const start = zoom * corners[0][k];
    const pixels = (zoom * corners[1][k] - start) / (high - low);
    const position = positionOn(chart[side]);
    return {
      pixel: (value: number) => start + (position(value) - low) * pixels,
      value: (pixel: number) => valueOn(chart[side])(low + (pixel - start) / pixels),
    };
  });
  return { x: x.pixel, y: y.pixel, inverse: { x: x.value, y: y.value } };
}

export const eraseChart = (element: HTMLElement): void => getInstanceByDom(element)?.dispose();

export interface Picture {
  svg: string;
  width: number;
  height: number;
}

const NOT_IN_XML = /[^\n\P{Cc}]|[\p{Cs}\uFFFE\uFFFF]/gu;

function svgOf(option: EChartsOption, width: number, height: number): string {
  const instance = init(null, null, { renderer: 'svg', ssr: true, width, height });
  instance.setOption(option);
  const svg = instance.renderToSVGString().replace(NOT_IN_XML, ' ');
  instance.dispose();
  return svg;
}

const millimetres = (pixels: number): string => `${Number(((pixels * 25.4) / 96).toFixed(3))}mm`;

const sized = (width: number, height: number): string =>
  `width="${millimetres(width)}" height="${millimetres(height)}"`;

function plainPicture(chart: Panel, room: Room, framing: Framing): Picture {
  const { option, width, height, zoom } = framed(chart, room, LIGHT, framing);
  const svg = svgOf({ ...option, backgroundColor: LIGHT.surface }, width, height).replace(
    /width="[^"]*" height="[^"]*"/,
    sized(zoom * width, zoom * height),
  );
  return { svg, width: zoom * width, height: zoom * height };
}

/** The drawing of an SVG file, to be placed in another. */
function placed(svg: string, x: number, y: number, width: number): string {
  const own = Number(/viewBox="0 0 ([\d.]+)/.exec(svg)?.[1]);
  const inner = svg.slice(svg.indexOf('>') + 1, svg.lastIndexOf('</svg>'));
  return `<g transform="translate(${x} ${y}) scale(${width / own})">${inner}</g>`;
}

function panelledPicture(chart: ChartBlock, room: Room, title = ''): Picture {
  const { width: own, zoom } = sizeIn(chart, { ...room, pageHeight: Infinity });
  const above = textHeight(title, own);
  const { columns, rows, panels } = panelsOf(chart, room.width, zoom * above);
  const share = { width: (zoom * own) / columns, pageHeight: room.pageHeight };
  const parts = panels.map((panel) => plainPicture(panel, share, {}));
  const step = {
    x: Math.max(...parts.map((part) => part.width)),
    y: Math.max(...parts.map((part) => part.height)),
  };
  const [width, height] = [columns * step.x, zoom * above + rows * step.y];
  const heading =
    title &&
    svgOf(
      { graphic: textLines(title, own, 0, titleStyle(chart.look?.isGrey ? greyed(LIGHT, 0) : LIGHT)) },
      own,
      above,
    );
  const drawings = [
    `<rect width="${width}" height="${height}" fill="${LIGHT.surface}"/>`,
    heading && placed(heading, 0, 0, zoom * own),
    ...parts.map((part, k) =>
      placed(part.svg, (k % columns) * step.x, zoom * above + Math.floor(k / columns) * step.y, part.width),
    ),
  ];
  const svg = `<svg ${sized(width, height)} xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}">${drawings.join('')}</svg>`;
  return { svg, width, height };
}

/** A chart as an SVG file on white. It needs no DOM. */
export const chartPicture = (chart: ChartBlock, room: Room, framing: Framing = {}): Picture =>
  chart.panels ? panelledPicture(chart, room, framing.title) : plainPicture(chart, room, framing);

/** A picture leaves its page behind, so it carries its title and says what is held constant. */
export function pictureAlone(chart: ChartBlock, width: number): Picture {
  const x = chart.held ? { ...chart.x, remark: undefined } : chart.x;
  const title = chart.look?.isUntitled ? '' : chart.title;
  const room = { width: chart.isSquare ? Math.min(width, SQUARE_WIDTH) : width, widest: Infinity };
  return chartPicture({ ...chart, x, width: undefined }, room, { title, remark: chart.held });
}
