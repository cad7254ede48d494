import type { Quality } from '../estimators/least-squares/likelihood';
import { InputError } from '../notice/notice';
import { counted } from '../notice/phrases';
import { fUpperTail } from '../numeric/distributions';
import { indices } from '../numeric/sums';
import type { OnProgress } from './effort';
import { type Pool, qualityOf, withNeeds } from './pool';
import type { StepwiseRule } from './settings';
import { ModelSpan } from './span';

export interface Step extends Quality {
  /** The model after the step. */
  terms: number[];
  /** The first step is the starting model, and has no move. */
  move?: { term: number; isAdded: boolean; df: number; f: number; p: number };
}

export interface Path {
  steps: Step[];
  /** The model asked for had no residual degree of freedom, so the search began with the forced terms. */
  isRestarted: boolean;
}

interface Move extends Quality {
  term: number;
  isAdded: boolean;
}

/** The partial F test between two nested models. */
function testOf(a: Quality, b: Quality, n: number): { df: number; f: number; p: number } {
  const [small, large] = a.rank < b.rank ? [a, b] : [b, a];
  const df = large.rank - small.rank;
  const f = df ? Math.max(0, small.sse - large.sse) / df / (large.sse / (n - large.rank)) : NaN;
  return { df, f, p: large.sse ? fUpperTail(f, df, n - large.rank) : Number(!small.sse) };
}

function least<Item>(items: readonly Item[], isBefore: (a: Item, b: Item) => boolean): Item | undefined {
  return items.reduce<Item | undefined>(
    (best, item) => (!best || isBefore(item, best) ? item : best),
    undefined,
  );
}

/** Removal comes first. Where p-values underflow, F decides. */
function bestByTest(
  moves: Move[],
  now: Quality,
  n: number,
  { enter, remove }: StepwiseRule,
): Move | undefined {
  const tested = moves.map((move) => ({ ...move, ...testOf(now, move, n) }));
  const leaving = tested.filter(({ isAdded, p }) => !isAdded && p > remove);
  const entering = tested.filter(({ isAdded, p }) => isAdded && p < enter);
  return (
    least(leaving, (a, b) => a.p > b.p) ?? least(entering, (a, b) => (a.p === b.p ? a.f > b.f : a.p < b.p))
  );
}

/** Rounding must not decide between equal moves: the first is taken, as in R. */
const TIE = 1e-9;

function bestByPenalty(
  moves: Move[],
  now: Quality,
  n: number,
  penalty: number,
  floor: number,
): Move | undefined {
  const change = ({ rank, sse }: Quality): number =>
    n * Math.log(Math.max(sse, floor) / Math.max(now.sse, floor)) + penalty * (rank - now.rank);
  const better = moves.filter((move) => change(move) < -TIE);
  return least(better, (a, b) => change(a) < change(b) - TIE);
}

/** The moves that keep hierarchy, the forced terms, and a residual degree of freedom. */
function movesFrom(
  span: ModelSpan,
  pool: Pool,
  forced: readonly number[],
  { direction }: StepwiseRule,
): Move[] {
  const { candidates, formula, fit } = pool;
  const held = new Set([...forced, ...[...span.terms].flatMap((term) => candidates[term].needs)]);
  const canShrink = direction !== 'forward' && (formula.intercept || span.terms.size > 1);
  const all = indices(candidates.length);
  const removable = all.filter((term) => canShrink && span.terms.has(term) && !held.has(term));
  const addable = all.filter(
    (term) =>
      direction !== 'backward' &&
      !span.terms.has(term) &&
      candidates[term].needs.every((need) => span.terms.has(need)),
  );
  const { rank } = span.quality;
  return [
    ...removable.map((term) => ({ term, isAdded: false, ...span.qualityWithout(term) })),
    ...addable
      .map((term) => ({ term, isAdded: true, ...span.qualityWith(term) }))
      .filter((move) => move.rank > rank && move.rank < fit.rows.length),
  ];
}

function nextMove(
  span: ModelSpan,
  pool: Pool,
  forced: readonly number[],
  rule: StepwiseRule,
): Move | undefined {
  const [moves, now, n] = [movesFrom(span, pool, forced, rule), span.quality, pool.fit.rows.length];
  // With neither intercept nor terms there is no model yet, so the best term enters however weak it is.
  if (!now.rank && !span.terms.size) return least(moves, (a, b) => a.sse < b.sse);
  // As in R, a term that adds no column leaves first, the last one before the others.
  const idle = moves.findLast(({ rank }) => rank === now.rank);
  if (idle) return idle;
  if (rule.criterion === 'p') return bestByTest(moves, now, n, rule);
  return bestByPenalty(moves, now, n, rule.criterion === 'aic' ? 2 : Math.log(n), pool.response.floor);
}

/** Above this variance inflation, the figures shown come from the double-double cross-products. */
const MOST_TRUSTED_INFLATION = 1e8;

/** Forward starts from the forced terms, backward from every candidate, and both directions from `start`. */
export function stepwise(
  pool: Pool,
  start: readonly number[],
  forced: readonly number[],
  rule: StepwiseRule,
  report: OnProgress,
): Path {
  const { candidates, fit } = pool;
  const n = fit.rows.length;
  if (rule.criterion === 'p' && rule.direction === 'both' && rule.enter > rule.remove)
    throw new InputError(
      'The p-value to enter must not be above the one to leave, or a term could enter and leave for ever.',
    );
  report(0);
  const first = { both: start, forward: [], backward: indices(candidates.length) }[rule.direction];
  let span = new ModelSpan(pool, withNeeds(pool, [...first, ...forced]));
  const isRestarted = span.quality.rank >= n;
  if (isRestarted && rule.direction === 'backward')
    throw new InputError(
      `Backward selection starts from every candidate, and ${counted(n, 'row')} are too few to test them all. Search forward instead.`,
    );
  if (isRestarted) span = new ModelSpan(pool, forced);
  if (span.quality.rank >= n) throw new InputError('The forced terms alone use up every row. Force fewer.');

  const isDelicate = pool.lacksMargins || fit.solution.inflation > MOST_TRUSTED_INFLATION;
  const here = (): Step => {
    const terms = [...span.terms].sort((a, b) => a - b);
    return { terms, ...(isDelicate ? qualityOf(pool, terms) : span.quality) };
  };
  const steps = [here()];
  // Tests with different degrees of freedom can lead round in a circle.
  const visited = new Set<string>();
  for (
    let last = steps[0];
    visited.size < visited.add(last.terms.join()).size;
    last = steps[steps.length - 1]
  ) {
    report(steps.length / (steps.length + candidates.length / 2));
    const move = nextMove(span, pool, forced, rule);
    if (!move) break;
    const { term, isAdded } = move;
    if (isAdded) span.add(term);
    else span.remove(term);
    const step = here();
    steps.push({ ...step, move: { term, isAdded, ...testOf(last, step, n) } });
  }
  return { steps, isRestarted };
}
