import { InputError } from '../notice/notice';
import { counted } from '../notice/phrases';
import { indices } from '../numeric/sums';
import type { OnProgress } from './effort';
import { type Choosable, withNeeds } from './pool';
import type { StepwiseRule } from './settings';

interface Sized {
  rank: number;
}

interface StepTest {
  df: number;
  /** F, or χ². */
  f: number;
  p: number;
}

/** A model that gains and loses terms. A neighbour that cannot be fitted has no quality. */
export interface Walk<Quality> {
  readonly terms: ReadonlySet<number>;
  readonly quality: Quality;
  qualityWith(term: number): Quality | undefined;
  qualityWithout(term: number): Quality | undefined;
  add(term: number): void;
  remove(term: number): void;
}

/** The models among some candidates, and how a kind judges them. */
export interface Terrain<Quality> extends Choosable {
  rowCount: number;
  startAt(terms: readonly number[]): Walk<Quality>;
  /** The rise in −2 log-likelihood. */
  rise(from: Quality, to: Quality): number;
  test(small: Quality, large: Quality): StepTest;
  figures(quality: Quality): StepFigures;
  /** For the models on the path, where a Walk's own quality is not to be trusted. */
  recomputed?(terms: readonly number[]): Quality;
}

export type StepFigures = Record<'rank' | 'r2' | 'aic' | 'bic', number>;

export interface Step extends StepFigures {
  /** The model after the step. */
  terms: number[];
  /** The first step is the starting model, and has no move. */
  move?: StepTest & { term: number; isAdded: boolean };
}

export interface Path {
  steps: Step[];
  /** The model asked for had no residual degree of freedom, so the search began with the forced terms. */
  isRestarted: boolean;
}

interface Move<Quality> {
  term: number;
  isAdded: boolean;
  quality: Quality;
}

const testOf = <Quality>(
  terrain: Terrain<Quality>,
  now: Quality,
  { isAdded, quality }: Move<Quality>,
): StepTest => (isAdded ? terrain.test(now, quality) : terrain.test(quality, now));

function least<Item>(items: readonly Item[], isBefore: (a: Item, b: Item) => boolean): Item | undefined {
  return items.reduce<Item | undefined>(
    (best, item) => (!best || isBefore(item, best) ? item : best),
    undefined,
  );
}

/** Removal comes first. Where p-values underflow, F decides. */
function bestByTest<Quality>(
  terrain: Terrain<Quality>,
  moves: Move<Quality>[],
  now: Quality,
  { enter, remove }: StepwiseRule,
): Move<Quality> | undefined {
  const tested = moves.map((move) => ({ ...move, ...testOf(terrain, now, move) }));
  const leaving = tested.filter(({ isAdded, p }) => !isAdded && p > remove);
  const entering = tested.filter(({ isAdded, p }) => isAdded && p < enter);
  return (
    least(leaving, (a, b) => a.p > b.p) ?? least(entering, (a, b) => (a.p === b.p ? a.f > b.f : a.p < b.p))
  );
}

/** Rounding must not decide between equal moves: the first is taken, as in R. */
const TIE = 1e-9;

function bestByPenalty<Quality extends Sized>(
  terrain: Terrain<Quality>,
  moves: Move<Quality>[],
  now: Quality,
  penalty: number,
): Move<Quality> | undefined {
  const change = ({ quality }: Move<Quality>): number =>
    terrain.rise(now, quality) + penalty * (quality.rank - now.rank);
  const better = moves.filter((move) => change(move) < -TIE);
  return least(better, (a, b) => change(a) < change(b) - TIE);
}

/** The moves that keep hierarchy, the forced terms, and a residual degree of freedom. */
function movesFrom<Quality extends Sized>(
  span: Walk<Quality>,
  { candidates, formula, rowCount }: Terrain<Quality>,
  forced: readonly number[],
  { direction }: StepwiseRule,
): Move<Quality>[] {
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
  const moveOf = (term: number, isAdded: boolean): Move<Quality>[] => {
    const quality = isAdded ? span.qualityWith(term) : span.qualityWithout(term);
    return quality ? [{ term, isAdded, quality }] : [];
  };
  return [
    ...removable.flatMap((term) => moveOf(term, false)),
    ...addable
      .flatMap((term) => moveOf(term, true))
      .filter(({ quality: { rank } }) => rank > span.quality.rank && rank < rowCount),
  ];
}

function nextMove<Quality extends Sized>(
  span: Walk<Quality>,
  terrain: Terrain<Quality>,
  forced: readonly number[],
  rule: StepwiseRule,
): Move<Quality> | undefined {
  const moves = movesFrom(span, terrain, forced, rule);
  const now = span.quality;
  // With neither intercept nor terms there is no model yet, so the best term enters however weak it is.
  if (!now.rank && !span.terms.size) return least(moves, (a, b) => terrain.rise(b.quality, a.quality) < 0);
  // As in R, a term that adds no column leaves first, the last one before the others.
  const idle = moves.findLast(({ quality }) => quality.rank === now.rank);
  if (idle) return idle;
  if (rule.criterion === 'p') return bestByTest(terrain, moves, now, rule);
  return bestByPenalty(terrain, moves, now, rule.criterion === 'aic' ? 2 : Math.log(terrain.rowCount));
}

/** Forward starts from the forced terms, backward from every candidate, and both directions from `start`. */
export function stepwise<Quality extends Sized>(
  terrain: Terrain<Quality>,
  start: readonly number[],
  forced: readonly number[],
  rule: StepwiseRule,
  report: OnProgress,
): Path {
  const { candidates, rowCount: n } = terrain;
  if (rule.criterion === 'p' && rule.direction === 'both' && rule.enter > rule.remove)
    throw new InputError(
      'The p-value to enter must not be above the one to leave, or a term could enter and leave for ever.',
    );
  report(0);
  const first = { both: start, forward: [], backward: indices(candidates.length) }[rule.direction];
  let span = terrain.startAt(withNeeds(terrain, [...first, ...forced]));
  const isRestarted = span.quality.rank >= n;
  if (isRestarted && rule.direction === 'backward')
    throw new InputError(
      `Backward selection starts from every candidate, and ${counted(n, 'row')} are too few to test them all. Search forward instead.`,
    );
  if (isRestarted) span = terrain.startAt(forced);
  if (span.quality.rank >= n) throw new InputError('The forced terms alone use up every row. Force fewer.');

  const here = (): { terms: number[]; quality: Quality } => {
    const terms = [...span.terms].sort((a, b) => a - b);
    return { terms, quality: terrain.recomputed?.(terms) ?? span.quality };
  };
  let last = here();
  const steps: Step[] = [{ terms: last.terms, ...terrain.figures(last.quality) }];
  // Tests with different degrees of freedom can lead round in a circle.
  const visited = new Set<string>();
  while (!visited.has(last.terms.join())) {
    visited.add(last.terms.join());
    report(steps.length / (steps.length + candidates.length / 2));
    const move = nextMove(span, terrain, forced, rule);
    if (!move) break;
    const { term, isAdded } = move;
    if (isAdded) span.add(term);
    else span.remove(term);
    const { terms, quality } = here();
    const test = testOf(terrain, last.quality, { ...move, quality });
    steps.push({ terms, ...terrain.figures(quality), move: { term, isAdded, ...test } });
    last = { terms, quality };
  }
  return { steps, isRestarted };
}
