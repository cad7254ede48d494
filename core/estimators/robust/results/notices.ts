import { formatCell } from '../../../blocks/format';
import { methodFor } from '../../../model/back-transform';
import type { Notice } from '../../../notice/notice';
import { counted, countText, noticeRows } from '../../../notice/phrases';
import { mean } from '../../../numeric/sums';
import { otherKind } from '../../../results/checks/other-kind';
import type { Context } from '../../../results/result';
import { PLAIN_KIND } from '../../../formula/kind';
import type { RobustFit } from '../fit';
import { residuals, robustWeights, rowsBelow } from '../per-row';

/** A row of less weight lies over 2.69 scales from the fit, as 1 normal error in 140 does. */
export const LOW_WEIGHT = 0.5;
const LEAST_NOTED_LIFT = 1.1;

export function zeroScaleNotices(fit: RobustFit, context: Context): Notice[] {
  const off = rowsBelow(fit, 1);
  if (fit.scale || !off.length) return [];
  const count = fit.rows.length;
  return [
    {
      code: 'zero-scale',
      message: `The robust scale is 0, because ${countText(count - off.length)} of the ${counted(count, 'row')} lie exactly on the fit. The ${off.length > 1 ? 'others get' : 'other gets'} no weight, and there are no standard errors, tests or intervals.`,
      rows: noticeRows(off),
      fixes: otherKind(PLAIN_KIND, 'least squares', context),
    },
  ];
}

/** Smearing averages over every residual, so outliers that the fit withstood come back in its predictions. */
export function smearingNotices(fit: RobustFit, { backTransform }: Context): Notice[] {
  const { ratio } = fit.link;
  if (!ratio || methodFor(fit, backTransform) !== 'smearing') return [];
  const weights = robustWeights(fit);
  const factors = residuals(fit).map((e) => Math.exp(e / ratio.unit));
  const lift = mean(factors) / mean(factors.filter((_, i) => weights[i] >= LOW_WEIGHT));
  if (!(lift >= LEAST_NOTED_LIFT && lift < Infinity)) return [];
  return [
    {
      code: 'smeared-outliers',
      message: `Predictions of ${fit.encoding.scale.label} come back from the logarithm by smearing, which counts outliers in full: here they multiply every prediction by ${formatCell(lift, 'number', 3)}. The medians on the Predict tab are free of that.`,
      rows: noticeRows(rowsBelow(fit, LOW_WEIGHT)),
    },
  ];
}
