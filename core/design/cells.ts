import { countsOf } from '../numeric/sums';
import type { Data } from '../table/data';
import type { FactorVariable } from './encoding';
import { levelCodes } from './factor';

/** A cell is a combination of factors' levels. Cells are numbered with the first factor changing fastest. */
type Factors = readonly Pick<FactorVariable, 'source' | 'levels' | 'label'>[];

export const cellCount = (factors: Factors): number =>
  factors.reduce((count, { levels }) => count * levels.length, 1);

/** Each row's cell. Every row must have a known level of each factor. */
export function cellCodes(factors: Factors, data: Data): Int32Array {
  const cells = new Int32Array(data.rows.length);
  for (const factor of factors.toReversed()) {
    const codes = levelCodes(factor, data);
    for (let i = 0; i < cells.length; i++) cells[i] = cells[i] * factor.levels.length + codes[i];
  }
  return cells;
}

/** The position of each factor's level in a cell. */
export const levelsOfCell = (factors: Factors, cell: number): number[] =>
  factors.map(({ levels }, k) => Math.floor(cell / cellCount(factors.slice(0, k))) % levels.length);

/** "FUEL F1 and BRAND B2". */
export const cellLabel = (factors: Factors, cell: number): string =>
  levelsOfCell(factors, cell)
    .map((level, k) => `${factors[k].label} ${factors[k].levels[level]}`)
    .join(' and ');

export const rowsPerCell = (factors: Factors, data: Data): Uint32Array =>
  countsOf(cellCodes(factors, data), cellCount(factors));
