import type { Fit } from '../fit/fit';
import { predictorNamed, type PredictorOf } from '../predict/grid';
import { dateText } from '../table/cell-text';
import { formatCell } from './format';

/** Without trailing zeros. */
export const numberText = (value: number, digits = 4): string =>
  formatCell(value, 'number', digits)
    .replace(/(\.\d*?)0+(e|$)/, '$1$2')
    .replace(/\.(e|$)/, '$1');

/** A level in a sentence, after its factor's name if it would mean nothing alone. */
export const levelName = ({ name, variable: { levels } }: PredictorOf<'factor'>, level: number): string =>
  /^[-\d.]|^(true|false|yes|no)$/i.test(levels[level]) ? `${name} ${levels[level]}` : levels[level];

/** A value of a predictor, as a date if it is one. */
export function valueText(fit: Fit, name: string, value: number): string {
  const predictor = predictorNamed(fit, name);
  return predictor.kind === 'number' && predictor.isDate ? dateText(Math.round(value)) : numberText(value);
}
