import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { cellText } from '../../core/table/cell-text';
import answers from '../reference/sas-and-r-files.json';
import { importBytes } from './support';

export const fileBytes = (name: string): Buffer =>
  readFileSync(new URL(`../reference/sas-and-r-files/${name}`, import.meta.url));

export const openFile = (name: string, settings?) => importBytes(fileBytes(name), name, settings);

/** Numbers must be R's to the last bit, and dates to the millisecond. */
export function expectAsInR({ table }, answer: keyof typeof answers): void {
  const expected: {
    name: string;
    kind: string;
    label?: string;
    levels?: string[];
    values: (string | null)[];
  }[] = answers[answer];
  expect(table.columns.map(({ name, kind, label }) => ({ name, kind, label }))).toEqual(
    expected.map(({ name, kind, label }) => ({ name, kind, label })),
  );
  expected.forEach(({ name, kind, levels, values }, position) => {
    const column = table.columns[position];
    const rounded = (value: number) => (kind === 'date' ? Math.round(value * 864e5) : value);
    if (levels) expect(column.levels, name).toEqual(levels);
    if (kind === 'categorical')
      expect(
        Array.from(column.codes, (_, row) => cellText(column, row) || null),
        name,
      ).toEqual(values);
    else
      expect(Array.from(column.values, rounded), name).toEqual(
        values.map((value) => rounded(Number(value ?? NaN))),
      );
  });
}
