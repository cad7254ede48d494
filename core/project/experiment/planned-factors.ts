import { MOST_RUNS } from '../../design/experiment/request';
import { allRows } from '../../table/rows';
import { fewValues } from '../../table/summary';
import { type Column, findColumn } from '../../table/table';
import type { Project } from '../project';

/** The experiment's factors that are still in the table, each with its low and high, or else all its levels. */
export function plannedFactors({
  experiment,
  table,
}: Project): { column: Column; levels: number[] | string[] }[] {
  return (experiment?.factors ?? []).flatMap(({ column: name, ends }) => {
    const column = findColumn(table, name);
    if (!column) return [];
    const levels =
      column.kind === 'categorical'
        ? [...column.levels]
        : (experiment?.kind === 'general' && fewValues(column.values, allRows(table.rowCount), MOST_RUNS)) ||
          (ends ?? []);
    return levels.length ? [{ column, levels }] : [];
  });
}
