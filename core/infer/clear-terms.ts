import type { EncodedTerm } from '../design/encoding';
import { inputsIn } from '../design/inputs';
import { hypothesisDf } from '../linear/hypothesis';
import type { Covariance, Fit } from '../model/fit';
import { gridOf, type PredictorOf } from '../model/grid';
import { indices } from '../numeric/sums';
import { termsBefore, waldTest, type WaldTest } from './wald';

/** The terms that read the same inputs, such as x and x², which are tested together. */
interface Group {
  names: string[];
  terms: EncodedTerm[];
}

export interface GroupTest extends Group, WaldTest {
  /** Whether other terms could stand in for it, so that its test is as much theirs. */
  isAliased: boolean;
}

/** Beyond this the terms are left to the analysis of variance, so that the summary never waits for them. */
const MOST_COLUMNS_TESTED = 200;

function groupsOf({ encoding, plan }: Fit): Group[] {
  const groups = new Map<string, Group>();
  for (const term of encoding.terms) {
    const names = inputsIn(plan, ...term.term);
    const key = JSON.stringify(names.toSorted());
    groups.set(key, { names, terms: [...(groups.get(key)?.terms ?? []), term] });
  }
  return [...groups.values()];
}

/**
 * Type II tests, the clearest first. A group that has none, since later terms are aliased with it, is tested
 * without those. None for a model with one group, or with too many columns.
 */
export function groupTests(fit: Fit, covariance: Covariance): GroupTest[] {
  const groups = fit.encoding.columns.length > MOST_COLUMNS_TESTED ? [] : groupsOf(fit);
  if (groups.length < 2) return [];
  const kept = new Set(fit.coefficients.kept);
  const lost = fit.encoding.terms.filter(({ columns }) => !columns.some((column) => kept.has(column)));
  const tests = groups.map((group) => {
    const relatives = groups
      .filter((other) => other !== group && group.names.every((name) => other.names.includes(name)))
      .flatMap(({ terms }) => terms);
    const own = termsBefore(fit, group.terms, relatives);
    const isAliased = !hypothesisDf(own);
    const hypothesis = isAliased ? termsBefore(fit, group.terms, [...relatives, ...lost]) : own;
    return { ...group, ...waldTest(fit, hypothesis, covariance), isAliased };
  });
  return tests.sort(
    (a, b) => Number(Number.isNaN(a.p)) - Number(Number.isNaN(b.p)) || a.p - b.p || b.f - a.f,
  );
}

/** Whether the group's test is of an interaction alone, which it is not where a main effect is absent. */
function isInteraction({ encoding }: Fit, { names, terms, isAliased }: GroupTest): boolean {
  const known = new Set(encoding.terms.map((other) => other.variables.join()));
  const hasMargins = ({ variables }: EncodedTerm): boolean =>
    variables.length === names.length &&
    variables.every((_, k) => known.has(variables.toSpliced(k, 1).join()));
  return names.length > 1 && !isAliased && terms.every(hasMargins);
}

/** The clearest of the highest order. One of many can look clear by chance, so p is multiplied by their number. */
export function clearestInteraction(
  fit: Fit,
  tests: readonly GroupTest[],
  level: number,
): GroupTest | undefined {
  const tried = tests.filter(({ names }) => names.length > 1).length;
  return tests
    .filter((test) => test.p * tried < level && isInteraction(fit, test))
    .sort((a, b) => b.names.length - a.names.length)
    .at(0);
}

/** For each level of `given`, the level of `of` with the highest y. Undefined if one is tied, or depends on a third predictor. */
export function leadingLevels(
  fit: Fit,
  of: PredictorOf<'factor'>,
  given: PredictorOf<'factor'>,
): number[] | undefined {
  const isAlone = fit.encoding.terms.every(({ term }) => {
    const read = inputsIn(fit.plan, ...term);
    return !read.includes(of.name) || read.every((name) => name === of.name || name === given.name);
  });
  if (!isAlone) return undefined;
  const grid = gridOf(
    fit,
    [of, given].map(({ name, stored }) => ({ name, values: indices(stored.length) })),
  );
  const fitted = Array.from(fit.linear(grid).fitted, (z) => fit.link.direction * z);
  const size = of.stored.length;
  const tie = 1e-9 * (Math.max(...fitted) - Math.min(...fitted));
  const tops = given.stored.map((_, level) => {
    const cells = fitted.slice(level * size, (level + 1) * size);
    const best = indices(size).filter((k) => cells[k] >= Math.max(...cells) - tie);
    return best.length === 1 ? best[0] : -1;
  });
  return tops.includes(-1) ? undefined : tops;
}
