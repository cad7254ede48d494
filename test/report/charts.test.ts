import { expect, test } from 'vitest';
import { axisRange, shortenedApart, shortenedTitle } from '../../renderer/charts/axis';
import { chartPicture } from '../../renderer/charts/draw';
import { hitAt } from '../../renderer/charts/picking';
import { hostileChart } from './samples';

const scale = { x: (value) => 100 * value, y: (value) => 10 * value };

test('an SVG file keeps names as text, and gaps and open ends leave no bad coordinate', () => {
  const { svg } = chartPicture(hostileChart, { width: 600 });
  expect(svg).toContain('&lt;/text&gt;&lt;script&gt;');
  expect(svg).toContain('50% &amp; {x}_1 $#');
  expect(svg).not.toMatch(/<img|<script|NaN|Infinity/);
});

test('a chart with no marks, or with one value, still has axes', () => {
  for (const marks of [[], [{ type: 'points', x: [5], y: [0] }]]) {
    const { svg } = chartPicture({ x: { label: 'Across' }, y: { label: 'Up' }, marks }, { width: 400 });
    expect(svg).toContain('>Across<');
    expect(svg).not.toContain('NaN');
  }
});

test('an axis follows the data and not zero, unless bars stand on it', () => {
  const [low, high] = axisRange(hostileChart, 'y');
  expect(low).toBeGreaterThan(99);
  expect(high).toBeLessThan(106);
  const bars = { ...hostileChart, marks: [{ type: 'rects', x1: [0], x2: [1], y1: [0], y2: [9] }] };
  expect(axisRange(bars, 'y')[0]).toBe(0);
});

test('long labels stay distinct when they are shortened', () => {
  const labels = ['The works on the north bank', 'The works on the near bank'];
  expect(shortenedApart(labels, 12)).toEqual(['…north bank', '…near bank']);
  expect(shortenedApart(labels, 20)).toEqual(['The works on the no…', 'The works on the ne…']);
});

test('the pointer finds the nearest row', () => {
  expect(hitAt(hostileChart, scale, { x: 103, y: 1037 })).toMatchObject({
    row: 7,
    lines: ['Row 8', '<img src=x>', '<img src=x>: <img src=x>', 'say "hi", it\'s: 104'],
  });
  expect(hitAt(hostileChart, scale, { x: 50, y: 1037 })).toBeUndefined();
});

test('a logged axis spaces ratios evenly, has round ticks, and leaves zero off the plot', () => {
  const marks = [
    { type: 'points', series: 'North', x: [0, 1, 2, 3], y: [0, 1, 30, 1000] },
    { type: 'rects', x1: [0], x2: [1], y1: [0], y2: [9] },
  ];
  const chart = { x: { label: 'x' }, y: { label: 'y', log: true }, marks, legendTitle: 'Region' };
  expect(axisRange(chart, 'y').map(Math.log10)).toEqual([expect.closeTo(-0.18), expect.closeTo(3.18)]);
  const { svg } = chartPicture(chart, { width: 600 });
  for (const text of ['10', '100', '1000', 'Region:']) expect(svg).toContain(`>${text}<`);
  expect(svg).not.toMatch(/NaN|Infinity/);
});

test('the titles of a small chart’s axes wrap, and keep their units', () => {
  const [x, y] = ['Other income of the family ($1,000)', 'Hourly wage before taxes (dollars)'];
  const chart = { x: { label: x }, y: { label: y }, marks: [], look: { width: 230, height: 220 } };
  const { svg } = chartPicture(chart, { width: 600 });
  const words = Array.from(svg.matchAll(/>([^<]+)<\/text>/g), ([, text]) => text).join(' ');
  expect(words).toContain(x);
  expect(words).toContain(y);
});

test('a title that is cut keeps its event or its unit', () => {
  expect(shortenedTitle('P(Voted in the last election = Yes)', 20)).toBe('P(Voted in t… = Yes)');
  expect(shortenedTitle('Weight of the dried sample (kg)', 15)).toBe('Weight of… (kg)');
  expect(shortenedTitle('Weight (of the dried sample)', 15)).toBe('Weight (of the…');
  expect(shortenedTitle('Weight (kg)', 11)).toBe('Weight (kg)');
});
