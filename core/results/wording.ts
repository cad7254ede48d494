import { formatCell } from '../blocks/format';
import { inputsIn } from '../design/inputs';
import type { ModelSpec } from '../design/spec';
import { columnRef } from '../formula/expression';
import { MOST_DIGITS } from '../infer/rounding';
import type { Fit } from '../model/fit';
import { predictorNamed, type PredictorOf } from '../model/grid';
import { listText } from '../notice/phrases';
import { dateText } from '../table/cell-text';
import { errorsPhrase } from './errors';
import type { Context } from './result';

/** Without trailing zeros. */
export const numberText = (value: number, digits = 4): string =>
  formatCell(value, 'number', digits)
    .replace(/(\.\d*?)0+(e|$)/, '$1$2')
    .replace(/\.(e|$)/, '$1');

/** A level in a sentence, after its factor's name if it would mean nothing alone. */
export const levelName = ({ label, variable: { levels } }: PredictorOf<'factor'>, level: number): string =>
  /^[-\d.]|^(true|false|yes|no)$/i.test(levels[level]) ? `${label} ${levels[level]}` : levels[level];

const MINUTES_PER_DAY = 1440;

/** A value of a predictor, as a date if it is one, and fine enough to place it within the predictor's range. */
export function valueText(fit: Fit, name: string, value: number): string {
  const predictor = predictorNamed(fit, name);
  if (predictor.kind === 'factor') return numberText(value, MOST_DIGITS);
  const range = predictor.max - predictor.min;
  if (predictor.isDate) {
    const steps = range >= 200 ? 1 : range >= 1 ? MINUTES_PER_DAY : 60 * MINUTES_PER_DAY;
    return dateText(Math.round(value * steps) / steps);
  }
  const offset = Math.floor(Math.log10(Math.abs(value))) - Math.floor(Math.log10(range));
  return numberText(value, Math.min(MOST_DIGITS, 4 + Math.max(0, offset || 0)));
}

/** Names the computed predictors that move with their inputs. */
export function followersNote({ plan }: Fit): string | undefined {
  const followers = plan.predictors.filter((name) => !plan.inputs.includes(name));
  if (!followers.length) return undefined;
  const inputs = listText(inputsIn(plan, ...followers.map(columnRef)), 5);
  return followers.length > 1
    ? `The computed columns ${listText(followers, 5)} follow ${inputs}.`
    : `The computed column ${followers[0]} follows ${inputs}.`;
}

/** What the model is linear in, such as log(y). */
export const responseLabel = ({ link }: Fit): string => link.label;

/** The remarks that apply, as one note. */
export const noteOf = (...remarks: (string | false | 0 | undefined)[]): string | undefined =>
  remarks.filter(Boolean).join(' ') || undefined;

export const errorsNote = ({ standardErrors }: Context): string | undefined =>
  standardErrors && `Standard errors are ${errorsPhrase(standardErrors)}.`;

export const weightsText = ({ weights }: ModelSpec): string =>
  weights === undefined ? '' : `, weighted by ${weights}`;

/** All that defines a model's fit. */
export const specText = (spec: ModelSpec): string => spec.formula + weightsText(spec);
