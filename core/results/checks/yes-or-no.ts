import { formatCell } from '../../blocks/format';
import { isTuned, kindName } from '../../formula/kind';
import type { Fit } from '../../model/fit';
import { absorbedColumns } from '../../model/groups';
import { predictedValues } from '../../model/own-predictions';
import type { Notice } from '../../notice/notice';
import { counted, noticeRows } from '../../notice/phrases';
import { filterRows } from '../../table/rows';
import { extentOf } from '../../table/table';
import type { Context } from '../result';
import { otherKind } from './other-kind';

/** A group that is all of one outcome is fitted at 0 or 1, give or take this. */
const ROUNDING = 1e-9;

/** For a kind that takes a yes/no response as a number like any other. */
export function straightLineNotices(fit: Fit, context: Context): Notice[] {
  const { outcome, scale } = fit.encoding;
  const { kind } = fit.plan.formula;
  if (!outcome) return [];
  const fitted = predictedValues(fit, context.backTransform);
  const outside = filterRows(fit.rows, (_, i) => fitted[i] < -ROUNDING || fitted[i] > 1 + ROUNDING);
  const { min, max } = extentOf(fitted);
  const [from, to] = [min, max].map((value) => formatCell(value, 'number', 3));
  const range = outside.length
    ? `This one leaves 0 to 1 in ${counted(outside.length, 'row')}: it runs from ${from} to ${to}.`
    : 'This one stays within 0 to 1 on these rows, but nothing holds it there.';
  return [
    {
      code: 'line-on-yes-no',
      tone: 'warning',
      message: `${scale.label} is a yes or a no, and a straight line is fitted to the probability that it is ${outcome.event}. ${range} Its errors cannot be normal.`,
      rows: outside.length ? noticeRows(outside) : undefined,
      fixes: absorbedColumns(fit).length
        ? []
        : otherKind(isTuned(kind) ? kindName(kind) : 'logistic', 'logistic', context),
    },
  ];
}
