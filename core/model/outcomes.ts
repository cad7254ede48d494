import { checkpoint } from '../runtime/host';
import { remember } from '../runtime/remember';
import type { Fit } from './fit';
import type { Metric } from './metrics';
import { observedMean } from './observed';

/** The predictions for the rows of a yes/no response, each list in rising order. */
export interface Outcomes {
  events: Float64Array;
  others: Float64Array;
  /** A straight line's are not. */
  areProbabilities: boolean;
  /** Whether every row has a prediction. If not, no figure about them all exists. */
  isComplete: boolean;
}

export interface Predicted {
  observed: Float64Array;
  predicted: Float64Array;
}

export const givesProbabilities = ({ encoding, link }: Fit): boolean =>
  encoding.outcome !== undefined && !link.isLinear;

const complements = (predictions: Float64Array): Float64Array => predictions.map((p) => 1 - p).reverse();

/** The same predictions, with the other outcome as the event. */
export const switched = (outcomes: Outcomes): Outcomes => ({
  ...outcomes,
  events: complements(outcomes.others),
  others: complements(outcomes.events),
});

/** Pools predictions of the fit, or of its refits. Of y's two values, the event is the one above the mean. */
export function outcomesOf(fit: Fit, parts: readonly Predicted[]): Outcomes {
  checkpoint();
  const centre = observedMean(fit);
  const all = new Float64Array(parts.reduce((total, { observed }) => total + observed.length, 0));
  let eventsEnd = 0;
  let othersStart = all.length;
  for (const { observed, predicted } of parts)
    for (let i = 0; i < observed.length; i++)
      if (!Number.isNaN(predicted[i])) all[observed[i] > centre ? eventsEnd++ : --othersStart] = predicted[i];
  const events = all.subarray(0, eventsEnd).sort();
  checkpoint();
  return {
    events,
    others: all.subarray(othersStart).sort(),
    areProbabilities: givesProbabilities(fit),
    isComplete: eventsEnd === othersStart,
  };
}

/** Equal to 12 digits, so that rounding does not order rows with the same predictors. */
const isTied = (a: number, b: number): boolean =>
  a === b || (Math.abs(a - b) <= 1e-11 * Math.abs(a) && a.toPrecision(12) === b.toPrecision(12));

/** Visits each distinct prediction from the lowest, with how many events and others have it. */
export function eachPrediction(
  { events, others }: Outcomes,
  visit: (prediction: number, eventCount: number, otherCount: number) => void,
): void {
  checkpoint();
  let i = 0;
  let j = 0;
  while (i < events.length || j < others.length) {
    const value = j === others.length || (i < events.length && events[i] < others[j]) ? events[i] : others[j];
    const firstEvent = i;
    const firstOther = j;
    while (i < events.length && isTied(events[i], value)) i++;
    while (j < others.length && isTied(others[j], value)) j++;
    visit(value, i - firstEvent, j - firstOther);
  }
}

/** The chance that an event has a higher prediction than a row without it. A tie counts a half. */
export const AUC: Metric<Outcomes> = {
  of(outcomes) {
    let below = 0;
    let wins = 0;
    eachPrediction(outcomes, (_, eventCount, otherCount) => {
      wins += eventCount * (below + otherCount / 2);
      below += otherCount;
    });
    return outcomes.isComplete ? wins / (outcomes.events.length * below) : NaN;
  },
  better: 'higher',
};

/** The mean of −log of the probability given to what happened. It is infinite if that was ever 0. */
const LOG_LOSS: Metric<Outcomes> = {
  of({ events, others, areProbabilities, isComplete }) {
    if (!areProbabilities || !isComplete) return NaN;
    let total = 0;
    for (let i = 0; i < events.length; i++) total -= Math.log(events[i]);
    for (let i = 0; i < others.length; i++) total -= Math.log1p(-others[i]);
    return total / (events.length + others.length);
  },
  better: 'lower',
};

export const outcomeScores = (outcomes: Outcomes): { auc: number; logLoss: number } =>
  remember(outcomeScores, [outcomes], () => ({ auc: AUC.of(outcomes), logLoss: LOG_LOSS.of(outcomes) }));
