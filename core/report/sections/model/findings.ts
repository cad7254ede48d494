import { type EncodedTerm, factorsOf } from '../../../design/encoding';
import { directionOf } from '../../../design/response';
import { overallF } from '../../../estimators/least-squares/statistics';
import { columnsIn } from '../../../formula/expression';
import { termsBefore, waldTest } from '../../../infer/wald';
import { linearValues } from '../../../linear/along-rows';
import { dropping } from '../../../linear/hypothesis';
import { type Covariance, covarianceFor } from '../../../model/fit';
import type { LeastSquaresFit as Fit } from '../../../estimators/least-squares/fit';
import { gridOf, predictorNamed, type PredictorOf } from '../../../model/grid';
import { listText } from '../../../notice/phrases';
import { indices } from '../../../numeric/sums';
import type { Model } from '../../../project/model';
import { pText } from '../../format';
import { levelName } from '../../wording';
import { coefficientSentences } from './meanings';

type Factor = PredictorOf<'factor'>;

/** Beyond this the terms are left to the ANOVA pane, so that the summary never waits for them. */
const MOST_COLUMNS_TESTED = 200;
const MOST_LEVELS_NAMED = 6;

/** "B1 is higher with F1 and F2, B2 is higher with F3", from the fitted values. */
function leaders(fit: Fit, of: Factor, given: Factor): string | undefined {
  const grid = gridOf(
    fit,
    [of, given].map(({ name, stored }) => ({ name, values: indices(stored.length) })),
  );
  const direction = directionOf(fit.encoding.scale);
  const fitted = Array.from(linearValues(fit.coefficients, grid).fitted, (value) => direction * value);
  const size = of.stored.length;
  const tie = 1e-9 * (Math.max(...fitted) - Math.min(...fitted));
  const tops = given.stored.map((_, level) => {
    const cells = fitted.slice(level * size, (level + 1) * size);
    const best = indices(size).filter((k) => cells[k] >= Math.max(...cells) - tie);
    return best.length === 1 ? best[0] : -1;
  });
  if (tops.includes(-1)) return undefined;
  const word = size === 2 ? 'higher' : 'highest';
  const winners = [...new Set(tops)];
  if (winners.length === 1)
    return `${levelName(of, tops[0])} is ${word} with every ${given.name}, but the gaps differ`;
  return winners
    .map(
      (top) =>
        `${levelName(of, top)} is ${word} with ${listText(tops.flatMap((other, level) => (other === top ? [levelName(given, level)] : [])))}`,
    )
    .join(', ');
}

/** The terms that read the same columns, such as x and x², which are tested together. */
interface Group {
  names: string[];
  terms: EncodedTerm[];
}

function groupsOf({ encoding }: Fit): Group[] {
  const groups = new Map<string, Group>();
  for (const term of encoding.terms) {
    const names = columnsIn(...term.term);
    const key = JSON.stringify(names.toSorted());
    groups.set(key, { names, terms: [...(groups.get(key)?.terms ?? []), term] });
  }
  return [...groups.values()];
}

/** Whether the group's test is of an interaction alone, which it is not where a main effect is absent. */
function isInteraction({ encoding }: Fit, { names, terms }: Group): boolean {
  const known = new Set(encoding.terms.map((other) => other.variables.join()));
  const hasMargins = ({ variables }: EncodedTerm): boolean =>
    variables.length === names.length &&
    variables.every((_, k) => known.has(variables.toSpliced(k, 1).join()));
  return names.length > 1 && terms.every(hasMargins);
}

function interactionText(fit: Fit, names: readonly string[], p: number): string {
  if (names.length > 2)
    return `${listText(names)} interact (${pText(p)}): the effect of each depends on the others.`;
  const size = (name: string): number => {
    const predictor = predictorNamed(fit, name);
    return predictor.kind === 'factor' ? predictor.stored.length : 0;
  };
  const [of, given] = names.toSorted((a, b) => size(a) - size(b)).map((name) => predictorNamed(fit, name));
  const isAlone = fit.encoding.terms.every((other) => {
    const read = columnsIn(...other.term);
    return read.every((name) => names.includes(name)) || !read.some((name) => name === of.name);
  });
  const detail =
    of.kind === 'factor' &&
    given.kind === 'factor' &&
    isAlone &&
    given.stored.length <= MOST_LEVELS_NAMED &&
    leaders(fit, of, given);
  return `The effect of ${of.name} depends on ${given.name} (${pText(p)})${detail ? `: ${detail}` : ''}.`;
}

/** The clearest interaction of the highest order, or else the clearest terms, by type II tests. */
function clearest(fit: Fit, covariance: Covariance, alpha: number): string | undefined {
  const groups = fit.encoding.columns.length > MOST_COLUMNS_TESTED ? [] : groupsOf(fit);
  if (groups.length < 2) return undefined;
  const clear = groups
    .map((group) => {
      const relatives = groups
        .filter((other) => other !== group && group.names.every((name) => other.names.includes(name)))
        .flatMap(({ terms }) => terms);
      return { ...group, ...waldTest(fit, termsBefore(fit, group.terms, relatives), covariance) };
    })
    .filter(({ p }) => p < alpha)
    .sort((a, b) => a.p - b.p || b.f - a.f);
  // One of many interactions can look clear by chance.
  const tried = groups.filter(({ names }) => names.length > 1).length;
  const [interaction] = clear
    .filter((group) => group.p * tried < alpha && isInteraction(fit, group))
    .sort((a, b) => b.names.length - a.names.length);
  if (interaction) return interactionText(fit, interaction.names, interaction.p);
  const named = clear.slice(0, 3).map(({ names, terms, p }) => {
    // Terms that are tested together are named together, as no one of them need be clear alone.
    const label =
      terms.length > 3
        ? `${names.join(' × ')} in all its terms`
        : terms.map((term) => term.label).join(' with ');
    return `${label} (${pText(p)})`;
  });
  return named.length
    ? `The clearest ${named.length > 1 ? 'terms are' : 'term is'} ${listText(named)}.`
    : undefined;
}

/** What the tests show, by the model's own kind of errors. Nothing for a model that a search chose. */
export function findings(
  fit: Fit,
  { standardErrors, foundBy }: Model,
  confidence: number,
): string | undefined {
  if (foundBy || !fit.encoding.intercept) return undefined;
  const covariance = covarianceFor(fit, standardErrors);
  const { p } = standardErrors
    ? waldTest(
        fit,
        { restrictions: dropping(fit.coefficients, (column) => column > 0), given: [] },
        covariance,
      )
    : overallF(fit);
  if (Number.isNaN(p)) return undefined;
  const isClear = p < 1 - confidence;
  const [factor] = factorsOf(fit.encoding);
  const evidence = `(${standardErrors ? 'robust ' : ''}${pText(p)})`;
  if (factor && fit.encoding.variables.length === 1)
    return `The means ${isClear ? 'differ' : 'do not clearly differ'} by ${factor.label} ${evidence}.`;
  const slope = isClear && fit.encoding.columns.length === 2 && coefficientSentences(fit)[1];
  if (slope && slope.startsWith('On average')) return `${slope.slice(0, -1)} ${evidence}.`;
  const terms = isClear && clearest(fit, covariance, 1 - confidence);
  return (
    terms ||
    `${isClear ? 'Chance alone would hardly' : 'Chance alone could well'} give such a fit ${evidence}.`
  );
}
