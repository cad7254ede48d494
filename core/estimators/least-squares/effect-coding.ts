import { factorsOf } from '../../design/encoding';
import { effectCodedChoices, type Systems } from '../../infer/checks/collinearity';
import { remember } from '../../runtime/remember';
import type { LeastSquaresFit } from './fit';
import { refit } from './fitting';

/** The same model with every factor coded to sum to zero. */
export function withEffectCoding(fit: LeastSquaresFit): LeastSquaresFit {
  const factors = factorsOf(fit.encoding);
  if (factors.every(({ coding }) => coding === 'effect')) return fit;
  return remember(withEffectCoding, [fit], () => refit(fit, { factors: effectCodedChoices(fit.encoding) }));
}

export const systemsOf = (fit: LeastSquaresFit): Systems => ({
  own: fit,
  effectCoded: () => withEffectCoding(fit),
});
