import { type Phrase, sentence, type SentenceBlock } from '../../blocks/block';
import { covarianceFor, type Fit } from '../../model/fit';
import { comparable } from '../../model/scores';
import type { Context } from '../result';
import { responseLabel } from '../wording';
import { findings } from './findings';

/** Never rounds up to all of it, or down to none. */
export function shareText(fraction: number): string {
  if (fraction > 0.9995 && fraction < 1) return 'over 99.9%';
  if (fraction < 0.0005 && fraction > 0) return 'under 0.1%';
  return `${(100 * fraction).toFixed(fraction < 1 && (fraction > 0.99 || fraction < 0.01) ? 1 : 0)}%`;
}

/** What R² is a share of the variation in. */
export function explainedLabel(fit: Fit): string {
  const label = fit.encoding.outcome ? fit.encoding.scale.label : responseLabel(fit);
  return fit.plan.offset ? `${label} less the offset` : label;
}

/** `share` is of the variation in z, as the kind measures it. */
export function explainedPhrases(fit: Fit, context: Context, share: number): Phrase[] {
  const { intercept, scale } = fit.encoding;
  const z = explainedLabel(fit);
  const isOwnScale = intercept && fit.link.isLinear;
  const own: Phrase[] = ['The model explains ', { strong: shareText(share) }, ` of the variation in ${z}`];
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
  const onY = { strong: shareText(r2) };
  return intercept
    ? [...own, ', and ', onY, ` of that in ${scale.label} itself.`]
    : ['The model explains ', onY, ` of the variation in ${scale.label} about its mean.`];
}

/** The answer in a sentence or two, before any table. */
export function headline(fit: Fit, context: Context, explained: () => Phrase[]): SentenceBlock {
  if (!fit.encoding.terms.length)
    return sentence(
      `The model has no terms yet, so it predicts the same ${fit.encoding.scale.label} for every row.`,
    );
  if (covarianceFor(fit).df === 0)
    return sentence(
      'The model has a coefficient for every row, so it passes through them all and cannot be tested.',
    );
  const found = findings(fit, context);
  return sentence(...explained(), ...(found ? [` ${found}`] : []));
}
