import { spelledOut } from '../design/inputs';
import { bareNumber } from '../formula/edit/curves';
import { columnOf, formOf } from '../formula/edit/variable';
import type { Expression } from '../formula/expression';
import { readHinge } from '../formula/hinge';
import type { Fit } from '../model/fit';
import { gridOf, predictorNamed, type PredictorOf, type Setting } from '../model/grid';
import { unlessRefused } from '../notice/notice';
import { evenlySpaced } from '../numeric/sums';
import { remember } from '../runtime/remember';
import { evaluate } from '../table/evaluate';
import type { Estimate } from './estimates';
import { type Certainty, estimateWeights } from './questions/combinations';
import { derivative } from './questions/derivative';
import { slopeRows } from './questions/slopes-at';
import { solveFor } from './reading';

export interface Knot {
  /** As the formula has it. */
  hinge: Expression;
  /** In the column's own units. */
  at: number;
}

/** A number, such as x or log(x), in which a model's line bends. */
export interface BentLine {
  along: PredictorOf<'number'>;
  form: string;
  number: Expression;
  /** In order. */
  knots: Knot[];
}

export function bentLines(fit: Fit): BentLine[] {
  return remember(bentLines, [fit], () => {
    const lines = new Map<string, BentLine>();
    for (const variable of fit.encoding.variables) {
      const { expression } = variable;
      const bound = variable.kind === 'numeric' && readHinge(variable.values[0]);
      const column = columnOf(expression);
      if (!bound || column === undefined || !fit.plan.inputs.includes(column)) continue;
      const along = predictorNamed(fit, column);
      // Undoing a logarithm leaves rounding in the last digit.
      const at = Number(solveFor(bound.of, bound.knot).toPrecision(14));
      if (along.kind !== 'number' || Number.isNaN(at)) continue;
      const form = formOf(expression);
      const knots = [...(lines.get(form)?.knots ?? []), { hinge: expression, at }].sort(
        (a, b) => a.at - b.at,
      );
      lines.set(form, { along, form, number: bareNumber(expression), knots });
    }
    return [...lines.values()];
  });
}

export const isWithin = ({ min, max }: Record<'min' | 'max', number>, at: number): boolean =>
  at > min && at < max;

/** Even steps across a range, and every knot in it, so that a drawn line has sharp corners. */
export function placesAlong(
  fit: Fit,
  name: string,
  range: Record<'min' | 'max', number>,
  count: number,
): number[] {
  const knots = bentLines(fit).flatMap((line) => (line.along.name === name ? line.knots : []));
  const inside = knots.map(({ at }) => at).filter((at) => isWithin(range, at));
  return [...evenlySpaced(range.min, range.max, count), ...inside].sort((a, b) => a - b);
}

/** From one knot, or end of the data, to the next. */
export interface Stretch {
  from: number;
  to: number;
  /** Per unit of the line's number, on the model's scale. One for each value of `by`. */
  slopes: Estimate[];
}

const PROBES = [0.21, 0.5, 0.83];

/** Undefined unless the model is straight between the knots, as it is not beside a square, a spline or the steps of `year()`. */
export function stretchesOf(
  fit: Fit,
  { along, number, knots }: BentLine,
  by: Setting | undefined,
  certainty: Certainty,
): Stretch[] | undefined {
  const { name, min, max } = along;
  const ends = [...new Set([min, ...knots.map(({ at }) => at).filter((at) => isWithin(along, at)), max])];
  const pace = unlessRefused(() => derivative(spelledOut(fit.plan, number), name));
  const stretches: Stretch[] = [];
  for (const [k, to] of ends.slice(1).entries()) {
    const from = ends[k];
    const probes = { name, values: PROBES.map((share) => from + share * (to - from)) };
    if (!pace) return undefined;
    const paces = evaluate(pace, gridOf(fit, [probes], [along]).table);
    const rows = unlessRefused(() => slopeRows(fit, name, [probes, ...(by ? [by] : [])]))?.map((row, i) =>
      row.map((weight) => weight / paces[i % PROBES.length]),
    );
    if (!rows) return undefined;
    const isStraight = rows.every((row, i) =>
      rows[i - (i % PROBES.length)].every((first, j) => !(Math.abs(row[j] - first) > 1e-9 * Math.abs(first))),
    );
    if (!isStraight) return undefined;
    const firsts = rows.filter((_, i) => i % PROBES.length === 0);
    stretches.push({ from, to, slopes: estimateWeights(fit, firsts, certainty) });
  }
  return stretches;
}
