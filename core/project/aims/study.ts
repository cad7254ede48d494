import { planModel } from '../../design/plan';
import { columnsIn } from '../../formula/expression';
import { expandFormula } from '../../formula/terms';
import type { Goal } from '../../infer/optimum/desirability';
import { type Factor, factorsFor, type Freedom } from '../../infer/optimum/factors';
import type { Fit } from '../../model/fit';
import { observedValues } from '../../model/observed';
import { attempt, InputError, unlessRefused } from '../../notice/notice';
import { meanLabel } from '../../results/response-wording';
import { numberText } from '../../results/wording';
import { remember } from '../../runtime/remember';
import { dateText } from '../../table/cell-text';
import { withSources } from '../../table/computed';
import { extentOf } from '../../table/table';
import { chosenModels, responseOf } from '../chosen-models';
import type { Model } from '../model';
import { modelName } from '../model-name';
import { sourceColumns } from '../prediction/rows';
import type { Project } from '../project';
import { fitOf } from '../results';
import type { GoalChoice, Leeway } from './settings';

const MOST_FACTORS = 50;

export interface Response {
  key: string;
  model: Model;
  fit: Fit;
  /** The columns that must be set for a prediction. */
  inputs: string[];
  choice?: GoalChoice;
}

export type Aimed = Response & { goal: Goal };

/** Each response's chosen model. One that cannot be fitted is left out, or refused if it has a goal. */
export function responsesOf(
  project: Project,
): (Response | { key: string; problem: string; choice?: GoalChoice })[] {
  return chosenModels(project).flatMap((model) => {
    const key = responseOf(project, model)?.key;
    if (key === undefined) return [];
    const choice = project.aims.goals?.find(({ response }) => response === key);
    const fit = attempt(() => fitOf(project, model));
    if (fit instanceof InputError)
      return {
        key,
        choice,
        problem: `${modelName(project.models, model)}, the model of ${key}, cannot be fitted. ${fit.message}`,
      };
    return {
      key,
      choice,
      model,
      fit,
      inputs: sourceColumns(project.table, fit.plan).map(({ name }) => name),
    };
  });
}

export const fittedResponses = (project: Project): Response[] =>
  responsesOf(project).filter((each) => 'fit' in each);

/** Absent limits are the least and greatest observed. One that a typed figure has passed moves on by their distance. */
export function goalOf(fit: Fit, choice: GoalChoice): Goal {
  const { min, max } = remember(goalOf, [fit], () => extentOf(observedValues(fit)));
  const span = max - min || 1;
  const target = choice.aim === 'target' ? choice.target : undefined;
  const above = target ?? choice.high ?? Infinity;
  const low = choice.low ?? (min < above ? min : above - span);
  const below = target ?? low;
  const high = choice.high ?? (max > below ? max : below + span);
  return { aim: choice.aim, low, high, target: target ?? (low + high) / 2, weight: choice.weight ?? 1 };
}

/** A figure that the user typed, in full. */
export const limitText = (value: number): string => numberText(value, 10);

function checkGoal({ fit, goal: { aim, low, target, high, weight } }: Aimed): void {
  const label = meanLabel(fit);
  if (!(low < high))
    throw new InputError(
      `The limits of ${label} are in the wrong order: the low one, ${limitText(low)}, must be below the high one, ${limitText(high)}.`,
    );
  if (aim === 'target' && !(low < target && target < high))
    throw new InputError(
      `The target of ${label}, ${limitText(target)}, must lie between its limits, ${limitText(low)} and ${limitText(high)}.`,
    );
  if (!(weight > 0))
    throw new InputError(`The weight of ${label} must be above 0. To leave it out, give it no goal.`);
  if (fit.encoding.outcome && (aim === 'target' ? target > 1 : high > 1 && low > 1))
    throw new InputError(`${label} is a probability, so its limits are from 0 to 1: write 0.8 for 80%.`);
}

/** A goal must not lapse unsaid because its model can no longer be read, as when a predictor is deleted. */
function refuseStranded({ aims, models, table }: Project, keys: readonly string[]): void {
  const columnsOf = (formula: string): string | undefined =>
    unlessRefused(() => columnsIn(expandFormula(formula).response).join());
  for (const { response } of aims.goals?.filter(({ response }) => !keys.includes(response)) ?? []) {
    const wanted = columnsOf(`${response} ~ 1`);
    if (!wanted || unlessRefused(() => planModel({ formula: `${response} ~ 1` }, table)) === undefined)
      continue;
    for (const model of models.filter(({ spec }) => columnsOf(spec.formula) === wanted)) {
      const plan = attempt(() => planModel(model.spec, table));
      if (plan instanceof InputError)
        throw new InputError(
          `${wanted} has a goal, but its model, ${modelName(models, model)}, cannot be fitted. ${plan.message}`,
        );
    }
  }
}

