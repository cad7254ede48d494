import { call, type Expression, type ExpressionOf, literal } from '../formula/expression';

/** A call that only an Encoding can make: x, then each piece's origin and its four coefficients. */
export const PIECEWISE = 'piecewise cubic';

/** Σ coefficients[d] × (x − origin)ᵈ, from its origin up to the next piece's. The first piece holds below the second. */
export interface Cubic {
  origin: number;
  coefficients: number[];
}

const STRIDE = 5;
const CELLS = 128;

export const piecewise = (x: Expression, pieces: readonly Cubic[]): Expression =>
  call(PIECEWISE, x, ...pieces.flatMap(({ origin, coefficients }) => [origin, ...coefficients].map(literal)));

const numbersOf = ({ args }: ExpressionOf<'call'>): number[] =>
  args.slice(1).map(({ value }) => (value as ExpressionOf<'number'>).value);

/** The inverse of `piecewise`. */
export function readPiecewise(node: Expression): { x: Expression; pieces: Cubic[] } | undefined {
  if (node.type !== 'call' || node.name !== PIECEWISE) return undefined;
  const numbers = numbersOf(node);
  const pieces = Array.from({ length: numbers.length / STRIDE }, (_, k) => ({
    origin: numbers[STRIDE * k],
    coefficients: numbers.slice(STRIDE * k + 1, STRIDE * (k + 1)),
  }));
  return { x: node.args[0].value, pieces };
}

export const slopeOfCubic = ({ origin, coefficients: [, b, c, d] }: Cubic): Cubic => ({
  origin,
  coefficients: [b, 2 * c, 3 * d, 0],
});

/** The same cubic in powers of x − `origin`. */
export function movedTo(origin: number, piece: Cubic): Cubic {
  const [a, b, c, d] = piece.coefficients;
  const t = origin - piece.origin;
  return {
    origin,
    coefficients: [a + t * (b + t * (c + t * d)), b + t * (2 * c + 3 * t * d), c + 3 * t * d, d],
  };
}

/** Replaces the first `count` values by the curve's. An even grid says at which piece to start looking, so a row seldom branches. */
export function piecewiseLoop(node: ExpressionOf<'call'>): (values: Float64Array, count: number) => void {
  const numbers = Float64Array.from([...numbersOf(node), NaN]);
  const lowest = numbers[0];
  const perUnit = (CELLS - 2) / (numbers[numbers.length - 1 - STRIDE] - lowest);
  const starts = new Int32Array(CELLS);
  for (let at = STRIDE; at < numbers.length - 1; at += STRIDE)
    starts.fill(at, Math.floor((numbers[at] - lowest) * perUnit) + 1);
  return (values, count) => {
    for (let i = 0; i < count; i++) {
      const x = values[i];
      const cell = (x - lowest) * perUnit;
      let at = cell >= 0 ? starts[cell < CELLS ? cell | 0 : CELLS - 1] : 0;
      while (x >= numbers[at + STRIDE]) at += STRIDE;
      const t = x - numbers[at];
      values[i] = numbers[at + 1] + t * (numbers[at + 2] + t * (numbers[at + 3] + t * numbers[at + 4]));
    }
  };
}
