import { CustomChart, LineChart, ScatterChart } from 'echarts/charts';
import { GraphicComponent, GridComponent, LegendPlainComponent } from 'echarts/components';
import { getInstanceByDom, init, use } from 'echarts/core';
import { SVGRenderer } from 'echarts/renderers';
import type { Chart } from '../../core/blocks/chart';
import { axisRange } from './axis';
import { chartHeight, chartOption } from './option';
import { LIGHT, type Palette } from './palette';
import type { Scale } from './picking';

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
): Scale {
  const size = { width, height: Math.min(tallest, chartHeight(chart, width)) };
  const instance = getInstanceByDom(element) ?? init(element, null, { renderer: 'svg', ...size });
  if (instance.getWidth() !== size.width || instance.getHeight() !== size.height) {
    instance.clear();
    instance.resize(size);
  }
  instance.setOption(chartOption(chart, width, palette, size.height), { notMerge: true });
  const [x, y] = [axisRange(chart, 'x'), axisRange(chart, 'y')];
  const [low, high] = [0, 1].map((end) => instance.convertToPixel('grid', [x[end], y[end]]));
  return {
    x: (value) => low[0] + ((value - x[0]) / (x[1] - x[0])) * (high[0] - low[0]),
    y: (value) => low[1] + ((value - y[0]) / (y[1] - y[0])) * (high[1] - low[1]),
  };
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
