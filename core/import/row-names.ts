import { doubtNotice } from '../notice/doubt';
import type { Notice } from '../notice/notice';
import type { Cells } from './cells';
import { isYear } from './numbered-header';
import { rereadFix } from './settings';

export const ROW_NAME = 'row_name';

/**
 * R leaves the column of row names out of the header, so that each record has one field more.
 * `areQuoted` tells whether the records begin with a quote, as R's do unless told otherwise.
 */
export function hasRowNames(
  header: readonly string[],
  body: readonly string[][],
  areQuoted: boolean,
): boolean {
  const longer = body.filter((row) => row.length === header.length + 1);
  const isEnded = (row: readonly string[]): boolean => row[header.length] !== '';
  return (
    header.length > 0 &&
    longer.length > 0.75 * body.length &&
    // An empty last field may be no more than a separator that ends the line.
    (areQuoted ? longer.some(isEnded) : longer.every(isEnded)) &&
    (areQuoted || !longer.some(([name]) => /^-?\d*[.,]\d+$/.test(name))) &&
    new Set(longer.map(([name]) => name)).size === longer.length
  );
}

/** Rising whole numbers, with gaps where rows were filtered out. Years are names. */
export const areRowNumbers = ({ plain }: Cells): boolean =>
  !!plain &&
  ![plain.extent.min, plain.extent.max].map(String).every(isYear) &&
  plain.values.every((value, row, all) => Number.isInteger(value) && (row === 0 || value > all[row - 1]));

export const rowNumbersNotice = (why: string): Notice =>
  doubtNotice({
    code: 'row-names',
    chosen: 'A column of row numbers was left out',
    why,
    other: rereadFix('Read it as data', { rowNames: false }),
    isOpen: false,
  });

export function rowNamesNotice(areNumbers: boolean, isOpen: boolean): Notice {
  return doubtNotice({
    code: 'row-names',
    chosen: `The first field of each row was ${areNumbers ? 'taken for its number and left out' : `named ${ROW_NAME}`}`,
    why: 'The header has one name fewer than the rows have fields, as R writes it',
    other: rereadFix('Leave the last column unnamed instead', { rowNames: false }),
    isOpen,
  });
}
