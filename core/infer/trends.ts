import type { DesignColumn } from '../design/encoding';
import { layersOf } from '../formula/edit/variable';
import { binary, literal } from '../formula/expression';
import { printExpression } from '../formula/print';
import type { Fit } from '../model/fit';
import { predictorNamed } from '../model/grid';
import { unitOf } from '../model/units';
import { changeUnit } from '../table/names';
import { findColumn } from '../table/table';
import type { Estimate } from './estimates';
import type { Monomial } from './expansion';

/** The length of time by which a trend in a date is told. */
export interface TrendUnit {
  noun: 'year' | 'month' | 'day';
  days: number;
}

const YEAR: TrendUnit = { noun: 'year', days: 365.25 };
const MONTH: TrendUnit = { noun: 'month', days: 365.25 / 12 };
export const DAY: TrendUnit = { noun: 'day', days: 1 };
const LEAST_SPANNED = 2.9;

/** The longest of which the fitting rows span about three. Undefined for a column that is no date. */
export function trendUnitOf(fit: Fit, name: string): TrendUnit | undefined {
  if (findColumn(fit.plan.lineage, name)?.kind !== 'date') return undefined;
  const predictor = predictorNamed(fit, name);
  if (predictor.kind !== 'number') return undefined;
  return [YEAR, MONTH].find(({ days }) => predictor.max - predictor.min >= LEAST_SPANNED * days) ?? DAY;
}

/** The unit of each date in a design column, once for each power of it. */
export function trendUnitsIn(fit: Fit, { term, parts }: DesignColumn): TrendUnit[] {
  const { terms, variables } = fit.encoding;
  return parts.flatMap((_, k) => {
    const variable = variables[terms[term].variables[k]];
    const { source, transform, scaling, power, basis } = layersOf(variable.expression);
    const isInDays =
      transform === 'none' &&
      (scaling === 'none' || scaling === 'center') &&
      (!basis || basis.name === 'hinge');
    const unit = isInDays && source.type === 'column' ? trendUnitOf(fit, source.name) : undefined;
    return unit ? Array<TrendUnit>(power).fill(unit) : [];
  });
}

/** "Date (per year)", for a column that holds a date, or "Weight (per kg)". `unit` names another unit than the one that suits the data. */
export function trendLabel(fit: Fit, column: DesignColumn, unit?: 'day'): string {
  const nouns = trendUnitsIn(fit, column).map(({ noun }) => `per ${unit ?? noun}`);
  if (nouns.length) return `${column.label} (${nouns.join(' ')})`;
  const [only, ...others] = fit.encoding.terms[column.term]?.term ?? [];
  const own = only && !others.length ? changeUnit(unitOf(fit, only), true) : undefined;
  return own ? `${column.label} (per ${own})` : column.label;
}

export const daysIn = (units: readonly TrendUnit[]): number =>
  units.reduce((product, { days }) => product * days, 1);

/** A coefficient that is per day, as one per each of these units. */
export function perUnits(per: Estimate, units: readonly TrendUnit[]): Estimate {
  const times = daysIn(units);
  const { estimate, standardError, lower, upper } = per;
  return {
    ...per,
    estimate: times * estimate,
    standardError: times * standardError,
    lower: times * lower,
    upper: times * upper,
  };
}

/** The same sum, with each date divided by the days in its unit, so that its weight is per that unit. */
export const inTrendUnits = (fit: Fit, monomials: readonly Monomial[]): Monomial[] =>
  monomials.map(({ powers, weight }) => {
    const days = powers.map(
      ({ of }) => (of.type === 'column' ? trendUnitOf(fit, of.name)?.days : undefined) ?? 1,
    );
    return {
      weight: powers.reduce((product, { power }, k) => product * days[k] ** power, weight),
      powers: powers.map((own, k) => {
        const of = binary(own.of, '/', literal(days[k]));
        return days[k] === 1 ? own : { ...own, of, key: printExpression(of) };
      }),
    };
  });
