import { KINDS, type Spelling } from '../../core/import/settings';
import { capitalized, counted } from '../../core/notice/phrases';
import { act, send, session } from '../state/session.svelte';
import type { MenuItem } from '../ui/controls';
import { reloadData } from './reloading.svelte';
import type { Sheet } from './sheet.svelte';
import { timeItems } from './time-menu';

const CONTROL = navigator.userAgent.includes('Mac') ? '⌘' : 'Ctrl+';

export const editItems = (sheet: Sheet): MenuItem[] => [
  { label: 'Cut', hint: `${CONTROL}X`, onSelect: () => void sheet.copy({ cut: true }) },
  { label: 'Copy', hint: `${CONTROL}C`, onSelect: () => void sheet.copy() },
  { label: 'Copy with names', onSelect: () => void sheet.copy({ withNames: true }) },
  { label: 'Paste', hint: `${CONTROL}V`, onSelect: () => void act('paste', {}) },
  { label: 'Fill down', hint: `${CONTROL}D`, onSelect: () => void sheet.changeCells('fillDown') },
  { label: 'Clear', hint: 'Delete', onSelect: () => void sheet.changeCells('clearCells') },
];

export function spellingItems(): MenuItem[] {
  const { decimal = 'point', dateOrder } = session.spelling;
  const choice = (label: string, hint: string, checked: boolean, change: Spelling): MenuItem => ({
    label,
    hint,
    checked,
    onSelect: () => void send('setSpelling', change),
  });
  return [
    {
      label: 'Decimal mark',
      items: [
        choice('Point', '1.5', decimal === 'point', { decimal: 'point' }),
        choice('Comma', '1,5', decimal === 'comma', { decimal: 'comma' }),
      ],
    },
    {
      label: 'Date order',
      items: [
        choice('Day first', '31/12/2026', dateOrder === 'day-first', { dateOrder: 'day-first' }),
        choice('Month first', '12/31/2026', dateOrder === 'month-first', { dateOrder: 'month-first' }),
      ],
    },
  ];
}

export function rowItems(sheet: Sheet): MenuItem[] {
  const { top, bottom } = sheet.range;
  const { rowCount, outline } = sheet;
  const some = (count: number): string => (count > 1 ? counted(count, 'row') : 'row');
  const count = sheet.hasHeaders ? 1 : bottom - top + 1;
  const disabled = rowCount === 0;
  const insert = (side: string, at: number): MenuItem => ({
    label: `Insert ${some(count)} ${side}`,
    disabled: !outline.columns.length,
    onSelect: () => void send('insertRows', { at, count }),
  });
  return [
    insert('above', top),
    insert('below', bottom + 1),
    {
      label: `Delete ${some(rowCount)}`,
      disabled,
      danger: true,
      onSelect: () => void sheet.changeRows('deleteRows'),
    },
    'separator',
    {
      label: `Exclude ${some(rowCount)}`,
      hint: 'from every model',
      disabled,
      onSelect: () => void sheet.changeRows('excludeRows'),
    },
    {
      label: `Include ${some(rowCount)}`,
      disabled: disabled || !outline.excludedCount,
      onSelect: () => void sheet.changeRows('includeRows'),
    },
    { label: 'Mark in charts', hint: 'Shift+Space', disabled, onSelect: () => void sheet.markRows() },
    'separator',
    {
      label: 'Use row 1 as names',
      disabled: !outline.rowCount,
      onSelect: () => void send('useFirstRowAsNames', {}),
    },
    { label: 'Go to row…', hint: `${CONTROL}G`, onSelect: () => (sheet.dialog = { type: 'go to' }) },
  ];
}

function ownItems(sheet: Sheet): MenuItem[] {
  const column = sheet.outline.columns.at(sheet.head.column);
  if (!column) return [];
  const { name, kind, formula, namesRows } = column;
  const open = (type: 'rename' | 'describe' | 'missing' | 'levels' | 'filter' | 'computed') => (): void => {
    sheet.dialog = { type, column };
  };
  const sortBy = (descending: boolean) => (): void =>
    void send('sortRows', { sort: { column: name, descending } });
  const kinds = KINDS.map((other) => ({
    label: capitalized(other),
    checked: other === kind,
    onSelect: () => void send('changeKind', { column: name, kind: other }),
  }));
  const stored: MenuItem[] = [
    { label: 'Kind', hint: kind, items: kinds },
    { label: 'Levels…', disabled: kind !== 'categorical', onSelect: open('levels') },
    { label: 'Missing codes…', onSelect: open('missing') },
  ];
  const computed: MenuItem[] = [
    { label: 'Edit formula…', onSelect: open('computed') },
    { label: 'Convert to values', onSelect: () => void send('convertToValues', { column: name }) },
  ];
  const inTime = timeItems(
    column,
    sheet.outline.timeline,
    (derivation) => void send('addTimeColumn', derivation),
  );
  return [
    { heading: name },
    { label: 'Sort ascending', onSelect: sortBy(false) },
    { label: 'Sort descending', onSelect: sortBy(true) },
    { label: 'Filter…', onSelect: open('filter') },
    'separator',
    { label: 'Rename…', onSelect: open('rename') },
    { label: kind === 'numeric' ? 'Label and unit…' : 'Label…', onSelect: open('describe') },
    {
      label: namesRows ? 'Stop naming the rows' : 'Use to name the rows',
      onSelect: () => void send('nameRowsBy', { column: namesRows ? null : name }),
    },
    ...(formula === undefined ? stored : computed),
    'separator',
    ...(inTime.length ? [...inTime, 'separator' as const] : []),
  ];
}

export function columnItems(sheet: Sheet): MenuItem[] {
  const { left, right } = sheet.range;
  const columns = sheet.columns.map(({ name }) => name);
  return [
    ...ownItems(sheet),
    {
      label: 'Stack columns…',
      disabled: sheet.outline.columns.length < 2,
      onSelect: () => (sheet.dialog = { type: 'stack' }),
    },
    { label: 'Insert column left', onSelect: () => void send('insertColumn', { at: left }) },
    { label: 'Insert column right', onSelect: () => void send('insertColumn', { at: right + 1 }) },
    {
      label: columns.length > 1 ? `Delete ${counted(columns.length, 'column')}` : 'Delete column',
      danger: true,
      disabled: !columns.length,
      onSelect: () => void send('deleteColumns', { columns }),
    },
  ];
}

export const cellItems = (sheet: Sheet): MenuItem[] => [
  ...editItems(sheet),
  'separator',
  ...rowItems(sheet),
  { label: 'Column', items: columnItems(sheet) },
];

export function fileItems(sheet: Sheet): MenuItem[] {
  const { source, columns } = sheet.outline;
  return [
    { label: 'Import settings…', disabled: !source, onSelect: () => (sheet.dialog = { type: 'import' }) },
    {
      label: 'Reload the file',
      hint: 'keeps the models',
      disabled: !source,
      onSelect: () => void reloadData({}),
    },
    { label: 'Replace with another file…', onSelect: () => void reloadData({ choose: true }) },
    'separator',
    { label: 'Export data…', disabled: !columns.length, onSelect: () => void act('exportData', {}) },
  ];
}
