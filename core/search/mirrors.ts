import { mean, sumOfSquares } from '../numeric/sums';
import type { Data } from '../table/data';
import { findColumn } from '../table/table';

const SAMPLED_ROWS = 500;
const LEAST_DISTINCT = 6;
/** A logarithm rounded to two decimals still passes; a good predictor does not. */
const LEAST_R_SQUARED = 0.9999;
const FORMS = [
  (y: number): number => y,
  Math.log,
  Math.sqrt,
  (y: number): number => 1 / y,
  (y: number): number => y * y,
];

function isOnOneLine(pairs: readonly number[][]): boolean {
  const [a, b] = [0, 1].map((side) => pairs.map((pair) => pair[side]));
  const [centreA, centreB] = [mean(a), mean(b)];
  const product = pairs.reduce((sum, [x, y]) => sum + (x - centreA) * (y - centreB), 0);
  return (
    new Set(b).size >= LEAST_DISTINCT && product ** 2 > LEAST_R_SQUARED * sumOfSquares(a) * sumOfSquares(b)
  );
}

/** Imported columns that are a response in other units or as its log, root, reciprocal or square, and so give it away. */
export function mirrorsOf({ table, rows }: Data, responses: readonly string[]): string[] {
  const stride = Math.ceil(rows.length / SAMPLED_ROWS);
  const sample = Array.from(rows.filter((_, i) => i % stride === 0));
  const forms = responses.flatMap((name) => {
    const column = findColumn(table, name);
    return column?.kind === 'numeric'
      ? FORMS.map((form) => sample.map((row) => form(column.values[row])))
      : [];
  });
  return table.columns.flatMap((column) => {
    if (column.kind !== 'numeric' || column.formula !== undefined || responses.includes(column.name))
      return [];
    const pairsWith = (form: number[]): number[][] =>
      sample.map((row, i) => [form[i], column.values[row]]).filter((pair) => pair.every(Number.isFinite));
    return forms.some((form) => isOnOneLine(pairsWith(form))) ? [column.name] : [];
  });
}
