import { factorsOf } from '../../design/encoding';
import { inputsIn, spelledOut } from '../../design/inputs';
import type { Expression } from '../../formula/expression';
import { marksFilledGaps } from '../../formula/stand-ins';
import type { Fit } from '../../model/fit';
import { type Predictor, predictorNamed, predictorValues } from '../../model/grid';
import { attempt, InputError } from '../../notice/notice';
import { remember } from '../../runtime/remember';
import type { Estimate } from '../estimates';
import { type Certainty, estimateWeights } from './combinations';
import { derivative } from './derivative';
import { type Change, meanChanges } from './mean-changes';

/** The most rows times levels that one factor's effects may take. */
const MOST_LEVEL_ROWS = 1e8;

/** `steps`: it has no slope between them. `not-finite`: on some row. `unbounded`: separation. */
export type Obstacle = 'steps' | 'not-finite' | 'unbounded' | 'not-estimable' | 'too-large';

interface Asked {
  predictor: Predictor;
  /** `switch` is 1 against 0, and `level` is one of a factor's against its reference. */
  kind: 'slope' | 'switch' | 'level';
  level?: number;
  obstacle?: Obstacle;
}

export type MarginalEffect = Asked & Estimate;

/** The inputs that have coefficients, which one that is only in an offset has not. */
export const effectInputs = ({ plan }: Fit): string[] => inputsIn(plan, ...plan.variables);

const numericValues = ({ encoding }: Fit): Expression[] =>
  encoding.variables.flatMap((variable) => (variable.kind === 'numeric' ? variable.values : []));

/** Whether the model moves smoothly with a number, as against only in steps. */
export function hasSlope(fit: Fit, name: string): boolean {
  const slopes = attempt(() =>
    numericValues(fit).map((value) => derivative(spelledOut(fit.plan, value), name)),
  );
  return !(slopes instanceof InputError) && slopes.some(Boolean);
}

/** Whether the model also jumps with a number, which no slope shows. */
export function hasSteps(fit: Fit, name: string): boolean {
  const isLevel = (value: Expression): boolean => !derivative(spelledOut(fit.plan, value), name);
  const holds = (value: Expression): boolean => inputsIn(fit.plan, value).includes(name);
  return (
    factorsOf(fit.encoding).some(
      ({ expression }) => holds(expression) && !marksFilledGaps(expression, fit.plan.variables),
    ) || numericValues(fit).filter(holds).some(isLevel)
  );
}

export function isSwitch(fit: Fit, predictor: Predictor): boolean {
  if (predictor.kind !== 'number' || predictor.min !== 0 || predictor.max !== 1) return false;
  return predictorValues(fit, predictor.name).every((value) => value === 0 || value === 1);
}

function isUnbounded({ plan, encoding, coefficients }: Fit, name: string): boolean {
  const terms = (coefficients.unbounded ?? []).flatMap((j) => encoding.terms[encoding.columns[j].term] ?? []);
  return terms.some(({ term }) => inputsIn(plan, ...term).includes(name));
}

function askedOf(fit: Fit, name: string): Asked[] {
  const predictor = predictorNamed(fit, name);
  const obstacle = isUnbounded(fit, name) ? 'unbounded' : undefined;
  if (isSwitch(fit, predictor)) return [{ predictor, kind: 'switch', obstacle }];
  if (predictor.kind === 'number')
    return [{ predictor, kind: 'slope', obstacle: hasSlope(fit, name) ? obstacle : 'steps' }];
  const { levels, reference } = predictor.variable;
  const isLarge = levels.length * fit.rows.length > MOST_LEVEL_ROWS;
  return levels.flatMap((_, level): Asked[] =>
    level === reference
      ? []
      : [{ predictor, kind: 'level', level, obstacle: isLarge ? 'too-large' : obstacle }],
  );
}

/** What is averaged, and then any baseline to take from it. */
function changesFor({ predictor, kind, level = 0, obstacle }: Asked): Change[] {
  const { name } = predictor;
  if (obstacle) return [];
  if (predictor.kind === 'factor')
    return [level, predictor.variable.reference].map((at) => ({ name, stored: predictor.stored[at] }));
  return kind === 'switch' ? [1, 0].map((stored) => ({ name, stored })) : [{ name }];
}

function effectWeights(fit: Fit): { asked: Asked; weights: Float64Array }[] {
  return remember(effectWeights, [fit], () => {
    const all = effectInputs(fit).flatMap((name) => askedOf(fit, name));
    const keyOf = (change: Change): string => JSON.stringify(change);
    const changes = [...new Map(all.flatMap(changesFor).map((change) => [keyOf(change), change])).values()];
    const means = new Map(meanChanges(fit, changes).map((weights, k) => [keyOf(changes[k]), weights]));
    return all.map((asked) => {
      const [own, baseline] = changesFor(asked).map((change) => means.get(keyOf(change)));
      const weights = own?.map((weight, j) => weight - (baseline?.[j] ?? 0));
      return { asked, weights: weights ?? new Float64Array(fit.encoding.columns.length).fill(NaN) };
    });
  });
}

/** The mean over the rows of each number's slope and of each level's difference, with errors by the delta method. */
export function marginalEffects(fit: Fit, certainty: Certainty): MarginalEffect[] {
  return effectWeights(fit).map(({ asked, weights }) => {
    const isFinite = weights.every(Number.isFinite);
    const [found] = estimateWeights(fit, [weights], certainty);
    const lost = Number.isNaN(found.estimate) ? 'not-estimable' : undefined;
    return { ...asked, ...found, obstacle: asked.obstacle ?? (isFinite ? lost : 'not-finite') };
  });
}
