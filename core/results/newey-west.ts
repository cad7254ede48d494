import { isNeweyWest, type NeweyWestErrors } from '../design/spec';
import { lagOf, orderFault } from '../infer/newey-west';
import type { Fit } from '../model/fit';
import type { Fix, Notice } from '../notice/notice';
import { counted, noticeRows } from '../notice/phrases';
import { repeatedRows, repeatText } from '../table/timeline';
import type { Context } from './result';
import { blankTimeNotices } from './time';

const NONE = 'There are no standard errors or tests:';

/** Why there are no Newey-West errors, if there are none. */
export function neweyWestFaults({ rows, plan }: Fit, errors: NeweyWestErrors, id: number): Notice[] {
  const fault = orderFault(errors, rows);
  const use = (label: string, standardErrors?: object): Fix => ({
    label,
    command: 'setStandardErrors',
    args: { id, standardErrors },
  });
  const classical = use('Use classical errors');
  const { series } = errors;
  if (fault === 'long-lag') {
    const message = `${NONE} Newey-West’s lag of ${lagOf(errors, rows.length)} must be less than the ${counted(rows.length, 'row')} used.`;
    return [
      { code: 'long-lag', message, fixes: [use('Use the usual lag', { kind: 'newey-west' }), classical] },
    ];
  }
  if (!fault || !series) return [];
  if (fault === 'blank')
    return blankTimeNotices(
      series.time,
      { table: plan.table, rows },
      `${NONE} Newey-West errors need every row’s time.`,
    );
  const group = plan.clock?.group?.name;
  const clustered =
    group === undefined ? [] : [use(`Cluster errors by ${group}`, { kind: 'cluster', columns: [group] })];
  const repeated = repeatedRows(series, rows);
  const message = `${NONE} Newey-West errors need one row for each time, but ${repeatText(series, repeated)}. For several series, cluster the errors by their groups.${group === undefined ? ' Otherwise correct or exclude the repeats.' : ''}`;
  return [{ code: 'repeated-times', message, rows: noticeRows(repeated), fixes: [...clustered, classical] }];
}

/** The lag and the order that were used. */
export function neweyWestNote({ rows }: Fit, { standardErrors: errors }: Context): string | undefined {
  if (!isNeweyWest(errors)) return undefined;
  return `They allow for correlation up to ${counted(lagOf(errors, rows.length), 'row')} apart, in the order of ${errors.series?.time.name ?? 'the table'}.`;
}
