import { labelIn } from '../design/plan';
import type { Fit } from '../model/fit';
import { absorbedColumns, sharedGroups } from '../model/groups';
import { counted, listText } from '../notice/phrases';
import { columnNamed } from '../table/table';

/** "50,000 levels absorbed", or nothing if the model does not absorb this column. */
export function absorbedText(fit: Fit, name: string): string {
  if (!absorbedColumns(fit).includes(name)) return '';
  return `${counted(sharedGroups(columnNamed(fit.table, name), fit.rows).count, 'level')} absorbed`;
}

/** "worker: 50,000 levels absorbed.", for each absorbed factor. */
export const absorbedNotes = (fit: Fit): string[] =>
  absorbedColumns(fit).map((name) => `${labelIn(fit.plan, name)}: ${absorbedText(fit, name)}.`);

export const averageGroupNote = (fit: Fit): string | undefined =>
  absorbedColumns(fit).length
    ? `Absorbed effects of ${listText(absorbedColumns(fit))} are at their average.`
    : undefined;