/** The responses that have goals. Throws an InputError that says what is wrong with one. */
export function aimedResponses(project: Project): Aimed[] {
  const responses = responsesOf(project);
  refuseStranded(
    project,
    responses.map(({ key }) => key),
  );
  const aimed = responses.flatMap((each) => {
    if (!each.choice) return [];
    if ('problem' in each) throw new InputError(each.problem);
    return [{ ...each, goal: goalOf(each.fit, each.choice) }];
  });
  aimed.forEach(checkGoal);
  for (const { fit } of aimed) {
    const own = withSources(project.table, columnsIn(fit.encoding.scale.base));
    const reader = aimed.find(
      (other) => other.fit !== fit && own.every((name) => other.inputs.includes(name)),
    );
    if (reader)
      throw new InputError(
        `${meanLabel(fit)} has a goal, and is also a predictor of ${meanLabel(reader.fit)}. It cannot be both set and predicted: remove one of the two goals, or that term.`,
      );
  }
  return aimed;
}

export function factorsOf(responses: readonly Response[]): Factor[] {
  const fits = responses.map(({ fit }) => fit);
  const inputs = responses.map((each) => each.inputs);
  const count = new Set(inputs.flat()).size;
  if (count > MOST_FACTORS)
    throw new InputError(
      `Optimizing takes at most ${MOST_FACTORS} predictors, and these models have ${count}.`,
    );
  return remember(factorsOf, fits, () => factorsFor(fits, inputs));
}

export const leewayOf = ({ aims }: Project, { name }: Factor): Leeway =>
  aims.leeways.find(({ column }) => column === name) ?? { column: name };

export function modeOf(factor: Factor, { mode }: Leeway): NonNullable<Leeway['mode']> {
  const taken = mode ?? (factor.nuisance ? 'lock' : factor.isWhole ? 'whole' : 'vary');
  return taken === 'whole' && factor.levels ? 'vary' : taken;
}

/** A setting in full. */
export const settingText = ({ levels, column }: Factor, value: number): string =>
  levels?.find(({ stored }) => stored === value)?.label ??
  (column.kind === 'date' ? dateText(value) : limitText(value));

function lockedAt(factor: Factor, { value, level }: Leeway): number {
  if (!factor.levels) return value ?? factor.typical;
  const found = factor.levels.find((each) =>
    level === undefined ? each.stored === value : each.label === level,
  );
  if (found || (level ?? value) === undefined) return found?.stored ?? factor.typical;
  throw new InputError(
    `${factor.label} is locked at ${level ?? value}, which is not a level in the rows used.`,
  );
}

/** Throws an InputError unless the data covers some of what is allowed. */
export function freedomOf(factor: Factor, leeway: Leeway): Freedom {
  const { label, min, max, levels } = factor;
  const mode = modeOf(factor, leeway);
  const text = (value: number): string => settingText(factor, value);
  const covered = `the data, which has it from ${text(min)} to ${text(max)}`;
  if (mode === 'lock') {
    const value = lockedAt(factor, leeway);
    if (!factor.nuisance && (value < min || value > max))
      throw new InputError(`${label} is locked at ${text(value)}, outside ${covered}.`);
    return { low: value, high: value };
  }
  if (levels) return { low: min, high: max, choices: levels.map(({ stored }) => stored) };
  const { low: least = -Infinity, high: most = Infinity } = leeway;
  if (least > most)
    throw new InputError(
      `The bounds of ${label} are in the wrong order: the lower, ${text(least)}, is above the upper, ${text(most)}.`,
    );
  if (least > max || most < min) throw new InputError(`The bounds of ${label} lie outside ${covered}.`);
  const low = Math.max(least, min);
  const high = Math.min(most, max);
  if (mode === 'vary') return { low, high };
  if (Math.ceil(low) > high)
    throw new InputError(`${label} has no whole number from ${text(low)} to ${text(high)}.`);
  return { low: Math.ceil(low), high: Math.floor(high), isWhole: true };
}
