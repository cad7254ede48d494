import { indices, sum } from '../../numeric/sums';
import { type Cubic, movedTo } from '../../table/piecewise';

const ZERO = [0, 0, 0, 0];

/** Each cubic B-spline's coefficients from knots[at] to the next knot, by the Cox–de Boor recursion. */
function bSplinesFrom(knots: readonly number[], at: number): number[][] {
  const ramp = (polynomial: number[], zero: number, one: number): number[] =>
    zero === one
      ? ZERO
      : polynomial.map((own, d) => ((knots[at] - zero) * own + (d ? polynomial[d - 1] : 0)) / (one - zero));
  let splines = knots.slice(1).map((_, j) => (j === at ? [1, 0, 0, 0] : ZERO));
  for (let degree = 1; degree <= 3; degree++) {
    const lower = splines;
    splines = lower.slice(1).map((next, j) => {
      if (j > at || j + degree < at) return ZERO;
      const falling = ramp(next, knots[j + degree + 1], knots[j + 1]);
      return ramp(lower[j], knots[j], knots[j + degree]).map((rising, d) => rising + falling[d]);
    });
  }
  return splines;
}

type Reflection = (vector: number[]) => number[];

/** Householder's reflection that clears a vector below `from`, signed as LINPACK's, and so as R's. */
function reflectionOf(vector: readonly number[], from: number): Reflection {
  const size = Math.hypot(...vector.slice(from)) * (vector[from] < 0 ? -1 : 1);
  const normal = vector.map((value, j) => (j < from ? 0 : value / size + Number(j === from)));
  return (other) => {
    const share = sum(normal.map((value, j) => value * other[j])) / normal[from];
    return other.map((value, j) => value - share * normal[j]);
  };
}

/**
 * The columns of R's `ns`: the B-splines but the first, turned so that none curves at either end.
 * `knots` are in order, the ends included. Beyond the ends each column goes on as a straight line.
 */
export function naturalCubics(knots: readonly number[]): Cubic[][] {
  const lowest = knots[0];
  const highest = knots[knots.length - 1];
  const padded = [lowest, lowest, lowest, ...knots, highest, highest, highest];
  const stretches = indices(padded.length - 1)
    .filter((at) => padded[at] < padded[at + 1])
    .map((at) => ({ origin: padded[at], splines: bSplinesFrom(padded, at).slice(1) }));
  const last = stretches[stretches.length - 1];
  const curvatureBelow = stretches[0].splines.map((coefficients) => coefficients[2]);
  // Only three splines curve at the top. The others must be exactly 0 there, or rounding would sign a reflection.
  const curvatureAbove = last.splines.map((coefficients, j, all) =>
    j < all.length - 3 ? 0 : movedTo(highest, { origin: last.origin, coefficients }).coefficients[2],
  );
  const first = reflectionOf(curvatureBelow, 0);
  const second = reflectionOf(first(curvatureAbove), 1);
  const turned = stretches.map(({ origin, splines }) => ({
    origin,
    byPower: indices(4).map((d) => second(first(splines.map((spline) => spline[d]))).slice(2)),
  }));
  const tangent = (x: number, piece: Cubic): Cubic => ({
    origin: x,
    coefficients: movedTo(x, piece).coefficients.fill(0, 2),
  });
  return indices(knots.length - 1).map((column) => {
    const inside = turned.map(({ origin, byPower }) => ({
      origin,
      coefficients: byPower.map((each) => each[column]),
    }));
    return [tangent(lowest, inside[0]), ...inside, tangent(highest, inside[inside.length - 1])];
  });
}
