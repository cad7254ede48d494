import { linearValues, spreadForm, withoutResponse } from '../../linear/along-rows';
import { toBasis } from '../../linear/row-pass';
import { copyInto, store, Wide, type WideArray, wideArray } from '../../numeric/double-double';
import { packedIndex } from '../../numeric/symmetric';
import type { Data } from '../../table/data';
import { batchesOf, readPlaces } from './batches';
import type { MixedFit } from './fit';
import { alongSums, type GroupSums } from './group-sums';
import { type Point, shrinkage } from './profile';

/** M⁻¹sⱼ. `form` is M⁻¹ as `toBasis` gives it, with the entries off its diagonal doubled. */
function timesSums(
  form: WideArray,
  { starts, columns, values }: GroupSums,
  group: number,
  size: number,
): WideArray {
  const out = wideArray(size);
  const total = new Wide();
  for (let row = 0; row < out.hi.length; row++) {
    total.set(0);
    for (let a = starts[group]; a < starts[group + 1]; a++) {
      const at = packedIndex(row, columns[a]);
      const share = row === columns[a] ? 1 : 0.5;
      total.addProduct(share * form.hi[at], share * form.lo[at], values.hi[a], values.lo[a]);
    }
    store(out, row, total);
  }
  return out;
}

const inverseOnBasis = ({ coefficients }: MixedFit, { inverse }: Point): WideArray =>
  toBasis(spreadForm(coefficients, inverse), coefficients.layout);

/**
 * The coefficients' part in the variance of each row's fitted value, over σ²: x̃′M⁻¹x̃ with x̃ = x − γaⱼsⱼ.
 * `codes` are the rows' groups; a new one has x̃ = x.
 */
export function fixedSpreads(fit: MixedFit, point: Point, data: Data, codes: Int32Array): Float64Array {
  const { coefficients, problem } = fit;
  const { spread } = linearValues(coefficients, data, point.inverse);
  const form = inverseOnBasis(fit, point);
  const reading = { layout: withoutResponse(coefficients.layout), exact: problem.isDelicate };
  const { basisSize } = reading.layout;
  const across = new Wide();
  for (const { first, count, places } of batchesOf(codes, fit.groups.count, reading.layout)) {
    const solved = wideArray(count * basisSize);
    const own = new Float64Array(count);
    for (const group of new Set(Array.from(places, (place) => codes[place]))) {
      const vector = timesSums(form, problem.sums, group, basisSize);
      copyInto(solved, vector, (group - first) * basisSize);
      own[group - first] = alongSums(problem.sums, group, vector);
    }
    readPlaces(reading, data, places, (slots, block) =>
      block.forEach((place, i) => {
        const group = codes[place];
        across.set(0);
        for (const { hi, lo, columns } of slots) {
          const at = (group - first) * basisSize + columns[i];
          across.addProduct(hi[i], lo[i], solved.hi[at], solved.lo[at]);
        }
        const share = point.ratio * shrinkage(point.ratio, problem.sizes[group]);
        spread[place] = Math.max(
          0,
          spread[place] - 2 * share * across.hi + share * share * own[group - first],
        );
      }),
    );
  }
  return spread;
}

/** What stays unknown of a group's effect once the coefficients are known, over σ². A new group's is all of γ. */
export const effectSpread = ({ problem }: MixedFit, { ratio }: Point, group: number): number =>
  group < 0 ? ratio : ratio * shrinkage(ratio, problem.sizes[group]);
