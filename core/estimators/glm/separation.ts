import type { EncodedTerm } from '../../design/encoding';
import { relativesOf } from '../../infer/wald';
import { unlessRefused } from '../../notice/notice';
import { remember } from '../../runtime/remember';
import { type RowSet, subtractRows } from '../../table/rows';
import type { GlmFit } from './fit';
import { withoutTerms } from './without-terms';

/** Rows that the terms predict without error, so that the likelihood has no maximum. */
export interface Separation {
  /** Every row; some rows of a yes/no response; or rows whose counts are all 0. */
  kind: 'complete' | 'quasi-complete' | 'zero-counts';
  rows: RowSet;
  /** Terms that separate those rows by themselves, none of which can be spared. */
  terms: EncodedTerm[];
  /** The design columns whose coefficients have no finite estimate. */
  columns: number[];
}

/** Drops the terms one at a time, the last first, as long as the same rows stay separated. */
function causesOf(fit: GlmFit, columns: readonly number[], count: number): EncodedTerm[] {
  const { encoding } = fit;
  const isInvolved = (term: EncodedTerm): boolean => term.columns.some((column) => columns.includes(column));
  const dropped = encoding.terms.filter((term) => !isInvolved(term));
  const causes: EncodedTerm[] = [];
  for (const term of encoding.terms.filter(isInvolved).toReversed()) {
    if (relativesOf(encoding, term).some((relative) => causes.includes(relative))) continue;
    const isSpare = unlessRefused(() => withoutTerms(fit, [...dropped, term]))?.separated === count;
    if (isSpare) dropped.push(term);
    else causes.unshift(term);
  }
  return causes;
}

/** Undefined for a fit whose estimates are all finite. */
export function separationOf(fit: GlmFit): Separation | undefined {
  const columns = fit.coefficients.unbounded;
  if (!columns) return undefined;
  return remember(separationOf, [fit], () => {
    const rest = fit.maximum.rest.rows;
    const rows = subtractRows(fit.rows, rest);
    const ofYesNo = rest.length ? 'quasi-complete' : 'complete';
    const kind = fit.family.response === 'count' ? 'zero-counts' : ofYesNo;
    return { kind, rows, terms: causesOf(fit, columns, rows.length), columns };
  });
}
