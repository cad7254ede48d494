import { cellCodes, cellCount, rowsPerCell } from '../design/cells';
import { factorsOf, type FactorVariable } from '../design/encoding';
import { levelCodes, levelsIn } from '../design/factor';
import { type Gap, type GapCause, gapsIn, withoutGaps } from '../design/usable-rows';
import type { Data } from '../table/data';
import { filterRows, type RowSet, subtractRows } from '../table/rows';
import { columnNamed } from '../table/table';
import type { Fit } from './fit';
import { absorbedColumns, fittedGroups, groupLabels } from './groups';

const MOST_CELLS = 1e6;

/** The factors of each term that has some, the simplest first. */
export function factorGroups({ encoding }: Fit): FactorVariable[][] {
  const groups = encoding.terms.map((term) => factorsOf(encoding, term));
  const distinct = new Map(
    groups.map((factors) => [JSON.stringify(factors.map(({ name }) => name)), factors]),
  );
  return [...distinct.values()]
    .filter((factors) => factors.length && cellCount(factors) <= MOST_CELLS)
    .sort((a, b) => a.length - b.length);
}

/** Why the rows of `failed`, for which `fit` gave no prediction, got none. Each row is in at least one Gap. */
export function whyUnpredictable(fit: Fit, failed: Data): Gap[] {
  const { table } = failed;
  const gaps = gapsIn(fit.plan.needed, failed);
  let rows = withoutGaps(failed.rows, gaps);
  const explain = (lost: RowSet, cause: (data: Data) => GapCause): void => {
    if (lost.length) gaps.push({ cause: cause({ table, rows: lost }), rows: lost });
    rows = subtractRows(rows, lost);
  };
  for (const factor of factorsOf(fit.encoding)) {
    const codes = levelCodes(factor, { table, rows });
    explain(
      filterRows(rows, (_, i) => codes[i] < 0),
      (lost) => ({ kind: 'unseen-levels', factor: factor.label, levels: levelsIn(factor.source, lost) }),
    );
  }
  for (const name of absorbedColumns(fit)) {
    const codes = fittedGroups(fit, name, { table, rows });
    explain(
      filterRows(rows, (_, i) => codes[i] < 0),
      (lost) => ({
        kind: 'unseen-levels',
        factor: name,
        levels: groupLabels(columnNamed(table, name), lost.rows),
      }),
    );
  }
  const { fitted } = fit.linear({ table, rows });
  explain(
    filterRows(rows, (_, i) => fitted[i] === fitted[i]),
    () => ({ kind: 'no-inverse', response: fit.encoding.scale.label }),
  );
  for (const factors of factorGroups(fit).filter((group) => group.length > 1)) {
    const [counts, cells] = [rowsPerCell(factors, fit), cellCodes(factors, { table, rows })];
    const empty = [...new Set(cells)].filter((cell) => !counts[cell]);
    explain(
      filterRows(rows, (_, i) => !counts[cells[i]]),
      () => ({ kind: 'unseen-cells', factors, cells: empty }),
    );
  }
  explain(rows, () => ({ kind: 'not-estimable' }));
  return gaps;
}
