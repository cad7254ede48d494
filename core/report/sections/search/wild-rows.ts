import { percentText } from '../../../blocks/format';
import { columnsIn } from '../../../formula/expression';
import { variableLabel } from '../../../formula/label';
import type { Fit } from '../../../model/fit';
import { observedValues } from '../../../model/observed';
import type { Notice } from '../../../notice/notice';
import { capitalized, noticeRows } from '../../../notice/phrases';
import { mean, sum } from '../../../numeric/sums';
import type { Setting } from '../../../search/best/setting';
import { evaluate } from '../../../table/evaluate';
import { namedRows } from '../../../table/row-names';
import { type RowSet, rowSet } from '../../../table/rows';
import type { Table } from '../../../table/table';

/** A wild row holds this share of the squares, and lies this many SDs from the mean. */
const WILD = { share: 0.1, distance: 4 };

interface Variation {
  label: string;
  values: Float64Array;
  /** The share of it that wild rows must hold to be named. */
  leastShare: number;
  effect: string;
}

function wildNotices({ label, values, leastShare, effect }: Variation, all: RowSet, table: Table): Notice[] {
  const centre = mean(values);
  const squares = values.map((value) => (value - centre) ** 2);
  const total = sum(squares);
  const least = total * Math.max(WILD.share, WILD.distance ** 2 / values.length);
  const share = sum(squares.filter((square) => square > least)) / total;
  if (!(share > leastShare)) return [];
  const rows = rowSet([...all.filter((_, i) => squares[i] > least)]);
  const [hold, them] = rows.length > 1 ? ['hold', 'them'] : ['holds', 'it'];
  return [
    {
      code: 'wild-rows',
      message: `${capitalized(namedRows(table, rows))} ${hold} ${percentText(Math.floor(100 * share) / 100)} of the variation in ${label}, which may ${effect}. Check ${them} for errors.`,
      rows: noticeRows(rows),
    },
  ];
}

/** Why nothing predicts, where a few rows hold most of the response's variation. `empty` has no terms. */
export function wildResponseNotices(empty: Fit, table: Table): Notice[] {
  if (empty.encoding.outcome || empty.plan.offset || empty.plan.spec.weights !== undefined) return [];
  const [label, values] = [empty.plan.scale.label, observedValues(empty)];
  const effect = 'hide what predicts the rest';
  return wildNotices({ label, values, leastShare: 1 / 2, effect }, empty.rows, table);
}

/** Rows that lie far out in one of the model's numbers, even after the logarithm of a skewed one. */
export function wildPredictorNotices(setting: Setting, { plan, rows }: Fit, table: Table): Notice[] {
  return setting.predictors.flatMap(({ source, plain, log = plain, isSkewed, isFactor }) => {
    if (isFactor || !columnsIn(source).some((name) => plan.predictors.includes(name))) return [];
    const values = evaluate(isSkewed ? log : plain, setting.table, rows);
    const effect = 'decide its part in the model';
    return wildNotices({ label: variableLabel(source), values, leastShare: 1 / 3, effect }, rows, table);
  });
}
