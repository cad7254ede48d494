import { sharedCodes, sharedFloats } from '../runtime/shared';
import { withValues } from './edit';
import { addLevels, withLevels, withLoneCellRenamed, withoutUnusedLevels } from './levels';
import { type Column, lengthOf } from './table';

/**
 * A copy of `column` with the cells of `source`, repeated if need be, written to `rows`.
 * Where the kinds differ, the column takes the source's and its other cells are missing.
 */
export function writeCells(column: Column, rows: ArrayLike<number>, source: Column): Column {
  const { name } = column;
  const [count, length] = [lengthOf(source), lengthOf(column)];
  if (source.kind !== 'categorical') {
    const values = sharedFloats(length);
    if (column.kind === source.kind) values.set(column.values);
    else values.fill(NaN);
    for (let i = 0; i < rows.length; i++) values[rows[i]] = source.values[i % count];
    return withValues({ ...source, name }, values);
  }
  const isOneLabel = column.kind === 'categorical' && rows.length === 1 && source.codes[0] >= 0;
  const renamed = isOneLabel && withLoneCellRenamed(column, rows[0], source.levels[source.codes[0]]);
  if (renamed) return renamed;
  const target = column.kind === 'categorical' ? addLevels(column, source.levels) : undefined;
  const { levels, codes: written } = target ? withLevels(source, target.levels) : source;
  const codes = sharedCodes(length);
  if (target) codes.set(target.codes);
  else codes.fill(-1);
  for (let i = 0; i < rows.length; i++) codes[rows[i]] = written[i % count];
  return withoutUnusedLevels({ kind: 'categorical', name, codes, levels });
}
