import { variableLabel } from '../formula/label';
import type { Fit } from '../model/fit';
import { predictorNamed, type PredictorOf } from '../model/grid';
import type { Model } from '../project/model';
import { modelName } from '../project/model-name';
import type { Project } from '../project/project';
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

/** The response as the model has it, such as log(y). */
export const responseLabel = ({ plan }: Fit): string => variableLabel(plan.formula.response);

export const quotedName = ({ models }: Project, model: Model): string => `“${modelName(models, model)}”`;

/** The remarks that apply, as one note. */
export const noteOf = (...remarks: (string | false | 0 | undefined)[]): string | undefined =>
  remarks.filter(Boolean).join(' ') || undefined;

export const errorsNote = ({ standardErrors }: Model): string | undefined =>
  standardErrors && `Standard errors are robust (${standardErrors.toUpperCase()}).`;
