import { type ErrorsChoice, ROBUST_ERRORS } from '../../core/design/spec';
import { InputError } from '../../core/notice/notice';
import { findColumn, type Table } from '../../core/table/table';

/** A column's own name may hold a comma. */
export function columnPair(text: string, table: Table, usage: string): string[] {
  if (findColumn(table, text)) return [text];
  const first = table.columns.findLast(({ name }) => text.startsWith(`${name},`))?.name;
  const rest = first === undefined ? text : text.slice(first.length + 1).trim();
  const others = findColumn(table, rest) ? [rest] : rest.split(',').map((name) => name.trim());
  const columns = first === undefined ? others : [first, ...others];
  if (columns.length > 2 || columns.includes('')) throw new InputError(usage);
  return columns;
}

const CLUSTER_USAGE = '--se cluster takes one or two columns, as in cluster:firm or cluster:firm,year.';

/** Reads `--se`. */
export function readErrors(text: string, table: Table): ErrorsChoice {
  const [word, ...rest] = text.split(':');
  const kind = word.toLowerCase();
  const detail = rest.join(':');
  const white = ROBUST_ERRORS.find((name) => name === text.toLowerCase());
  if (white) return white;
  if (kind === 'cluster') return { kind, columns: columnPair(detail, table, CLUSTER_USAGE) };
  if (kind !== 'newey-west')
    throw new InputError(
      `--se must be ${ROBUST_ERRORS.join(', ')}, cluster:COLUMN or newey-west, not ${text}.`,
    );
  if (!rest.length) return { kind };
  if (!/^\d{1,9}$/.test(detail))
    throw new InputError(`The lag in --se ${text} must be a whole number, as in newey-west:4.`);
  return { kind, lag: Number(detail) };
}
