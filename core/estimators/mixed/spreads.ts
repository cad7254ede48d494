import { linearValues, spreadForm, withoutResponse } from '../../linear/along-rows';
import { toBasis } from '../../linear/row-pass';
import { store, Wide, type WideArray, wideArray } from '../../numeric/double-double';
import { countsOf } from '../../numeric/sums';
import { packedIndex } from '../../numeric/symmetric';
import { inGroupOrder } from '../../resample/groups';
import type { Data } from '../../table/data';
import type { MixedFit } from './fit';
import { alongSums, forEachRowAt, type GroupSums } from './group-sums';
import { type Point, shrinkage } from './profile';

/** Writes M⁻¹sⱼ. `form` is M⁻¹ as `toBasis` gives it, with the entries off its diagonal doubled. */
function timesSums(
  form: WideArray,
  { starts, columns, values }: GroupSums,
  group: number,
  out: WideArray,
): void {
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
  const shifted = codes.map((code) => code + 1);
  const sizes = countsOf(shifted, fit.groups.count + 1);
  const places = inGroupOrder({ codes: shifted, sizes }).subarray(sizes[0]);
  const solved = wideArray(coefficients.layout.basisSize);
  const across = new Wide();
  let group = -1;
  let own = 0;
  const reading = { layout: withoutResponse(coefficients.layout), exact: problem.isDelicate };
  forEachRowAt(reading, data, places, undefined, (values, columns, i, place) => {
    if (codes[place] !== group) {
      group = codes[place];
      timesSums(form, problem.sums, group, solved);
      own = alongSums(problem.sums, group, solved);
    }
    across.set(0);
    for (let k = 0; k < values.length; k++)
      across.addProduct(values[k].hi[i], values[k].lo[i], solved.hi[columns[k][i]], solved.lo[columns[k][i]]);
    const share = point.ratio * shrinkage(point.ratio, problem.sizes[group]);
    spread[place] = Math.max(0, spread[place] - 2 * share * across.hi + share * share * own);
  });
  return spread;
}

/** What stays unknown of a group's effect once the coefficients are known, over σ². A new group's is all of γ. */
export const effectSpread = ({ problem }: MixedFit, { ratio }: Point, group: number): number =>
  group < 0 ? ratio : ratio * shrinkage(ratio, problem.sizes[group]);
