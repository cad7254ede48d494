import { indices } from '../numeric/sums';
import { packedIndex } from '../numeric/symmetric';
import type { Pool } from './pool';
import { type BestBySize, GROWTH_PER_TERM } from './best-by-size';

/** Sweeping the inverse loses as many digits as the largest variance inflation has. */
const MOST_SWEPT_INFLATION = 1e6;

/** Whether every candidate is one column that can come and go freely, in a well-conditioned fit. */
export const suitsDownward = ({ candidates, fit: { solution } }: Pool): boolean =>
  candidates.every(({ columns, needs }) => columns.length === 1 && !needs.length) &&
  !solution.aliased.length &&
  solution.sse > 0 &&
  solution.inflation <= MOST_SWEPT_INFLATION;

/** A model, by the terms that may still leave it: their coefficients and their block of (X′X)⁻¹. */
interface Node {
  terms: Int32Array;
  coefficients: Float64Array;
  inverse: Float64Array;
  /** What dropping each would add to the SSE, and their places from the cheapest up. */
  costs: Float64Array;
  order: Int32Array;
}

function rankByCost({ coefficients, inverse, costs, order }: Node, count: number): void {
  const width = order.length;
  for (let i = 0; i < count; i++) {
    const cost = (costs[i] = (coefficients[i] * coefficients[i]) / inverse[i * width + i]);
    let place = i;
    for (; place > 0 && costs[order[place - 1]] > cost; place--) order[place] = order[place - 1];
    order[place] = i;
  }
}

/** Makes `child` the model without the j-th cheapest term, for the terms cheaper than that: enough to cost them. */
function sweepDiagonal(child: Node, { terms, coefficients, inverse, order }: Node, j: number): void {
  const width = order.length;
  const pivot = order[j];
  for (let a = 0; a < j; a++) {
    const row = order[a];
    const multiple = inverse[pivot * width + row] / inverse[pivot * width + pivot];
    child.terms[a] = terms[row];
    child.coefficients[a] = coefficients[row] - multiple * coefficients[pivot];
    child.inverse[a * width + a] = inverse[row * width + row] - multiple * inverse[pivot * width + row];
  }
}

/** The rest of the sweep, which only a node with a branch to follow needs. */
function sweepRest({ inverse: swept }: Node, { inverse, order }: Node, j: number): void {
  const width = order.length;
  const pivot = order[j];
  for (let a = 1; a < j; a++) {
    const row = order[a];
    const multiple = inverse[pivot * width + row] / inverse[pivot * width + pivot];
    for (let b = 0; b < a; b++)
      swept[a * width + b] = swept[b * width + a] =
        inverse[row * width + order[b]] - multiple * inverse[pivot * width + order[b]];
  }
}

/**
 * Furnival and Wilson's inverse tree, reordered at every node. Branch j drops the j-th cheapest term and keeps the
 * dearer ones for good, so the largest branches have the highest bounds. A node costs one sweep of what is still free.
 */
export function searchDownward(
  { candidates, fit }: Pool,
  forced: readonly number[],
  records: BestBySize,
): void {
  const all = indices(candidates.length);
  const free = all.filter((term) => !forced.includes(term));
  const width = free.length;
  const nodes = indices(width + 1).map((): Node => ({
    terms: new Int32Array(width),
    coefficients: new Float64Array(width),
    inverse: new Float64Array(width * width),
    costs: new Float64Array(width),
    order: new Int32Array(width),
  }));
  // For progress only: the rough effort of all the branches before the j-th.
  const effort = Float64Array.from(nodes, (_, j) => GROWTH_PER_TERM ** j - 1);
  const isOut = new Uint8Array(all.length);

  function visit(depth: number, count: number, sse: number, done: number, share: number): void {
    const node = nodes[depth];
    const { terms, costs, order } = node;
    const size = all.length - depth;
    records.tick(count * count, done);
    rankByCost(node, count);
    const least = sse + costs[order[0]];
    if (least < records.sse[size - 1]) offer(least, terms[order[0]]);
    let isSwept = depth === 0;
    const unit = share / effort[count];
    for (let j = 1; j < count; j++) {
      const bound = sse + costs[order[j]];
      if (!records.canImprove(bound, size - j - 1, size - 2)) continue;
      if (!isSwept) sweepRest(node, nodes[depth - 1], count);
      isSwept = true;
      sweepDiagonal(nodes[depth + 1], node, j);
      const term = terms[order[j]];
      isOut[term] = 1;
      visit(depth + 1, j, bound, done + unit * effort[j], unit * (effort[j + 1] - effort[j]));
      isOut[term] = 0;
    }
  }

  const offer = (sse: number, leaving: number): void =>
    records.offer(
      sse,
      all.filter((term) => !isOut[term] && term !== leaving),
    );

  const { coefficients, inverse, sse } = fit.solution;
  const columns = free.map((term) => candidates[term].columns[0]);
  nodes[0].terms.set(free);
  nodes[0].coefficients.set(columns.map((column) => coefficients.hi[column]));
  nodes[0].inverse.set(columns.flatMap((a) => columns.map((b) => inverse.hi[packedIndex(a, b)])));
  records.offer(sse, all);
  if (width) visit(0, width, sse, 0, 1);
}
