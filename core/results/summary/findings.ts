import { pText } from '../../blocks/format';
import { factorsOf } from '../../design/encoding';
import { labelIn } from '../../design/plan';
import { marksFilledGaps } from '../../formula/stand-ins';
import { clearestInteraction, groupTests, leadingLevels } from '../../infer/clear-terms';
import { type Strength, strengthOf } from '../../infer/evidence';
import { overallTest } from '../../infer/wald';
import { type Covariance, covarianceFor, type Fit } from '../../model/fit';
import { predictorNamed, type PredictorOf } from '../../model/grid';
import { listText } from '../../notice/phrases';
import { coefficientMeanings } from '../equation/meanings';
import { exposureName, isLinked } from '../response-wording';
import type { Context } from '../result';
import { levelName } from '../wording';

type Factor = PredictorOf<'factor'>;

const MOST_LEVELS_NAMED = 6;
const DIFFER: Record<Strength, string> = {
  clear: 'differ',
  narrow: 'seem to differ',
  none: 'do not clearly differ',
};
const CHANCE: Record<Strength, string> = {
  clear: 'would hardly',
  narrow: 'would seldom',
  none: 'could well',
};

/** "B1 is higher with F1 and F2, B2 is higher with F3", from the fitted values. */
function leaders(fit: Fit, of: Factor, given: Factor): string | undefined {
  const tops = leadingLevels(fit, of, given);
  if (!tops) return undefined;
  const word = of.stored.length === 2 ? 'higher' : 'highest';
  const winners = [...new Set(tops)];
  if (winners.length === 1)
    return `${levelName(of, tops[0])} is ${word} with every ${given.label}, but the gaps differ`;
  return winners
    .map(
      (top) =>
        `${levelName(of, top)} is ${word} with ${listText(tops.flatMap((other, level) => (other === top ? [levelName(given, level)] : [])))}`,
    )
    .join(', ');
}

function interactionText(fit: Fit, names: readonly string[], p: number): string {
  if (names.length > 2)
    return `${listText(names.map((name) => labelIn(fit.plan, name)))} interact (${pText(p)}): the effect of each depends on the others.`;
  const size = (name: string): number => {
    const predictor = predictorNamed(fit, name);
    return predictor.kind === 'factor' ? predictor.stored.length : 0;
  };
  const [of, given] = names.toSorted((a, b) => size(a) - size(b)).map((name) => predictorNamed(fit, name));
  const detail =
    of.kind === 'factor' &&
    given.kind === 'factor' &&
    given.stored.length <= MOST_LEVELS_NAMED &&
    leaders(fit, of, given);
  return `The effect of ${of.label} depends on ${given.label} (${pText(p)})${detail ? `: ${detail}` : ''}.`;
}

/** The clearest interaction of the highest order, or else the clearest terms. */
function clearest(fit: Fit, covariance: Covariance, level: number): string | undefined {
  const tests = groupTests(fit, covariance);
  const interaction = clearestInteraction(fit, tests, level);
  if (interaction) return interactionText(fit, interaction.names, interaction.p);
  const named = tests
    .filter(({ p }) => p < level)
    .slice(0, 3)
    .map(({ names, terms, p, isAliased }) => {
      // Terms that are tested together are named together, as no one of them need be clear alone.
      const label =
        terms.length > 3
          ? `${names.map((name) => labelIn(fit.plan, name)).join(' × ')} in all its terms`
          : terms
              .map(({ label, term }, k) =>
                k && term.length === 1 && marksFilledGaps(term[0], fit.plan.variables) ? 'its gaps' : label,
              )
              .join(' with ');
      return `${label} (${isAliased ? 'or a term aliased with it; ' : ''}${pText(p)})`;
    });
  return named.length
    ? `${isLinked(fit) ? 'By Wald’s tests, the' : 'The'} clearest ${named.length > 1 ? 'terms are' : 'term is'} ${listText(named)}.`
    : undefined;
}

/** What the tests show, by the model's own kind of errors. Nothing for a model that a search chose. `overallP` replaces that of Wald's test. */
export function findings(
  fit: Fit,
  { standardErrors, foundBy, confidence }: Context,
  overallP?: number,
): string | undefined {
  if (foundBy || !fit.encoding.intercept) return undefined;
  const covariance = covarianceFor(fit, standardErrors);
  const p = overallP ?? overallTest(fit, covariance).p;
  if (Number.isNaN(p)) return undefined;
  const strength = strengthOf(p, confidence);
  const [factor] = factorsOf(fit.encoding);
  const evidence = `(${standardErrors ? 'robust ' : ''}${pText(p)})`;
  const compared = fit.encoding.outcome
    ? 'probabilities'
    : exposureName(fit)
      ? 'rates'
      : fit.aimsAtTypical
        ? 'typical values'
        : 'means';
  if (factor && fit.encoding.variables.length === 1)
    return `The ${compared} ${DIFFER[strength]} by ${factor.label} ${evidence}.`;
  const chance = `Chance alone ${CHANCE[strength]} give such a fit ${evidence}.`;
  if (strength === 'none') return chance;
  const slope = fit.encoding.columns.length === 2 ? coefficientMeanings(fit)[1] : undefined;
  if (slope?.holdsEverywhere) return `${slope.text} ${evidence}.`;
  return clearest(fit, covariance, 1 - confidence) ?? chance;
}
