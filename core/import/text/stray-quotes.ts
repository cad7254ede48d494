import { lookOf } from '../layout';
import type { Delimiter } from '../settings';
import { CR, decodeFields, FieldFinder, LF } from './fields';

/** Enough lines to tell rows from prose. */
const EXAMINED_LINES = 20;

/**
 * Two stray quotes would make one cell of the rows between them. They are stray if those lines, each taken alone,
 * are rows of this table: with its number of fields, and no words where it has numbers.
 */
export class StrayQuotes {
  private readonly finder: FieldFinder;

  constructor(
    private readonly bytes: Uint8Array,
    delimiter: Delimiter,
    /** For each column of the table. */
    private readonly holdsAmounts: readonly boolean[],
  ) {
    this.finder = new FieldFinder(bytes, delimiter);
    this.finder.joinsLines = false;
  }

  /** For a field of column `first`, which begins at `start` and whose closing quote is at `close`. */
  swallowRows(start: number, close: number, first: number): boolean {
    const { bytes, finder, holdsAmounts } = this;
    let lines = 0;
    let misfits = 0;
    let amounts = 0;
    for (let at = start; at <= close && lines < EXAMINED_LINES;) {
      if (bytes[at] === LF || bytes[at] === CR) {
        at++;
        continue;
      }
      const spans: number[] = [];
      let column = lines ? 0 : first;
      for (; at >= 0; column++) {
        at = finder.advance(finder.next(at));
        if (holdsAmounts[column] && (lines > 0 || column > first)) spans.push(finder.start, finder.end, 0);
      }
      at = -1 - at;
      const looks =
        column === holdsAmounts.length ? decodeFields(bytes, spans).split('\0').map(lookOf) : undefined;
      if (!looks || looks.includes('word')) misfits++;
      else if (lines > 0) amounts += looks.filter((look) => look === 'amount').length;
      lines++;
      // A long run of rows may have a flawed one.
      if (misfits > lines / 5 && (lines === 1 || misfits > 2)) return false;
    }
    const separators = (lines - 1) * (holdsAmounts.length - 1);
    return misfits <= lines / 5 && (holdsAmounts.includes(true) ? amounts > 0 : separators > 3);
  }
}
