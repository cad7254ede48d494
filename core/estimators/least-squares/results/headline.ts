import { type Phrase, sentence, type SentenceBlock } from '../../../blocks/block';
import { isUntransformed } from '../../../design/response';
import { comparable } from '../../../model/scores';
import type { Context } from '../../../results/result';
import { findings } from '../../../results/summary/findings';
import { responseLabel } from '../../../results/wording';
import type { LeastSquaresFit } from '../fit';
import { residualDf, rSquared } from '../statistics';

/** Never rounds up to all of it, or down to none. */
function shareText(fraction: number): string {
  if (fraction > 0.9995 && fraction < 1) return 'over 99.9%';
  if (fraction < 0.0005 && fraction > 0) return 'under 0.1%';
  return `${(100 * fraction).toFixed(fraction < 1 && (fraction > 0.99 || fraction < 0.01) ? 1 : 0)}%`;
}

function explained(fit: LeastSquaresFit, context: Context): Phrase[] {
  const { intercept, scale } = fit.encoding;
  const z = responseLabel(fit);
  const isOwnScale = intercept && (isUntransformed(scale) || scale.power === 1);
  const own: Phrase[] = [
    'The model explains ',
    { strong: shareText(rSquared(fit)) },
    ` of the variation in ${z}`,
  ];
  if (isOwnScale) return [...own, '.'];
  const { r2 } = comparable(fit, context.backTransform);
  if (Number.isNaN(r2)) return intercept ? [...own, '.'] : ['The model has no intercept.'];
  if (r2 < 0)
    return [
      ...(intercept ? [...own, ', but it'] : ['The model']),
      ` fits ${scale.label} `,
      { strong: 'worse than its mean' },
      ' does.',
    ];
  const share = { strong: shareText(r2) };
  return intercept
    ? [...own, ', and ', share, ` of that in ${scale.label} itself.`]
    : ['The model explains ', share, ` of the variation in ${scale.label} about its mean.`];
}

/** The answer in a sentence or two, before any table. */
export function headline(fit: LeastSquaresFit, context: Context): SentenceBlock {
  if (!fit.encoding.terms.length)
    return sentence(
      `The model has no terms yet, so it predicts the same ${fit.encoding.scale.label} for every row.`,
    );
  if (!residualDf(fit))
    return sentence(
      'The model has a coefficient for every row, so it passes through them all and cannot be tested.',
    );
  const found = findings(fit, context);
  return sentence(...explained(fit, context), ...(found ? [` ${found}`] : []));
}
