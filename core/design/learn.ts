import {
  binary,
  columnsIn,
  type Expression,
  type ExpressionOf,
  literal,
  nodesOf,
  rewrite,
} from '../formula/expression';
import { variableLabel } from '../formula/label';
import { InputError } from '../notice/notice';
import { mean, standardDeviation } from '../numeric/sums';
import type { Data } from '../table/data';
import { evaluate } from '../table/evaluate';
import { createTable, extentOf } from '../table/table';

/** (x − centre) / unit. */
interface Rescaling {
  centre: number;
  unit: number;
}

const SCALINGS = new Map<string, (values: Float64Array) => Rescaling>([
  ['center', (values) => ({ centre: mean(values), unit: 1 })],
  ['scale', (values) => ({ centre: mean(values), unit: standardDeviation(values) })],
  [
    'coded',
    (values) => {
      const { min, max } = extentOf(values);
      return { centre: (min + max) / 2, unit: (max - min) / 2 };
    },
  ],
]);

export const isScaling = (node: Expression): node is ExpressionOf<'call'> =>
  node.type === 'call' && SCALINGS.has(node.name);

export const learnsScaling = (expression: Expression): boolean => nodesOf(expression).some(isScaling);

const END_NAMES = ['low', 'high'];
const ONE_ROW = createTable([], 1);

/** The value of arithmetic on numbers alone, and otherwise NaN. */
export const constantValue = (node: Expression): number =>
  columnsIn(node).length ? NaN : evaluate(node, ONE_ROW)[0];

/** Of `coded(x, low, high)`, which learns nothing from the rows. */
export function givenScaling({ name, args, span }: ExpressionOf<'call'>): Rescaling | undefined {
  if (name !== 'coded' || args.length === 1) return undefined;
  const ends = args.slice(1);
  if (ends.length !== 2 || ends.some((end, k) => end.name && end.name !== END_NAMES[k]))
    throw new InputError(
      'Write coded(x), or coded(x, low, high) with the values that become −1 and +1.',
      span,
    );
  const [low, high] = ends.map(({ value }) => constantValue(value));
  const variable = variableLabel(args[0].value);
  if (!Number.isFinite(high - low))
    throw new InputError(`The low and high of ${variable} must be finite numbers.`, span);
  if (low >= high)
    throw new InputError(`The low of ${variable}, ${low}, must be below its high, ${high}.`, span);
  return { centre: (low + high) / 2, unit: (high - low) / 2 };
}

function scaled(node: ExpressionOf<'call'>): Expression {
  if (!givenScaling(node) && node.args.length !== 1)
    throw new InputError(`${node.name}() takes 1 argument.`, node.span);
  return node.args[0].value;
}

/** With `center(x)`, `scale(x)` and `coded(x)` read as plain x. */
export const withoutLearning = (expression: Expression): Expression =>
  rewrite(expression, (node) => (isScaling(node) ? scaled(node) : node));

/** Changes what was learned, to find out whether a model depends on it. */
export type Distortion = (scaling: Rescaling, values: Float64Array) => Rescaling;

/** Plain arithmetic, with each centre and unit learned from the rows and written in as a number. */
export function bindScalings(
  expression: Expression,
  { table, rows }: Data,
  distort?: Distortion,
): Expression {
  return rewrite(expression, (node) => {
    const learn = node.type === 'call' && SCALINGS.get(node.name);
    if (!learn) return node;
    const learned = (values: Float64Array): Rescaling =>
      distort ? distort(learn(values), values) : learn(values);
    const { centre, unit } = givenScaling(node) ?? learned(evaluate(scaled(node), table, rows));
    if (!(unit > 0))
      throw new InputError(
        `${variableLabel(scaled(node))} does not vary, so ${node.name}() cannot rescale it.`,
        node.span,
      );
    const centred = binary(scaled(node), '-', literal(centre));
    return unit === 1 ? centred : binary(centred, '/', literal(unit));
  });
}
