import type { Field } from '../../numeric/contours';
import type { Mark } from '../chart';

type Run = Record<'x' | 'lower' | 'upper', number>;

/** The stretches of one column where the field is at least 0, with their ends found between the grid's lines. */
function runsOf({ x, y, values }: Field, column: number): Run[] {
  const at = (row: number): number => values[row * x.length + column];
  const end = (inside: number, outside: number): number =>
    at(outside) < 0
      ? y[inside] + ((y[outside] - y[inside]) * at(inside)) / (at(inside) - at(outside))
      : y[inside];
  const runs: Run[] = [];
  for (let row = 0, lower = NaN; row < y.length; row++) {
    if (!(at(row) >= 0)) continue;
    if (!(at(row - 1) >= 0)) lower = end(row, row - 1);
    if (!(at(row + 1) >= 0)) runs.push({ x: x[column], lower, upper: end(row, row + 1) });
  }
  return runs;
}

/** Shades where a field is at least 0, as strips that go from column to column. */
export function areaMark(field: Field): Extract<Mark, { type: 'band' }> {
  const columns = field.x.map((_, column) => runsOf(field, column));
  const reach = 2 * (field.y[1] - field.y[0]);
  const strips: Run[][] = [];
  columns.forEach((runs, column) => {
    for (const run of runs)
      for (const next of columns[column + 1] ?? []) {
        if (next.lower > run.upper + reach || next.upper < run.lower - reach) continue;
        const strip = strips.find((each) => each.at(-1) === run);
        if (strip) strip.push(next);
        else strips.push([run, next]);
      }
  });
  const part = (key: keyof Run): number[] =>
    strips.flatMap((strip) => [...strip.map((run) => run[key]), NaN]);
  return { type: 'band', x: part('x'), lower: part('lower'), upper: part('upper') };
}
