import { eventText } from '../design/outcome';
import { labelIn } from '../design/plan';
import { exposureOf } from '../formula/exposure';
import type { Fit } from '../model/fit';
import { responseUnit } from '../model/units';
import { inUnit } from '../table/names';

/** "passed = Yes" for a yes/no response, and otherwise the response's name. */
export const eventLabel = ({ encoding: { scale, outcome } }: Fit): string =>
  outcome ? eventText(outcome, scale) : scale.label;

/** What a fitted value on y's own scale is a value of: "P(passed = Yes)", or the response. */
export const meanLabel = (fit: Fit): string =>
  fit.encoding.outcome ? `P(${eventLabel(fit)})` : fit.encoding.scale.label;

/** Whether z is a curved function of y's mean, as against a transform of y itself. */
export const isLinked = ({ link }: Fit): boolean => link.centre === 'mean' && !link.isLinear;

/** The column t of a model of log(mean) whose one offset is log(t). */
export const exposureName = ({ link, plan }: Fit): string | undefined =>
  link.ratio?.of === 'mean' ? exposureOf(plan.formula) : undefined;

/** "claims per unit of years" under an exposure, and otherwise `meanLabel`. */
export function rateLabel(fit: Fit): string {
  const exposure = exposureName(fit);
  return exposure ? `${meanLabel(fit)} per unit of ${labelIn(fit.plan, exposure)}` : meanLabel(fit);
}

/** What the exponential of a coefficient is called. */
export function ratioName(fit: Fit): string {
  if (fit.link.ratio?.of === 'odds') return 'Odds ratio';
  return exposureName(fit) ? 'Rate ratio' : 'Mean ratio';
}

/** An estimate over its standard error is z where its distribution is taken as normal. */
export const statisticName = (df: number): string => (df === Infinity ? 'z' : 't');

/** What of y the plain inverse of a fitted value estimates. */
export const centreName = ({ link, aimsAtTypical }: Fit): string =>
  aimsAtTypical && link.isLinear ? 'typical value' : link.centre;

/** For an axis or a heading of values on y's own scale: "Height (cm)". */
export const inResponseUnit = (fit: Fit, label = meanLabel(fit)): string => inUnit(label, responseUnit(fit));
