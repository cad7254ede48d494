import type { ChartBlock } from '../../core/blocks/block';
import { LIGHT } from '../charts/palette';
import { TABS } from '../state/view.svelte';
import { loadTab } from './tabs';

/** With the marks that most charts have. Few points and many are drawn in different ways. */
function sampleChart(count: number): ChartBlock {
  const x = Array.from({ length: count }, (_, k) => (10 * k) / count);
  const y = x.map((value) => Math.sin(value * value));
  return {
    type: 'chart',
    id: 'sample',
    title: '',
    x: { label: 'x' },
    y: { label: 'y' },
    marks: [
      { type: 'rule', y: 0 },
      { type: 'band', x, lower: y, upper: x },
      { type: 'line', x: x.slice(0, 50), y, series: 'Line' },
      { type: 'points', x, y },
      { type: 'text', x: [x[1]], y: [y[1]], text: ['1'] },
    ],
  };
}

async function drawUnseen(count: number): Promise<void> {
  const { drawChart, eraseChart } = await import('../charts/draw');
  const element = document.createElement('div');
  drawChart(element, sampleChart(count), { width: 600 }, LIGHT);
  eraseChart(element);
}

async function typesetUnseen(): Promise<void> {
  const { typeset } = await import('../blocks/typeset');
  typeset(document.createElement('div'), { pieces: [{ tex: '\\hat{y} = 1.5\\,\\text{x}^2', text: '' }] });
}

const STEPS: (() => Promise<unknown>)[] = [
  ...TABS.map((tab) => () => loadTab(tab)),
  () => import('../leaderboard/Leaderboard.svelte'),
  () => import('../charts/draw'),
  ...[20, 3000, 3000].map((count) => () => drawUnseen(count)),
  typesetUnseen,
];

/** Loads and runs the slow code once, a step in each idle moment, so that no pane waits for it later. */
export function rehearse([step, ...rest] = STEPS): void {
  if (step) requestIdleCallback(() => void step().then(() => rehearse(rest)));
}
