import { type ChartBlock, type EquationBlock, equationText, type TableBlock } from '../../core/blocks/block';
import { TABLE_FORMATS } from '../../core/report/file-formats';
import { addingItems } from '../report/adding.svelte';
import { act } from '../state/session.svelte';
import type { MenuItem } from '../ui/controls';

export const tableMenu = (table: TableBlock, digits: number): MenuItem[] => [
  ...addingItems(table),
  { label: 'Copy for a spreadsheet', onSelect: () => act('copyTable', { table, digits, as: 'spreadsheet' }) },
  { label: 'Copy for a document', onSelect: () => act('copyTable', { table, digits, as: 'document' }) },
  { label: 'Copy as LaTeX', onSelect: () => act('copyTable', { table, digits, as: 'latex' }) },
  'separator',
  ...TABLE_FORMATS.map(({ extension: format, name }) => ({
    label: `Save as ${name}…`,
    onSelect: () => act('saveTable', { table, format }),
  })),
];

export const chartMenu = (chart: ChartBlock, edit: () => void): MenuItem[] => [
  ...addingItems(chart),
  ...(chart.address ? [{ label: 'Edit chart…', onSelect: edit }] : []),
  { label: 'Copy picture', onSelect: () => act('copyChart', { chart }) },
  'separator',
  { label: 'Save as SVG…', onSelect: () => act('saveChart', { chart, format: 'svg' }) },
  { label: 'Save as PNG…', onSelect: () => act('saveChart', { chart, format: 'png' }) },
];

export const equationMenu = (equation: EquationBlock): MenuItem[] => [
  ...addingItems(equation),
  { label: 'Copy as text', onSelect: () => act('copyText', { text: equationText(equation) }) },
  {
    label: 'Copy as LaTeX',
    onSelect: () => act('copyText', { text: equation.pieces.map(({ tex }) => tex).join(' ') }),
  },
];
