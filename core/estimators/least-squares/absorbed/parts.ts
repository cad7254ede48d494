import { departureForm } from '../../../linear/coefficients';
import type { RowForm } from '../../../linear/row-pass';
import type { GroupEffects } from '../../../model/linear-parts';
import { seededRandom } from '../../../numeric/random';
import { subtract } from '../../../numeric/vectors';
import { probe } from './rank';
import type { Absorbed } from './within';

/** `linearWithin`, gathered by level: a level's effect on the response, less its effects on the columns times their coefficients. */
export function absorbedEffects({ factors, pairs, effects, coefficients }: Absorbed): GroupEffects[] {
  const byColumn = effects.map(({ byFactor }) => byFactor());
  const { drawn, found } = probe(pairs, factors, seededRandom(1));
  const foundByFactor = found.byFactor();
  return factors.map((factor, place) => {
    const { name, count } = factor;
    // A factor that lies within another is not swept.
    const k = pairs.factors.indexOf(factor);
    const less = (values: Float64Array, { columns, weights }: Omit<RowForm, 'kind'>): Float64Array => {
      if (k >= 0)
        columns.forEach((column, j) => column && subtract(values, weights.hi[j], byColumn[column - 1][k]));
      return values;
    };
    const ofResponse = k < 0 ? new Float64Array(count) : byColumn[byColumn.length - 1][k].slice();
    const link = (effect: number, level: number): number =>
      effect + (k < 0 ? 0 : foundByFactor[k][level]) + (place ? 0 : found.mean);
    return {
      name,
      effects: less(ofResponse, { columns: coefficients.kept, weights: coefficients.values }),
      departures: less(new Float64Array(count), departureForm(coefficients)),
      links: factors.length > 1 ? drawn[place].map(link) : undefined,
    };
  });
}
