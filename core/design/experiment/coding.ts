import { call, columnRef, type Expression, literal } from '../../formula/expression';
import type { Data } from '../../table/data';
import { fewValues, summaryOf } from '../../table/summary';
import { columnNamed, storedValues } from '../../table/table';
import type { FactorChoice } from '../spec';
import type { DesignFactor } from './recognise';
import { startsHigh } from './two-level';

/** Against the mean of the levels, so that another factor's main effect is an average. Of two levels, the high one is +1. */
export function effectCoding(column: string, { table, rows }: Data): FactorChoice {
  const found = columnNamed(table, column);
  const codes = fewValues(storedValues(found), rows, 2) ?? [];
  const high = found.kind === 'categorical' && found.levels[codes[startsHigh(found, codes) ? 0 : 1]];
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
