import { importSource, importText } from '../../core/import/import';
import { sourceOf } from '../../core/import/source';
import { cellText } from '../../core/table/cell-text';

/** Columns by name: numbers as numbers, dates and levels as text, missing cells as null. */
export const contents = ({ columns, rowCount }) =>
  Object.fromEntries(
    columns.map((column) => [
      column.name,
      Array.from({ length: rowCount }, (_, row) => {
        const text = cellText(column, row);
        return text === '' ? null : column.kind === 'numeric' ? column.values[row] : text;
      }),
    ]),
  );

export const read = (text, settings?) => contents(importText(text, settings).table);
export const codes = ({ notices }) => notices.map(({ code }) => code);

export const importBytes = (bytes, fileName, settings?) => importSource(sourceOf(bytes), fileName, settings);
