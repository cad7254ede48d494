import { type ChartBlock, type EquationBlock, equationText, type TableBlock } from '../../core/blocks/block';
import { act } from '../state/session.svelte';
import type { MenuItem } from '../ui/controls';

export const tableMenu = (table: TableBlock, digits: number): MenuItem[] => [
  { label: 'Copy for a spreadsheet', onSelect: () => act('copyTable', { table, digits, as: 'spreadsheet' }) },
  { label: 'Copy for a document', onSelect: () => act('copyTable', { table, digits, as: 'document' }) },
  { label: 'Copy as LaTeX', onSelect: () => act('copyTable', { table, digits, as: 'latex' }) },
  'separator',
  { label: 'Save as CSV…', onSelect: () => act('saveTable', { table }) },
];

export const chartMenu = (chart: ChartBlock, edit: () => void): MenuItem[] => [
  ...(chart.address ? [{ label: 'Edit chart…', onSelect: edit }] : []),
  { label: 'Copy picture', onSelect: () => act('copyChart', { chart }) },
  'separator',
  { label: 'Save as SVG…', onSelect: () => act('saveChart', { chart, format: 'svg' }) },
  { label: 'Save as PNG…', onSelect: () => act('saveChart', { chart, format: 'png' }) },
];

export const equationMenu = (equation: EquationBlock): MenuItem[] => [
  { label: 'Copy as text', onSelect: () => act('copyText', { text: equationText(equation) }) },
  {
    label: 'Copy as LaTeX',
    onSelect: () => act('copyText', { text: equation.pieces.map(({ tex }) => tex).join(' ') }),
  },
];
