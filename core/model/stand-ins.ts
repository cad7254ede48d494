import { factorsOf, type FactorVariable } from '../design/encoding';
import { levelCodes } from '../design/factor';
import { fillOf } from '../design/fill';
import { columnRef, columnsIn } from '../formula/expression';
import { filledColumns, indicatedColumn } from '../formula/stand-ins';
import type { Data } from '../table/data';
import { evaluate } from '../table/evaluate';
import { filterRows, type RowSet } from '../table/rows';
import type { Fit } from './fit';

/** What a fit puts in the place of a gap, or of a rare or unseen level. */
export type StandIn = { column: string } & (
  | { kind: 'mean'; value: number; gaps: number; hasIndicator: boolean }
  | { kind: 'gap' | 'rare'; factor: FactorVariable; level: string; isOwnLevel: boolean }
);

export function standInsOf(fit: Fit): StandIn[] {
  const { variables } = fit.encoding;
  const numbers = variables.flatMap((variable) =>
    variable.kind === 'factor' && variable.source.pooling ? [] : [variable.expression],
  );
  const means = filledColumns(...numbers).map((column): StandIn => ({
    kind: 'mean',
    column,
    ...fillOf(columnRef(column), fit),
    hasIndicator: numbers.some((variable) => indicatedColumn(variable) === column),
  }));
  const levels = factorsOf(fit.encoding).flatMap((factor): StandIn[] => {
    const { forGaps, forOthers, missing, other } = factor.source.pooling ?? {};
    const [column] = columnsIn(factor.expression);
    const to = (kind: 'gap' | 'rare', level?: string, own?: string): StandIn[] =>
      level === undefined ? [] : [{ kind, column, factor, level, isOwnLevel: level === own }];
    return [...to('gap', forGaps, missing), ...to('rare', forOthers, other)];
  });
  return [...means, ...levels];
}

/** Whether a fit to some of its rows might fill or lump them otherwise. */
export const learnsStandIns = (fit: Fit): boolean =>
  standInsOf(fit).some((each) =>
    each.kind === 'mean' ? each.gaps : each.kind === 'rare' || each.isOwnLevel,
  );

/** Those of some rows that take the stand-in. */
export function rowsTaking(standIn: StandIn, { table, rows }: Data): RowSet {
  if (standIn.kind === 'mean') {
    const values = evaluate(columnRef(standIn.column), table, rows);
    return filterRows(rows, (_, i) => values[i] !== values[i]);
  }
  const { source, levels } = standIn.factor;
  // A level that no row can hold, so that those sent to it can be told from the commonest level's own.
  const level = standIn.isOwnLevel ? standIn.level : levels.join() + '.';
  const pooling = { lumped: [], [standIn.kind === 'gap' ? 'forGaps' : 'forOthers']: level };
  const marked = standIn.isOwnLevel ? levels : [...levels, level];
  const codes = levelCodes({ source: { ...source, pooling }, levels: marked }, { table, rows });
  const code = marked.indexOf(level);
  return filterRows(rows, (_, i) => codes[i] === code);
}
