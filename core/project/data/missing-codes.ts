import type { Spelling } from '../../import/settings';
import { listedTexts } from '../../import/spelling/typed';
import { quoted, tidy } from '../../import/spelling/words';
import { InputError } from '../../notice/notice';
import { storedColumn } from '../../table/computed';
import { isMissing, withColumn } from '../../table/edit';
import { allRows, filterRows, type RowSet, rowsWithIds } from '../../table/rows';
import { type Column, factorColumn, type NumberColumn, numberColumn } from '../../table/table';
import { writeCells } from '../../table/write';
import type { Project } from '../project';
import { withTable } from './change';
import { sealedCodesOf } from './found-codes';
import { typedSpelling } from './typed-spelling';
import { readAmount, typedAmount, writeAmount } from './typed-values';

/** Codes are kept in this spelling, so that they mean the same whatever the project's becomes. */
const KEPT: Spelling = { decimal: 'point' };

/** NaN for a word that was declared while the column was categorical. Format 1 kept decimal commas as they were typed. */
export function amountOfCode(kind: NumberColumn['kind'], code: string): number {
  const value = readAmount(kind, code, KEPT);
  return Number.isNaN(value) ? readAmount(kind, code, { decimal: 'comma' }) : value;
}

/** One cell of this column's kind, holding the code or nothing. */
const cellLike = ({ name, kind }: Column, code: string | null): Column =>
  kind === 'categorical'
    ? factorColumn(name, [code])
    : numberColumn(name, [code === null ? NaN : amountOfCode(kind, code)], kind);

function rowsHolding(column: Column, code: string): RowSet {
  if (column.kind !== 'categorical') {
    const value = amountOfCode(column.kind, code);
    return filterRows(allRows(column.values.length), (row) => column.values[row] === value);
  }
  const level = column.levels.indexOf(code);
  return filterRows(allRows(column.codes.length), (row) => level >= 0 && column.codes[row] === level);
}

export const missingCodesOf = ({ data }: Project, name: string): string[] =>
  data.missingCodes.filter(({ column }) => column === name).map(({ code }) => code);

/** The column's codes as they would be typed. */
export const missingCodeTexts = (project: Project, { name, kind }: Column): string[] =>
  missingCodesOf(project, name)
    .filter((code) => !sealedCodesOf(project, name).includes(code))
    .map((code) =>
      kind === 'categorical' || Number.isNaN(amountOfCode(kind, code))
        ? code
        : writeAmount(kind, amountOfCode(kind, code), typedSpelling(project)),
    );

/** The codes to keep, from typed ones. Among numbers, one text may list several. */
export function typedCodes(project: Project, name: string, texts: readonly string[]): string[] {
  const { kind } = storedColumn(project.table, name);
  const spelling = typedSpelling(project);
  if (kind === 'categorical') return texts.map(tidy).filter(Boolean);
  const words = missingCodesOf(project, name).filter((code) => Number.isNaN(amountOfCode(kind, code)));
  const listed = kind === 'date' ? texts : texts.flatMap((text) => listedTexts(text, spelling));
  return listed.map((text) => {
    if (words.includes(text)) return text;
    if (kind === 'numeric' && spelling.decimal !== 'comma' && text.includes(','))
      throw new InputError(
        `${quoted(text)} could be one code or more. Put semicolons between codes, and a point before decimals.`,
      );
    return writeAmount(kind, typedAmount(kind, text, spelling), KEPT);
  });
}

/** Makes `codes` the column's missing codes. Cells that held a withdrawn code get it back. */
export function declareMissing(
  project: Project,
  { column: name, codes }: { column: string; codes: string[] },
): Project {
  const { table, data } = project;
  let column = storedColumn(table, name);
  for (const { code, ids } of data.missingCodes.filter((other) => other.column === name)) {
    const rows = filterRows(rowsWithIds(table.rowIds, ids), (row) => isMissing(column, row));
    column = writeCells(column, rows, cellLike(column, code));
  }
  const missingCodes = data.missingCodes.filter((other) => other.column !== name);
  for (const code of new Set([...codes, ...sealedCodesOf(project, name)])) {
    const rows = rowsHolding(column, code);
    column = writeCells(column, rows, cellLike(column, null));
    missingCodes.push({ column: name, code, ids: rows.map((row) => table.rowIds[row]) });
  }
  return withTable(project, withColumn(table, column), { missingCodes });
}
