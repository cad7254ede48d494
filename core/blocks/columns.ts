import type { Format, TableColumn } from './block';

export const textColumn = (key: string, label: string): TableColumn => ({ key, label, format: 'text' });

export const figureColumn = (
  key: string,
  label: string,
  help: string,
  format: Format = 'number',
): TableColumn => ({ key, label, format, help });
