import { type Moments, momentsWithout, totalWeight } from '../../linear/moments';
import { packedLength } from '../../numeric/symmetric';
import { checkpoint, defineTask } from '../../runtime/host';
import { descend, startDescent } from './descent';
import { dot, largestSize } from './vectors';
import type { FoldLosses, Solution } from './problem';
import { inOwnUnits, scaledOf } from './scaled';

/** Minimizes SSE/2n + λ(α‖β‖₁ + (1 − α)‖β‖²/2s) at each λ. */
export function pathOf(moments: Moments, lambdas: readonly number[], alpha: number): Solution[] {
  const scaled = scaledOf(moments);
  const { gradient, means, spreads } = scaled;
  const count = gradient.length;
  const descent = startDescent(scaled.correlate, new Float64Array(count), gradient, largestSize(gradient));
  return lambdas.map((lambda) => {
    if (count > 100) checkpoint();
    if (descent.scale) descend(descent, lambda * alpha, (lambda * (1 - alpha)) / spreads[count]);
    const slopes = inOwnUnits(descent.values, scaled);
    return { intercept: means[count] - dot(slopes, means, count), slopes };
  });
}

/** Σw(z − x′b)² = v′Mv with v = (b, −1), for each solution. */
function squaredErrors({ sums, size }: Moments, path: readonly Solution[]): Float64Array {
  const rows = Array.from({ length: size - 1 }, (_, a) => sums.hi.subarray(packedLength(a)));
  const v = new Float64Array(size - 1).fill(-1);
  return Float64Array.from(path, ({ intercept, slopes }) => {
    v[0] = intercept;
    v.set(slopes, 1);
    let total = 0;
    for (let a = 0; a < v.length; a++) if (v[a]) total += v[a] * (2 * dot(rows[a], v, a) + rows[a][a] * v[a]);
    return Math.max(0, total);
  });
}

export const foldLosses = (
  training: Moments,
  testing: Moments,
  lambdas: readonly number[],
  alpha: number,
): FoldLosses => ({
  weight: totalWeight(testing),
  losses: squaredErrors(testing, pathOf(training, lambdas, alpha)),
});

interface Job {
  total: Moments;
  parts: Moments[];
  lambdas: readonly number[];
  alpha: number;
}

export const lossesOnThreads = defineTask('penalized-folds', ({ total, parts, lambdas, alpha }: Job, fold) =>
  foldLosses(momentsWithout(total, parts[fold]), parts[fold], lambdas, alpha),
);
