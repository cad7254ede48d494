import type { Encoding } from '../design/encoding';
import { probabilityOf } from '../design/outcome';
import { call, columnRef, type Expression } from '../formula/expression';
import { variableLabel } from '../formula/label';
import type { Link } from '../model/fit';
import type { ResponseFamily } from './responses';

/** How y's mean μ follows from η. */
export interface Curve {
  linkName: 'logit' | 'probit' | 'log';
  mean(eta: number): number;
  /** dμ/dη. */
  slope(eta: number): number;
  /** d²μ/dη². */
  bend(eta: number): number;
}

const logisticMean = (eta: number): number => 1 / (1 + Math.exp(-eta));

export const LOGIT: Curve = {
  linkName: 'logit',
  mean: logisticMean,
  slope: (eta) => logisticMean(eta) * logisticMean(-eta),
  bend: (eta) => -Math.tanh(eta / 2) * logisticMean(eta) * logisticMean(-eta),
};

const RATIOS: Record<Curve['linkName'], Link['ratio']> = {
  logit: { of: 'odds', unit: 1 },
  log: { of: 'mean', unit: 1 },
  probit: undefined,
};

/** What the link is a function of, as it is shown: P(passed = Yes), a share, or a mean. */
function meanOf({ response }: ResponseFamily, { outcome, scale }: Encoding): Expression {
  if (outcome) return probabilityOf(outcome, scale);
  return columnRef(response === 'binomial' ? scale.label : `mean ${scale.label}`);
}

export function meanLink(family: Curve & ResponseFamily, encoding: Encoding): Link {
  const { linkName, mean, slope, bend } = family;
  const expression = call(linkName, meanOf(family, encoding));
  return {
    expression,
    label: variableLabel(expression),
    inverse: mean,
    reaches: (eta) => !Number.isNaN(eta),
    centre: 'mean',
    ratio: RATIOS[linkName],
    direction: 1,
    isLinear: false,
    curve: { slope, bend },
  };
}
