import type { ChartBlock, TableBlock } from '../../core/blocks/block';

export const HOSTILE = [
  '=1+1',
  '<img src=x>',
  'say "hi", it\'s',
  'a`b\\c',
  '@x;=2+2',
  '50% & {x}_1 $#',
  'Größe λ',
];

export const hostileTable: TableBlock = {
  type: 'table',
  id: 'names',
  title: '=Names: a/b [c]?',
  columns: [
    { key: 'name', label: '+Name', format: 'text' },
    { key: 'value', label: 'Value', format: 'number' },
    { key: 'lower', to: 'upper', label: 'Interval', format: 'number' },
  ],
  rows: HOSTILE.map((name, i) => ({ name, value: -1 / (i + 3), lower: i, upper: i ? i + 1 : Infinity })),
};

export const hostileChart: ChartBlock = {
  type: 'chart',
  id: 'names',
  title: HOSTILE[1],
  x: { label: HOSTILE[1], categories: HOSTILE.slice(0, 3) },
  y: { label: HOSTILE[2] },
  marks: [
    { type: 'points', series: HOSTILE[1], x: [0, 1, 2], y: [101, 104, 102], rows: [4, 7, 9] },
    { type: 'line', series: HOSTILE[5], x: [0, 1, 2], y: [101, NaN, 103] },
    { type: 'band', x: [0, 1, 2], lower: [100, 100, 100], upper: [105, Infinity, 105] },
    { type: 'rule', y: 102, label: '</text><script>' },
  ],
};
