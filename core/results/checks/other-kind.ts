import { modelledValues } from '../../model/observed';
import { kindName, PLAIN_KIND } from '../../formula/kind';
import type { Fit } from '../../model/fit';
import type { Fix } from '../../notice/notice';
import type { Context } from '../result';

/** The one-click step to another kind of model, which `label` names. */
export const otherKind = (kind: string, label: string, { modelId: id }: Context): Fix[] => [
  { label: `Use ${label}`, command: 'setKind', args: { id, kind } },
];

/** It is not offered with groups, nor for a yes or no. */
export function robustFit(fit: Fit, context: Context): Fix[] {
  const isYesNo = fit.encoding.outcome || modelledValues(fit).every((z) => z === 0 || z === 1);
  return fit.plan.formula.grouping || isYesNo ? [] : otherKind('robust', 'a robust fit', context);
}

/** The steps to the penalized kinds, where they can take the model as it stands. */
export function penalties({ plan }: Fit, context: Context): Fix[] {
  const { kind, grouping, intercept } = plan.formula;
  const name = kindName(kind);
  const suits = name === PLAIN_KIND || (['logistic', 'probit'].includes(name) && !plan.offset);
  if (!suits || grouping || !intercept) return [];
  return [...otherKind('ridge', 'ridge', context), ...otherKind('lasso', 'the lasso', context)];
}
