import type { TableColumn } from '../../blocks/block';
import { figureColumn } from '../../blocks/columns';
import { columnRef } from '../../formula/expression';
import type { Certainty } from '../../infer/questions/combinations';
import { DAY, type TrendUnit, trendUnitOf } from '../../infer/trends';
import { covarianceFor, type Fit } from '../../model/fit';
import { unitOf } from '../../model/units';
import { changeUnit } from '../../table/names';
import { statisticName } from '../response-wording';
import type { Context } from '../result';

/** A kind without a covariance has estimates, but no way to question them. */
export const takesQuestions = (fit: Fit): boolean => fit.covariance !== undefined;

export const certaintyOf = (fit: Fit, { confidence, standardErrors }: Context): Certainty => ({
  confidence,
  covariance: covarianceFor(fit, standardErrors),
});

/** t or z, and p. `claim` completes "if". */
export function statisticColumns({ covariance }: Certainty, claim: string): TableColumn[] {
  const t = statisticName(covariance.df);
  return [
    figureColumn('t', t, 'How many standard errors the estimate is from the value tested.', 'statistic'),
    figureColumn('p', 'p', `The chance of a ${t} this large if ${claim}.`, 'p'),
  ];
}

/** The unit of a date's slope. A table that was asked for by name keeps it per day, as R does. */
export const slopeUnits = (fit: Fit, name: string, { medium }: Context): TrendUnit[] => {
  const unit = trendUnitOf(fit, name);
  return unit ? [medium === 'tables' ? DAY : unit] : [];
};

export const stepText = (fit: Fit, name: string, context: Context): string =>
  slopeUnits(fit, name, context).at(0)?.noun ?? changeUnit(unitOf(fit, columnRef(name)), true) ?? 'unit';
