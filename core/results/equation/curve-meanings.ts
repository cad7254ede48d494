import { readSpline } from '../../design/bases/spline';
import type { DesignColumn } from '../../design/encoding';
import { inputsIn } from '../../design/inputs';
import { labelIn } from '../../design/plan';
import type { Expression } from '../../formula/expression';
import { readHinge } from '../../formula/hinge';
import { printExpression } from '../../formula/print';
import { bentLines } from '../../infer/bends';
import { daysIn, trendUnitsIn } from '../../infer/trends';
import type { Fit } from '../../model/fit';
import { numberText, responseLabel, valueText } from '../wording';

/** What a coefficient of a spline says, or one of a bent line. Undefined for any other. */
export function curveMeaning(fit: Fit, column: DesignColumn, estimate: number): string | undefined {
  const { plan, encoding } = fit;
  const term = encoding.terms[column.term]?.term ?? [];
  const spline = term.map(readSpline).find(Boolean);
  if (spline)
    return `It is one part of the curve in ${labelIn(plan, spline.of)}, with no meaning alone: see the effect plots and slopes`;
  const [name] = inputsIn(plan, ...term);
  const line = bentLines(fit).find(({ along }) => along.name === name);
  const unexplained = term.some(readHinge)
    ? 'It is one part of a bent line: see the slopes on each side of the knots'
    : undefined;
  if (!line || term.length > 1) return unexplained;
  const isOnLine = (variable: Expression): boolean =>
    printExpression(readHinge(variable)?.of ?? variable) === printExpression(line.number);
  const related = [...plan.formula.terms, plan.formula.offsets].filter((other) =>
    inputsIn(plan, ...other).includes(name),
  );
  const isPlain = related.every(
    (other) => other !== plan.formula.offsets && other.length === 1 && isOnLine(other[0]),
  );
  // Against a number that falls as its column rises, such as 1/x, the sides change places.
  if (!isPlain || (line.number.type !== 'column' && line.number.type !== 'call')) return unexplained;
  const units = trendUnitsIn(fit, column);
  const slope = estimate * daysIn(units);
  const subject = `the slope of ${responseLabel(fit)} against ${labelIn(plan, line.number)}`;
  const per = units.map(({ noun }) => ` per ${noun}`).join('');
  const knot = line.knots.find(({ hinge }) => hinge === term[0]);
  const place = `${line.along.label} = ${valueText(fit, name, (knot ?? line.knots[0]).at)}`;
  return knot
    ? `At ${place}, ${subject} ${slope < 0 ? 'falls' : 'rises'} by ${numberText(Math.abs(slope))}${per}`
    : `Up to ${place}, ${subject} is ${numberText(slope)}${per}`;
}
