import { scorer, type Scores } from '../estimators/least-squares/likelihood';
import { residualVariance } from '../estimators/least-squares/statistics';
import { InputError } from '../notice/notice';
import { counted } from '../notice/phrases';
import { BestBySize, GROWTH_PER_TERM } from './best-by-size';
import type { OnProgress } from './effort';
import { type Pool, qualityOf } from './pool';
import type { SubsetRule } from './settings';
import { searchDownward, suitsDownward } from './subsets-downward';
import { searchUpward } from './subsets-upward';

export interface Subset extends Scores {
  terms: readonly number[];
  /** SSE/s² − n + 2 × rank, with s² from the model of every candidate. */
  cp: number;
}

/** A refusal that knows the largest subsets that could be searched instead. */
export class TooManySubsets extends InputError {
  constructor(
    candidates: number,
    readonly mostTerms: number,
  ) {
    super(
      `${counted(candidates, 'candidate')} make too many subsets for an exact search to finish. Limit the subsets to ${counted(mostTerms, 'term')}, or search stepwise.`,
    );
  }
}

// Each limit is about a minute's work on unhelpful data.
const MOST_DOWNWARD_TERMS = 55;
const MOST_BOUNDED_WORK = 3e9;
const MOST_ENUMERATED_WORK = 1e10;

/** The most terms that an upward search can add to the forced ones. */
function reachUpward({ candidates, response, fit }: Pool, free: number): number {
  const columns = candidates.reduce((sum, candidate) => sum + candidate.columns.length, 0);
  // Bounds prune only while the widest model leaves a residual.
  const isBounded = fit.solution.kept.length < fit.rows.length;
  if (isBounded && GROWTH_PER_TERM ** free * (columns / 3) ** 3 <= MOST_BOUNDED_WORK) return free;
  const perSubset = response.values.length * (columns / candidates.length) ** 2;
  for (let size = 1, subsets = 1, total = 0; size <= free; size++) {
    subsets *= (free - size + 1) / size;
    total += subsets;
    if (size > 1 && total * perSubset > MOST_ENUMERATED_WORK) return size - 1;
  }
  return free;
}

/** For each number of terms, the model with the least SSE. Each keeps hierarchy and a residual degree of freedom. */
export function bestSubsets(
  pool: Pool,
  forced: readonly number[],
  limit: number | null,
  report: OnProgress,
): Subset[] {
  const { candidates, fit, formula } = pool;
  const n = fit.rows.length;
  const free = candidates.length - forced.length;
  const mostTerms = Math.max(
    forced.length,
    Math.min(limit ?? Infinity, candidates.length, n - 1 - Number(formula.intercept)),
  );
  const isDownward = suitsDownward(pool) && free <= MOST_DOWNWARD_TERMS && mostTerms - forced.length > 4;
  const reach = forced.length + reachUpward(pool, free);
  if (!isDownward && mostTerms > reach) throw new TooManySubsets(candidates.length, reach);
  report(0);
  const records = new BestBySize(candidates.length, mostTerms, report);
  (isDownward ? searchDownward : searchUpward)(pool, forced, records);
  const [score, variance] = [scorer(fit.plan, fit.rows), residualVariance(fit)];
  const subsets = records.terms.flatMap((terms) => {
    if (!terms || !(terms.length || formula.intercept)) return [];
    const { rank, sse } = qualityOf(pool, terms);
    const cp = variance > 0 ? sse / variance - n + 2 * rank : NaN;
    return rank < n ? [{ terms, ...score({ rank, sse }), cp }] : [];
  });
  if (!subsets.length)
    throw new InputError('Even the smallest subset uses up every row, so there is nothing to compare.');
  return subsets;
}

/** Without a variance from the widest model there is no Cp, and BIC takes its place. */
export const criterionFor = (
  subsets: readonly Subset[],
  choice: SubsetRule['choice'],
): SubsetRule['choice'] => (choice === 'cp' && Number.isNaN(subsets[0].cp) ? 'bic' : choice);

/** The position of the subset that the rule chooses. The smallest perfect fit beats every other. */
export function chosenSubset(subsets: readonly Subset[], asked: SubsetRule['choice']): number {
  const choice = criterionFor(subsets, asked);
  const losses = subsets.map((subset) =>
    typeof choice === 'number'
      ? Math.abs(subset.terms.length - choice)
      : subset.sse
        ? subset[choice]
        : -Infinity,
  );
  return losses.indexOf(Math.min(...losses));
}
