import { percentText } from '../../../blocks/format';
import type { Fit } from '../../../model/fit';
import { observedValues } from '../../../model/observed';
import type { Notice } from '../../../notice/notice';
import { capitalized, noticeRows } from '../../../notice/phrases';
import { mean, sum } from '../../../numeric/sums';
import { namedRows } from '../../../table/row-names';
import type { Table } from '../../../table/table';
import { rowSet } from '../../../table/rows';

/** A wild row holds this share of the squares, and lies this many SDs from the mean. */
const WILD = { share: 0.1, distance: 4 };

/** Why nothing predicts, where a few rows hold most of the response's variation. `empty` has no terms. */
export function wildRowNotices(empty: Fit, table: Table): Notice[] {
  if (empty.encoding.outcome || empty.plan.offset || empty.plan.spec.weights !== undefined) return [];
  const y = observedValues(empty);
  const centre = mean(y);
  const squares = y.map((value) => (value - centre) ** 2);
  const total = sum(squares);
  const least = total * Math.max(WILD.share, WILD.distance ** 2 / y.length);
  const share = sum(squares.filter((square) => square > least)) / total;
  if (!(share > 0.5)) return [];
  const rows = rowSet([...empty.rows.filter((_, i) => squares[i] > least)]);
  const [hold, them] = rows.length > 1 ? ['hold', 'them'] : ['holds', 'it'];
  return [
    {
      code: 'wild-rows',
      message: `${capitalized(namedRows(table, rows))} ${hold} ${percentText(Math.floor(100 * share) / 100)} of the variation in ${empty.plan.scale.label}, which may hide what predicts the rest. Check ${them} for errors.`,
      rows: noticeRows(rows),
    },
  ];
}
