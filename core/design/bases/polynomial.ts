import { binary, call, type Expression, literal } from '../../formula/expression';
import { superscript, variableLabel } from '../../formula/label';
import { InputError } from '../../notice/notice';
import { mean } from '../../numeric/sums';
import type { Data } from '../../table/data';
import { evaluate, RECURRENCE } from '../../table/evaluate';
import type { Distortion } from '../learn';
import type { Basis } from './basis';

interface Polynomial extends Basis {
  degree: number;
  raw: boolean;
}

const MOST_DEGREE = 20;

/** The arguments of `poly(x, degree, raw = TRUE)`, if that is what the variable is. */
export function readPolynomial(variable: Expression): Polynomial | undefined {
  if (variable.type !== 'call' || variable.name !== 'poly') return undefined;
  const named = (wanted: string): Expression | undefined =>
    variable.args.find(({ name }) => name === wanted)?.value;
  const [of, ...others] = variable.args.filter(({ name }) => name !== 'degree' && name !== 'raw');
  const degree = named('degree') ?? others.shift()?.value ?? literal(1);
  const raw = named('raw');
  const rawText =
    raw?.type === 'logical' ? String(raw.value) : raw?.type === 'column' ? raw.name : raw && '?';
  const isDegree = degree.type === 'number' && Number.isInteger(degree.value) && degree.value >= 1;
  if (
    !of ||
    others.length ||
    !isDegree ||
    degree.value > MOST_DEGREE ||
    !/^(true|false|T|F|)$/.test(rawText ?? '')
  )
    throw new InputError(
      `Write poly(x, 2) or poly(x, 2, raw = TRUE), with one column and a degree from 1 to ${MOST_DEGREE}.`,
      variable.span,
    );
  const isRaw = rawText === 'true' || rawText === 'T';
  return {
    of: of.value,
    degree: degree.value,
    raw: isRaw,
    size: degree.value,
    learns: isRaw ? 'nothing' : 'columns',
    label: (part) =>
      variableLabel(of.value) + (part ? superscript(part + 1) : '') + (isRaw ? '' : ' (orthogonal)'),
    learn: (bound, data, distort) =>
      isRaw ? powersOf(bound, degree.value) : orthogonalColumns(bound, degree.value, data, distort),
  };
}

export function hasMoreValuesThan(values: Float64Array, count: number): boolean {
  const seen = new Set<number>();
  return values.some((value) => seen.add(value).size > count);
}

const powersOf = (of: Expression, degree: number): Expression[] =>
  Array.from({ length: degree }, (_, k) => (k ? binary(of, '^', literal(k + 1)) : of));

/** R's orthonormal basis over the rows, by Stieltjes' recurrence. */
function orthogonalColumns(
  of: Expression,
  degree: number,
  { table, rows }: Data,
  distort?: Distortion,
): Expression[] {
  const values = evaluate(of, table, rows);
  if (!hasMoreValuesThan(values, degree))
    throw new InputError(
      `A polynomial of degree ${degree} needs at least ${degree + 1} different values of ${variableLabel(of)}.`,
      of.span,
    );
  const centre = mean(values);
  const origin = distort ? distort({ centre, unit: 1 }, values).centre : centre;
  const x = values.map((value) => value - centre);
  let previous = new Float64Array(x.length);
  let current = new Float64Array(x.length).fill(1);
  let [previousNorm, norm] = [Infinity, x.length];
  const steps: Expression[] = [];
  return Array.from({ length: degree }, () => {
    let moment = 0;
    for (let i = 0; i < x.length; i++) moment += x[i] * current[i] ** 2;
    const [a, b] = [moment / norm, norm / previousNorm];
    [previousNorm, norm] = [norm, 0];
    for (let i = 0; i < x.length; i++) norm += (previous[i] = (x[i] - a) * current[i] - b * previous[i]) ** 2;
    [previous, current] = [current, previous];
    steps.push(literal(a), literal(b));
    return binary(
      call(RECURRENCE, binary(of, '-', literal(origin)), ...steps),
      '/',
      literal(Math.sqrt(norm)),
    );
  });
}
