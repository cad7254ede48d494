import { indices } from '../numeric/sums';
import { checkpoint } from '../runtime/host';
import type { Pool, Vector } from './pool';
import { dot, squares, subtract } from '../numeric/vectors';
import type { BestBySize } from './best-by-size';

/** A model, and the terms that may still join it, as what the model leaves of their columns. */
interface Node {
  /** By term. */
  columns: Vector[][];
  response: Float64Array;
  /** How many coordinates are in use. */
  height: number;
  /** The response's sum of squares outside them. */
  rest: number;
}

function emptyNode({ candidates, response }: Pool): Node {
  const height = response.values.length;
  const columns = candidates.map(({ vectors }) =>
    vectors.map(({ floor }) => ({ values: new Float64Array(height), floor })),
  );
  return { columns, response: new Float64Array(height), height, rest: 0 };
}

/** Copies the first `height` coordinates of `terms`, and sets the response's others aside. */
function copy(to: Node, from: Node, terms: readonly number[], count: number, height: number): void {
  for (let t = 0; t < count; t++) {
    const columns = from.columns[terms[t]];
    for (let c = 0; c < columns.length; c++) {
      const source = columns[c].values;
      const target = to.columns[terms[t]][c].values;
      for (let i = 0; i < height; i++) target[i] = source[i];
    }
  }
  for (let i = 0; i < height; i++) to.response[i] = from.response[i];
  to.height = height;
  to.rest = from.rest + squares(from.response, height, from.height);
}

/**
 * Turns each column of `term` onto the first or last of the coordinates `from` to `to`, by reflections that the
 * response and `others[start..end]` follow. Returns how many columns were not aliased.
 */
function eliminate(
  node: Node,
  term: number,
  others: readonly number[],
  start: number,
  end: number,
  from: number,
  isDownward: boolean,
): number {
  const own = node.columns[term];
  let to = node.height;
  let rank = 0;
  for (let c = 0; c < own.length; c++) {
    if (to - from > 100) checkpoint();
    const normal = own[c].values;
    const left = squares(normal, from, to);
    if (left <= own[c].floor) {
      normal.fill(0, from, to);
      continue;
    }
    const axis = isDownward ? to - 1 : from;
    const length = Math.sqrt(left) * (normal[axis] < 0 ? -1 : 1);
    normal[axis] += length;
    const scale = 1 / (length * normal[axis]);
    subtract(node.response, scale * dot(node.response, normal, from, to), normal, from, to);
    for (let t = start - 1; t < end; t++) {
      const columns = t < start ? own : node.columns[others[t]];
      for (let k = t < start ? c + 1 : 0; k < columns.length; k++)
        subtract(columns[k].values, scale * dot(columns[k].values, normal, from, to), normal, from, to);
    }
    for (let i = from; i < to; i++) normal[i] = i === axis ? -length : 0;
    if (isDownward) to--;
    else from++;
    rank++;
  }
  return rank;
}

/**
 * Builds models up from the forced terms. At each node the free terms are put in order of merit, and branch j takes
 * term j and rules out the better ones. Fitting all that it has left bounds every model in it.
 * Only reflections are used, so factors, aliased columns and more columns than rows need no special care.
 */
export function searchUpward(pool: Pool, forced: readonly number[], records: BestBySize): void {
  const { candidates } = pool;
  const all = indices(candidates.length);
  const nodes: Node[] = [];
  const nodeAt = (depth: number): Node => (nodes[depth] ??= emptyNode(pool));
  const trial = emptyNode(pool);
  const isIn = new Uint8Array(all.length);
  const merit = new Float64Array(all.length);
  const hasNeeds = candidates.some(({ needs }) => needs.length);
  const isReady = (term: number): boolean => candidates[term].needs.every((need) => isIn[need]);

  function sseWith(node: Node, term: number, sse: number): number {
    const { height, response } = node;
    if (node.columns[term].length > 1) {
      copy(trial, node, [term], 1, height);
      return trial.rest + squares(trial.response, eliminate(trial, term, all, 0, 0, 0, false), height);
    }
    const [{ values, floor }] = node.columns[term];
    const left = squares(values, 0, height);
    return left > floor ? sse - dot(values, response, 0, height) ** 2 / left : sse;
  }

  /** `free` lists a term before any that it needs. */
  function visit(depth: number, free: number[], size: number, done: number, share: number): void {
    const node = nodeAt(depth);
    records.tick(free.length * node.height, done);
    const sse = node.rest + squares(node.response, 0, node.height);
    for (const term of free) {
      merit[term] = -sseWith(node, term, sse);
      if (-merit[term] < records.sse[size + 1] && isReady(term))
        records.offer(
          -merit[term],
          all.filter((other) => isIn[other] || other === term),
        );
    }
    if (size + 2 > records.mostTerms || free.length < 2) return;
    if (hasNeeds)
      for (const term of free)
        for (const need of candidates[term].needs) merit[need] = Math.max(merit[need], merit[term]);
    free.sort((a, b) => merit[a] - merit[b] || b - a);
    const heights: number[] = [];
    for (let j = 0, rank = 0; j < free.length; j++)
      heights.push((rank += eliminate(node, free[j], free, j + 1, free.length, rank, false)));
    for (let j = free.length - 1; j > 0; j--, done += share) {
      share /= 2;
      const bound = node.rest + squares(node.response, heights[j], node.height);
      if (!records.canImprove(bound, size + 2, size + j + 1)) break;
      const term = free[j];
      if (!isReady(term)) continue;
      isIn[term] = 1;
      const earlier = free.slice(0, j);
      const left = hasNeeds
        ? earlier.filter((other) =>
            candidates[other].needs.every((need) => isIn[need] || earlier.includes(need)),
          )
        : earlier;
      const child = nodeAt(depth + 1);
      copy(child, node, free, j + 1, heights[j]);
      const height = heights[j] - eliminate(child, term, left, 0, left.length, 0, true);
      child.height = height;
      visit(depth + 1, left, size + 1, done, share);
      isIn[term] = 0;
    }
  }

  const root = nodeAt(0);
  const { response } = pool;
  const whole = {
    columns: candidates.map(({ vectors }) => vectors),
    response: response.values,
    height: response.values.length,
    rest: 0,
  };
  copy(root, whole, all, all.length, whole.height);
  for (const term of forced) {
    isIn[term] = 1;
    const free = all.filter((other) => !isIn[other]);
    root.height -= eliminate(root, term, free, 0, free.length, 0, true);
  }
  records.offer(squares(root.response, 0, root.height), forced);
  visit(0, all.filter((term) => !isIn[term]).reverse(), forced.length, 0, 1);
}
