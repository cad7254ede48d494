import { constantValue } from '../design/response';
import { numberAt } from '../formula/edit/curves';
import { type Layers, transformed } from '../formula/edit/variable';
import { type Expression, rewrite, unwrapped } from '../formula/expression';
import { isFill } from '../formula/stand-ins';
import { solveFor } from './reading';

/** A low or a high is never a gap. */
const unfilled = (number: Expression): Expression =>
  rewrite(number, (node) => (isFill(node) ? node.args[0].value : node));

/** Codes a variable between two values of its column, as in coded(log(x), log(10), log(20)). */
export function codedBetween({ source, transform }: Layers, values: readonly number[]): Partial<Layers> {
  const of = unwrapped(transformed(source, transform));
  const [low, high] = values
    .map((value) => numberAt(unfilled(of), value))
    .sort((a, b) => constantValue(a) - constantValue(b));
  return { scaling: 'coded', ends: { of, low, high } };
}

/** The values of its column at which a variable's given low and high are, the smaller first. */
export function columnEnds({ ends }: Layers): number[] | undefined {
  if (!ends) return undefined;
  const values = [ends.low, ends.high].map((end) =>
    Number(solveFor(unfilled(ends.of), constantValue(end)).toPrecision(14)),
  );
  return values.every(Number.isFinite) ? values.sort((a, b) => a - b) : undefined;
}

/** `changes` to a variable, with its low and high kept at the same values of its column. */
export function keepingEnds(layers: Layers, changes: Partial<Layers>): Partial<Layers> {
  const values = 'ends' in changes || changes.scaling ? undefined : columnEnds(layers);
  return values ? { ...changes, ...codedBetween({ ...layers, ...changes }, values) } : changes;
}
