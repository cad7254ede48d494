import { cellLabel } from '../design/cells';
import type { Gap, GapCause, UsableRows } from '../design/usable-rows';
import { columnsIn, type Expression, nodesOf } from '../formula/expression';
import { variableLabel, type Labels, relabelled } from '../formula/label';
import { conditionLabel } from '../formula/subset';
import type { Notice } from '../notice/notice';
import { capitalized, counted, firstOf, listText, noticeRows, rowsText } from '../notice/phrases';
import { columnLabels } from '../table/names';
import { namedRows } from '../table/row-names';
import { type RowSet, rowSet } from '../table/rows';
import type { Table } from '../table/table';

function whyUndefined(expression: Expression): string {
  const label = variableLabel(expression);
  // Only the coding of a yes/no response holds a NaN.
  if (nodesOf(expression).some((node) => node.type === 'number' && Number.isNaN(node.value)))
    return `${listText(columnsIn(expression))} is neither of the model’s two outcomes`;
  if (expression.type !== 'call' || !/^(log|log10|log2|sqrt)$/.test(expression.name))
    return `${label} is undefined`;
  const cause = expression.name === 'sqrt' ? 'negative' : 'zero or negative';
  return `${label} is undefined, as ${variableLabel(expression.args[0].value)} is ${cause}`;
}

/** A clause such as "x is missing". */
export function causeText(cause: GapCause, labels?: Labels): string {
  switch (cause.kind) {
    case 'missing':
      // A value beyond the breaks, or a new group, leaves a gap though every cell is filled in.
      return `${labels?.get(cause.column) ?? cause.column}${cause.summary ? `, which is ${cause.summary}, has no value` : ' is missing'}`;
    case 'no-weight':
      return `the weight ${labels?.get(cause.column) ?? cause.column} is missing or zero`;
    case 'undefined':
      return whyUndefined(labels ? relabelled(cause.expression, labels) : cause.expression);
    case 'outside-subset':
      return `the condition ${conditionLabel(cause.expression)} is not met`;
    case 'unseen-levels':
      return `${cause.factor} has a level that the fitting rows lack (${listText(cause.levels, 5)})`;
    case 'unseen-cells': {
      const cells = cause.cells.map((cell) => cellLabel(cause.factors, cell));
      return `the combination of levels is one that the fitting rows lack (${listText(cells, 3)})`;
    }
    case 'no-inverse':
      return `the fitted value cannot be brought back to the scale of ${cause.response}`;
    case 'not-estimable':
      return 'the prediction needs a coefficient that is not estimable';
  }
}

export const reasonsText = (gaps: readonly { reason: string; rows: RowSet }[], table?: Table): string =>
  gaps.length > 4
    ? firstOf(
        gaps.map(({ reason, rows }) => `${reason} in ${counted(rows.length, 'row')}`),
        6,
      ).join('; ')
    : gaps
        .map(({ reason, rows }) => `${reason} in ${table ? namedRows(table, rows) : rowsText(rows)}`)
        .join('; ');

/** `table` names the columns and rows, if they are its own. */
export const gapsText = (gaps: readonly Gap[], table?: Table): string =>
  reasonsText(
    gaps.map(({ cause, rows }) => ({ reason: causeText(cause, table && columnLabels(table)), rows })),
    table,
  );

/** Rows outside a model's subset are no loss, and go unmentioned. */
export function leftOutNotice(usable: UsableRows, offered: number, table?: Table): Notice[] {
  const outside = usable.gaps.find(({ cause }) => cause.kind === 'outside-subset');
  const gaps = usable.gaps.filter((gap) => gap !== outside);
  const lost = offered - usable.rows.length - (outside?.rows.length ?? 0);
  if (!lost) return [];
  return [
    {
      code: 'rows-left-out',
      message: `${capitalized(counted(lost, 'row'))} left out: ${gapsText(gaps, table)}.`,
      rows: noticeRows(rowSet(gaps.flatMap((gap) => noticeRows(gap.rows)))),
    },
  ];
}
