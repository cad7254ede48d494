import { factorSource, levelCodes, levelsIn } from '../../design/factor';
import { sum } from '../../numeric/sums';
import { dot, squares } from '../../numeric/vectors';
import type { Data } from '../../table/data';
import { evaluate } from '../../table/evaluate';
import type { Predictor } from './predictors';
import { unitMaker } from './products';

/** The share of the response's squares that a predictor explains alone, and how many columns it takes. */
function alone(
  { plain, log, isSkewed }: Predictor,
  data: Data,
  response: Float64Array,
  weights: Float64Array,
): { share: number; width: number } {
  const source = factorSource(plain, data.table);
  if (!source) {
    const { values } = unitMaker(weights)(evaluate(isSkewed && log ? log : plain, data.table, data.rows));
    return { share: dot(values, response) ** 2, width: squares(values) ? 1 : 0 };
  }
  const levels = levelsIn(source, data);
  const sums = new Float64Array(levels.length);
  const totals = new Float64Array(levels.length);
  levelCodes({ source, levels }, data).forEach((code, i) => {
    sums[code] += response[i] * Math.sqrt(weights[i]);
    totals[code] += weights[i];
  });
  return { share: sum(sums.map((each, k) => (each * each) / totals[k])), width: levels.length - 1 };
}

/** The predictors that vary, strongest first by their own F statistics, as far as `mostColumns` allows. No factor's columns are built. */
export function strongest(
  predictors: readonly Predictor[],
  data: Data,
  { z, weights }: { z: Float64Array; weights: Float64Array },
  mostColumns: number,
): Predictor[] {
  const response = unitMaker(weights)(z).values;
  let room = mostColumns;
  return predictors
    .map((predictor) => {
      const { share, width } = alone(predictor, data, response, weights);
      return { predictor, width, strength: (z.length * share - width) / Math.sqrt(width) };
    })
    .filter(({ width }) => width > 0)
    .sort((a, b) => b.strength - a.strength)
    .flatMap(({ predictor, width }) => {
      if (width > room) return [];
      room -= width;
      return [predictor];
    });
}
