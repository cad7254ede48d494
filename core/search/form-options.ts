import { bindFills } from '../design/fill';
import type { Obstacle, PassedOver, Remark } from './remarks';
import { factorSource } from '../design/factor';
import { learnsScaling } from '../design/learn';
import type { Plan } from '../design/plan';
import { variableKinds } from '../design/variable-kinds';
import { type Layers, layersOf, type Transform, transformed, variableOf } from '../formula/edit/variable';
import { type Expression } from '../formula/expression';
import { variableLabel } from '../formula/label';
import { printExpression } from '../formula/print';
import type { Term } from '../formula/terms';
import type { Data } from '../table/data';
import { evaluate } from '../table/evaluate';
import { columnNamed, extentOf } from '../table/table';

/** One way for a predictor to enter. A quadratic adds its square as a term of its own. */
interface Form {
  variable: Expression;
  square?: Expression;
}

/** A predictor whose form is open. */
interface Shape {
  forms: Form[];
  /** The position of the form that the model gives it now. */
  own: number;
}

export interface FormOptions {
  responses: Expression[];
  /** The position of the model's own response. */
  ownResponse: number;
  shapes: Shape[];
  /** The model's terms without the open predictors' squares. A number stands for that Shape. */
  skeleton: (Expression | number)[][];
  remarks: Remark[];
}

/** Those that are defined on every row, so that no form costs a row. */
function transformsOf(source: Expression, { table, rows }: Data): Transform[] {
  const { min } = extentOf(evaluate(bindFills(source, { table, rows }), table, rows));
  return min > 0 ? ['none', 'log', 'sqrt', 'reciprocal'] : min === 0 ? ['none', 'sqrt'] : ['none'];
}

/** Why a predictor keeps the form that it has. `uses` are its variables in the model. */
function obstacleTo(uses: readonly Expression[], terms: readonly Term[], data: Data): Obstacle | undefined {
  const [first, second, ...more] = uses.map(layersOf).sort((a, b) => a.power - b.power);
  const square = uses.find((variable) => layersOf(variable).power === 2);
  const isQuadratic =
    second?.power === 2 &&
    second.transform === first.transform &&
    second.scaling === first.scaling &&
    terms.every((term) => term.length === 1 || !term.includes(square as Expression));
  if (
    first.basis ||
    first.power > 1 ||
    more.length ||
    (second && !isQuadratic) ||
    learnsScaling(first.source)
  )
    return 'as-written';
  return variableKinds(data).canCurve(first.source) ? undefined : 'two-values';
}

function shapeOf(layers: Layers, isQuadratic: boolean, transforms: readonly Transform[]): Shape {
  const formOf = (transform: Transform, hasSquare: boolean): Form => ({
    variable: variableOf({ ...layers, transform, power: 1 }),
    square: hasSquare ? variableOf({ ...layers, transform, power: 2 }) : undefined,
  });
  const logarithm = layers.transform === 'log10' ? 'log10' : 'log';
  const forms = [
    ...transforms.map((transform) => formOf(transform === 'log' ? logarithm : transform, false)),
    formOf('none', true),
  ];
  const own = formOf(layers.transform, isQuadratic);
  const key = ({ variable, square }: Form): string => printExpression(square ?? variable);
  const place = forms.findIndex((form) => key(form) === key(own));
  return place < 0 ? { forms: [...forms, own], own: forms.length } : { forms, own: place };
}

const POWERS = { none: 1, log: 0, log10: 0, sqrt: 0.5, reciprocal: -1 };

/** The model's own response takes the place of one that fits alike, as `log10(y)` does of `log(y)`. */
function responsesOf({ formula, scale }: Plan, data: Data): Pick<FormOptions, 'responses' | 'ownResponse'> {
  const possible = transformsOf(scale.base, data);
  // The root's Jacobian is infinite at zero.
  const transforms: Transform[] = possible.includes('log') ? possible : ['none'];
  const responses = transforms.map((transform) => transformed(scale.base, transform));
  const place = scale.inner.offset
    ? -1
    : transforms.findIndex((transform) => POWERS[transform] === scale.power);
  const ownResponse = place < 0 ? responses.length : place;
  responses[ownResponse] = formula.response;
  return { responses, ownResponse };
}

/** `data` holds every row that a form must be defined on. */
export function formOptions(plan: Plan, data: Data): FormOptions {
  const { terms } = plan.formula;
  const numbers = plan.variables.filter((variable) => !factorSource(variable, data.table));
  const sourceOf = (variable: Expression): string => printExpression(layersOf(variable).source);
  const shapes: Shape[] = [];
  const shapeOfVariable = new Map<Expression, number>();
  const limited: PassedOver[] = [];
  for (const name of new Set(numbers.map(sourceOf))) {
    const uses = numbers.filter((variable) => sourceOf(variable) === name);
    const layers = layersOf(uses[0]);
    const { source } = layers;
    const obstacle = obstacleTo(uses, terms, data);
    if (obstacle) {
      limited.push({ name: variableLabel(source), obstacle });
      continue;
    }
    const isDate = source.type === 'column' && columnNamed(data.table, source.name).kind === 'date';
    const transforms: Transform[] = isDate ? ['none'] : transformsOf(source, data);
    if (!transforms.includes('log'))
      limited.push({ name: variableLabel(source), obstacle: isDate ? 'date' : 'not-positive' });
    for (const variable of uses) shapeOfVariable.set(variable, shapes.length);
    shapes.push(shapeOf(layers, uses.length > 1, transforms));
  }
  const skeleton = terms
    .filter(([first]) => !(shapeOfVariable.has(first) && layersOf(first).power === 2))
    .map((term) => term.map((variable) => shapeOfVariable.get(variable) ?? variable));
  const responses = responsesOf(plan, data);
  if (responses.responses.length < 4) limited.unshift({ name: plan.scale.label, obstacle: 'not-positive' });
  return {
    ...responses,
    shapes,
    skeleton,
    remarks: limited.length ? [{ code: 'forms-limited', variables: limited }] : [],
  };
}
