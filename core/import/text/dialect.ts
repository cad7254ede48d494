import { commonest, HEAD_ROWS, lookOf } from '../layout';
import type { Delimiter } from '../settings';
import { columnStarts, linesIn } from './aligned';
import { splitRecords } from './fields';

interface Trial {
  delimiter: Delimiter;
  width: number;
  /** Of the rows after the first. */
  leastWidth: number;
  /** The share of rows that have `width` fields. */
  evenness: number;
  /** The first row of that width has no number in it. */
  hasHeader: boolean;
  /** The share of cells that are numbers or dates. */
  amounts: number;
  /** Tabs that follow another separator. */
  isPadding: boolean;
}

function trial(head: Uint8Array, delimiter: Delimiter): Trial {
  const rows = splitRecords(head, delimiter, HEAD_ROWS).rows.filter(
    (row) => row.some(Boolean) && !row[0].startsWith('# '),
  );
  const widths = rows.map((row) => row.length);
  const split = widths.filter((width) => width > 1);
  const width = commonest(split.length >= widths.length / 3 && delimiter !== 'whitespace' ? split : widths);
  // R leaves the column of row names out of the header.
  const isEven = (other: number, r: number): boolean =>
    other === width ||
    (r === 0 &&
      width > 2 &&
      other === width - 1 &&
      (delimiter === 'whitespace' || rows[1]?.length === width));
  const even = rows.filter((row, r) => isEven(row.length, r));
  const looks = even.slice(0, 20).map((row) => row.slice(0, 40).map(lookOf));
  const body = looks.slice(1).flat();
  return {
    delimiter,
    width,
    leastWidth: Math.min(...widths.slice(1)),
    evenness: even.length / rows.length,
    hasHeader: !looks[0]?.includes('amount'),
    amounts: body.filter((look) => look === 'amount').length / body.length,
    isPadding: delimiter === 'tab' && even.every((row) => /[,;|]$/.test(row[0])),
  };
}

export const DELIMITER_OF: Record<string, Delimiter> = {
  '\t': 'tab',
  ';': 'semicolon',
  ',': 'comma',
  '|': 'bar',
};

/** Excel's first line "sep=;". */
export const declaredDelimiter = (line: string): Delimiter | undefined =>
  DELIMITER_OF[/^"?sep=(.)"?$/i.exec(line)?.[1] ?? ''];

/** A header over even rows with numbers in them, which are not themselves numbers with commas. */
export const isPlainTable = (head: Uint8Array): boolean =>
  Object.values(DELIMITER_OF)
    .map((delimiter) => trial(head, delimiter))
    .some(
      ({ width, evenness, hasHeader, amounts }) => width > 1 && evenness > 0.9 && hasHeader && amounts > 0,
    ) && trial(head, 'none').amounts < 0.5;

/** The separator that cuts the first rows most evenly. `isTabbed` is for a file whose name says so. */
export function guessDelimiter(head: Uint8Array, isTabbed = false): Delimiter | 'aligned' {
  const trials = Object.values(DELIMITER_OF)
    .map((delimiter) => trial(head, delimiter))
    .filter(({ width, isPadding }) => width > 1 && !isPadding);
  // Commas are common inside cells, and tabs are not.
  const tabs = trials.find(({ delimiter }) => delimiter === 'tab');
  if (tabs && (isTabbed || tabs.evenness === 1)) return 'tab';
  const score = ({ evenness, hasHeader, amounts }: Trial): number =>
    evenness + (hasHeader ? 0.25 : 0) + (evenness === 1 && amounts > 0 ? 0.3 : 0);
  const best = trials.reduce<Trial | undefined>((a, b) => (a && score(a) >= score(b) ? a : b), undefined);
  if (best?.hasHeader && best.evenness === 1) return best.delimiter;
  const spaced = trial(head, 'whitespace');
  if (best) {
    // Tabs that only align, or commas that are only decimal marks, leave the header out.
    const isSpaced = !best.hasHeader && spaced.evenness === 1 && best.evenness < 1 && spaced.amounts > 0;
    if (isSpaced && spaced.width > 1) return 'whitespace';
    const single = trial(head, 'none');
    return !best.hasHeader && best.evenness < 1 && single.hasHeader && single.amounts > 0.7
      ? 'none'
      : best.delimiter;
  }
  if (trial(head, 'none').amounts > 0.7) return 'none';
  // Empty cells, or spaces within cells, leave only the alignment to go by.
  const lines = linesIn(head).slice(0, HEAD_ROWS);
  const isPadded = lines.some((line) => /\S {2,}\S/.test(line)) && !lines.some((line) => /[\t"]/.test(line));
  if (spaced.evenness < 1 && isPadded && columnStarts(lines).length >= Math.max(2, spaced.leastWidth))
    return 'aligned';
  const isTable =
    spaced.amounts > 0
      ? spaced.hasHeader || spaced.evenness > 0.5
      : spaced.evenness === 1 && (isPadded || spaced.width > 2);
  return spaced.width > 1 && isTable ? 'whitespace' : 'none';
}
