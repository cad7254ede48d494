import type { EChartsOption, GraphicComponentOption } from 'echarts';
import { CustomChart, LineChart, ScatterChart } from 'echarts/charts';
import { GraphicComponent, GridComponent, LegendPlainComponent } from 'echarts/components';
import { getInstanceByDom, init, use } from 'echarts/core';
import { SVGRenderer } from 'echarts/renderers';
import type { ChartBlock } from '../../core/blocks/block';
import type { Chart } from '../../core/blocks/chart';
import { positionRange, type Side } from './axis';
import { chartOption, SQUARE_WIDTH } from './option';
import { FONT, FONT_SIZE, greyed, LIGHT, LINE_HEIGHT, type Palette } from './palette';
import type { TwoWayScale } from './picking';
import { wrapped } from './plot';
import { type Room, sizeIn } from './size';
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

/** Draws or redraws a chart in an element, and says where its values fall. */
export function drawChart(element: HTMLElement, chart: Chart, room: Room, palette: Palette): TwoWayScale {
  const { zoom, ...size } = sizeIn(chart, room);
  element.style.zoom = String(zoom);
  const instance = getInstanceByDom(element) ?? init(element, null, { renderer: 'svg', ...size });
  if (instance.getWidth() !== size.width || instance.getHeight() !== size.height) {
    instance.clear();
    instance.resize(size);
  }
  instance.setOption(chartOption(chart, size.width, palette, size.height), { notMerge: true });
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

/** A chart as an SVG file on white, with any `title` above it and `remark` below. It needs no DOM. */
export function chartPicture(chart: Chart, room: Room, { title = '', remark = '' } = {}): Picture {
  const linesOf = (text: string, width: number): string[] => (text ? wrapped(text, 0.94 * width - 8) : []);
  const heightOf = (text: string, width: number): number =>
    text ? LINE_HEIGHT * linesOf(text, width).length + 8 : 0;
  const { width, height, zoom } = sizeIn(chart, room, (own) => heightOf(title, own) + heightOf(remark, own));
  const frame = { above: heightOf(title, width), below: heightOf(remark, width) };
  const { ink, text: pale } = chart.look?.isGrey ? greyed(LIGHT, 0) : LIGHT;
  const words = (text: string, y: number, style: object): GraphicComponentOption[] =>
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
  const option = chartOption(chart, width, LIGHT, height, frame);
  const graphic = [
    ...(option.graphic as GraphicComponentOption[]),
    ...words(title, 0, { fill: ink, fontSize: FONT_SIZE + 0.5, fontWeight: 600 }),
    ...words(remark, height - frame.below, { fill: pale, fontSize: FONT_SIZE - 1 }),
  ];
  const svg = svgOf({ ...option, graphic, backgroundColor: LIGHT.surface }, width, height).replace(
    /width="[^"]*" height="[^"]*"/,
    `width="${millimetres(zoom * width)}" height="${millimetres(zoom * height)}"`,
  );
  return { svg, width: zoom * width, height: zoom * height };
}

/** A picture leaves its page behind, so it carries its title and says what is held constant. */
export function pictureAlone(chart: ChartBlock, width: number): Picture {
  const x = chart.held ? { ...chart.x, remark: undefined } : chart.x;
  const title = chart.look?.isUntitled ? '' : chart.title;
  const room = { width: chart.isSquare ? Math.min(width, SQUARE_WIDTH) : width, widest: Infinity };
  return chartPicture({ ...chart, x, width: undefined }, room, { title, remark: chart.held });
}
