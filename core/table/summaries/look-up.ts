import type { Expression, Learned } from '../../formula/expression';
import { InputError } from '../../notice/notice';
import type { WideArray } from '../../numeric/double-double';
import type { RowSet } from '../rows';
import { columnNamed, type Table } from '../table';

type Evaluator = (rows: RowSet, out: WideArray) => void;

/** Each row's place among the data's levels, which another table may order differently. */
function placesAmong(levels: readonly string[], input: Expression, table: Table): Evaluator {
  const column = input.type === 'column' ? columnNamed(table, input.name) : undefined;
  if (column?.kind !== 'categorical') throw new InputError('The groups must be categories, as in the data.');
  const placeOf = new Map(levels.map((level, place) => [level, place]));
  const places = column.levels.map((level) => placeOf.get(level));
  return (rows, out) => rows.forEach((row, i) => (out.hi[i] = places[column.codes[row]] ?? NaN));
}

/** Reads off what a summary has learned, row by row. */
export function lookUp(
  { inputs, levels, valueAt }: Learned,
  table: Table,
  build: (input: Expression) => Evaluator,
): Evaluator {
  const readers = inputs.map((input, k) => {
    const own = levels.at(k);
    return own ? placesAmong(own, input, table) : build(input);
  });
  return (rows, out) => {
    const blocks = readers.map((read) => {
      read(rows, out);
      return out.hi.slice(0, rows.length);
    });
    const values = blocks.map(() => NaN);
    for (let i = 0; i < rows.length; i++) {
      for (let k = 0; k < blocks.length; k++) values[k] = blocks[k][i];
      out.hi[i] = valueAt(values);
    }
  };
}
