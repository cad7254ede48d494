import { call, columnRef, type Expression, literal } from '../../formula/expression';
import type { Data } from '../../table/data';
import { fewValues, summaryOf } from '../../table/summary';
import { columnNamed } from '../../table/table';
import type { FactorChoice } from '../spec';
import type { DesignFactor } from './recognise';

/** Against the mean of the levels, so that another factor's main effect is an average. Of two levels, the second is +1. */
export function effectCoding(column: string, { table, rows }: Data): FactorChoice {
  const found = columnNamed(table, column);
  const high = found.kind === 'categorical' && found.levels[fewValues(found.codes, rows, 2)?.[1] ?? -1];
  return { column, coding: 'effect', ...(high && { reference: high }) };
}

/** A factor with −1 and 1 at its low and high. They are written out only where plain `coded(x)` would put them elsewhere. */
export function codedVariable({ column, ends }: DesignFactor, { table, rows }: Data): Expression {
  const found = columnNamed(table, column);
  if (!ends || found.kind === 'categorical') return columnRef(column);
  const { min, max } = summaryOf(found, rows);
  const written = min === ends[0] && max === ends[1] ? [] : ends.map(literal);
  if (written.length && ends.join() === '-1,1') return columnRef(column);
  return call('coded', columnRef(column), ...written);
}
