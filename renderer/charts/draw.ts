import { CustomChart, LineChart, ScatterChart } from 'echarts/charts';
import { GraphicComponent, GridComponent, LegendPlainComponent } from 'echarts/components';
import { getInstanceByDom, init, use } from 'echarts/core';
import { SVGRenderer } from 'echarts/renderers';
import type { Chart } from '../../core/blocks/chart';
import { positionRange, type Side } from './axis';
import { chartHeight, chartOption } from './option';
import { LIGHT, type Palette } from './palette';
import type { TwoWayScale } from './picking';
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
export function drawChart(
  element: HTMLElement,
  chart: Chart,
  width: number,
  palette: Palette,
  tallest = Infinity,
): TwoWayScale {
  const size = { width, height: Math.min(tallest, chartHeight(chart, width)) };
  const instance = getInstanceByDom(element) ?? init(element, null, { renderer: 'svg', ...size });
  if (instance.getWidth() !== size.width || instance.getHeight() !== size.height) {
    instance.clear();
    instance.resize(size);
  }
  instance.setOption(chartOption(chart, width, palette, size.height), { notMerge: true });
  const ranges = { x: positionRange(chart, 'x'), y: positionRange(chart, 'y') };
  const corners = [0, 1].map((end) => instance.convertToPixel('grid', [ranges.x[end], ranges.y[end]]));
  const [x, y] = (['x', 'y'] as const).map((side: Side, k) => {
    const [low, high] = ranges[side];
    const start = corners[0][k];
    const pixels = (corners[1][k] - start) / (high - low);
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

/** A chart as an SVG file on white. It needs no DOM. */
export function chartPicture(chart: Chart, width: number): Picture {
  const height = chartHeight(chart, width);
  const instance = init(null, null, { renderer: 'svg', ssr: true, width, height });
  instance.setOption({ ...chartOption(chart, width, LIGHT), backgroundColor: LIGHT.surface });
  const svg = instance.renderToSVGString().replace(NOT_IN_XML, ' ');
  instance.dispose();
  return { svg, width, height };
}
