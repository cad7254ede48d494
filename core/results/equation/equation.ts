import { hasSpline } from '../../design/bases/bases';
import { type Block, heading, sentence, type TableColumn } from '../../blocks/block';
import { figureColumn, textColumn } from '../../blocks/columns';
import { cellCount, cellLabel, levelsOfCell, rowsPerCell } from '../../design/cells';
import { factorsOf, type FactorVariable } from '../../design/encoding';
import { inputsIn } from '../../design/inputs';
import { labelIn } from '../../design/plan';
import { columnsIn, nodesOf } from '../../formula/expression';
import { randomGroup } from '../../formula/grouping';
import { variableLabel } from '../../formula/label';
import { marksFilledGaps } from '../../formula/stand-ins';
import type { Definition } from '../../infer/definitions';
import {
  CONTRAST,
  type EquationForm,
  equationOf,
  INDICATOR,
  isRescaled,
  ORTHOGONAL,
} from '../../infer/equation';
import { expand, type Monomial } from '../../infer/expansion';
import { equationRounder, MOST_DIGITS, type RoundedEquation } from '../../infer/rounding';
import { inTrendUnits, trendUnitOf } from '../../infer/trends';
import type { Fit } from '../../model/fit';
import { attempt, InputError } from '../../notice/notice';
import { listText } from '../../notice/phrases';
import { indices } from '../../numeric/sums';
import { remember } from '../../runtime/remember';
import { columnNamed } from '../../table/table';
import { factorControl } from '../controls';
import { isLinked, meanLabel } from '../response-wording';
import type { Context, Control, Result } from '../result';
import { levelOf } from '../subjects';
import { followersNote, noteOf } from '../wording';
import { definitionPieces, equationBlock, MOST_PIECES } from './typeset';

const MOST_EQUATIONS = 24;

type Rounder = ReturnType<typeof equationRounder>;

/** By the link's name, its inverse of the right-hand side z. */
const INVERSES: Record<string, string> = {
  logit: '1/(1 + exp(−z))',
  probit: 'Φ(z), the standard normal distribution function',
  log: 'exp(z)',
};

const undoingText = (fit: Fit): string | false =>
  fit.link.expression.type === 'call' &&
  `With z the right-hand side, the fitted ${meanLabel(fit)} is ${INVERSES[fit.link.expression.name]}.`;

function notation(fit: Fit, monomials: readonly Monomial[]): Block[] {
  const { encoding, plan } = fit;
  const nodes = monomials.flatMap(({ powers, weight }) =>
    weight ? powers.flatMap(({ of }) => nodesOf(of)) : [],
  );
  const uses = (standIn: string): boolean =>
    nodes.some((node) => node.type === 'call' && node.name === standIn);
  const effects = uses(CONTRAST) ? factorsOf(encoding).filter(({ coding }) => coding === 'effect') : [];
  const dates = columnsIn(...nodes).filter((name) => columnNamed(plan.lineage, name).kind === 'date');
  const { label } = encoding.scale;
  const group = randomGroup(plan.formula);
  const remarks = noteOf(
    uses(INDICATOR) && 'A statement in square brackets is 1 when it holds and 0 otherwise.',
    ...effects.map(
      (factor) =>
        `${factor.label}[level] is 1 at that level, −1 at ${factor.levels[factor.omitted]} and 0 otherwise.`,
    ),
    uses('fill') && 'fill(x, m) is x, or m where x is missing.',
    uses(ORTHOGONAL) && 'P₁, P₂, … are orthogonal polynomials over the rows used.',
    hasSpline(plan) &&
      'A spline is written as a line and a cube from each knot, so these numbers differ from its coefficients in the summary. Their rounding matters more beyond the data.',
    dates.length &&
      `${listText(dates.map((name) => labelIn(plan, name)))} ${dates.length > 1 ? 'are' : 'is'} in days since 1970-01-01.`,
    ...new Set(
      dates
        .map((name) => trendUnitOf(fit, name))
        .map((unit) => unit && unit.days > 1 && `A ${unit.noun} is ${unit.days} days.`),
    ),
    followersNote(fit),
    group && `This is for the average ${group}. For a particular one, add its effect from the Groups pane.`,
    fit.coefficients.aliased.length && 'Columns that cannot be estimated are left out.',
    isLinked(fit) && undoingText(fit),
    fit.link.centre === 'median' &&
      `Undoing ${fit.link.label} estimates the median of ${label}, not its mean.`,
  );
  return remarks ? [sentence(remarks)] : [];
}

function definitionBlocks({ plan }: Fit, definitions: readonly Definition[]): Block[] {
  const pieces = definitions
    .slice(0, MOST_PIECES)
    .flatMap((definition, k, all) => definitionPieces(definition, k === all.length - 1, plan.labels));
  return pieces.length ? [{ type: 'equation', id: 'definitions', title: 'Where', pieces }] : [];
}

const CANCELLING = `the terms cancel beyond the ${MOST_DIGITS} digits that a spreadsheet keeps`;

/** The indicator of a gap stays in each equation, beside the number that it belongs to. */
const groupingFactors = ({ encoding, plan }: Fit): FactorVariable[] =>
  factorsOf(encoding).filter(({ expression }) => !marksFilledGaps(expression, plan.variables));

const splittable = (fit: Fit): FactorVariable[] =>
  groupingFactors(fit).filter(({ levels }) => levels.length <= MOST_EQUATIONS);

/** All the factors if they have few enough combinations, and otherwise one of them. */
function factorsToSplit(fit: Fit, chosen?: string): FactorVariable[] {
  const factors = groupingFactors(fit);
  if (cellCount(factors) <= MOST_EQUATIONS) return factors;
  const small = splittable(fit);
  return [small.find(({ expression }) => variableLabel(expression) === chosen) ?? small[0]].filter(Boolean);
}

/** Factors made from one column, as x > 1 and x > 5 are, have combinations that no row could have. */
function possibleCells({ plan, rows }: Fit, factors: readonly FactorVariable[]): number[] {
  const inputs = factors.map(({ expression }) => inputsIn(plan, expression));
  const isTied = (k: number): boolean =>
    inputs.some((other, j) => j !== k && other.some((name) => inputs[k].includes(name)));
  const tied = indices(factors.length).filter(isTied);
  const all = indices(cellCount(factors));
  if (!tied.length) return all;
  const keyOf = (cell: number): string => tied.map((k) => levelsOfCell(factors, cell)[k]).join();
  const counts = rowsPerCell(factors, { table: plan.table, rows });
  const seen = new Set(all.filter((cell) => counts[cell]).map(keyOf));
  return all.filter((cell) => seen.has(keyOf(cell)));
}

function perLevel(
  fit: Fit,
  factors: FactorVariable[],
  number: EquationForm['number'],
  round: Rounder,
): Block[] {
  if (!factors.length)
    return groupingFactors(fit).length
      ? [sentence(`There are too many levels to give an equation for each; the most is ${MOST_EQUATIONS}.`)]
      : [];
  const cells = possibleCells(fit, factors).map((cell) => {
    const levels = new Map(levelsOfCell(factors, cell).map((level, k) => [factors[k], level]));
    const about = { levels: Array.from(levels, ([factor, level]) => levelOf(factor, level)) };
    return { title: cellLabel(factors, cell), about, monomials: equationOf(fit, { number, levels }) };
  });
  const title = `For each ${listText(factors.map(({ label }) => label))}`;
  // Without other variables, each equation is one number.
  if (factors.length === fit.encoding.variables.length && !fit.plan.offset) {
    const columns: TableColumn[] = [
      textColumn('levels', 'Levels'),
      figureColumn('fitted', `Fitted ${fit.link.label}`, 'The equation’s value at these levels.'),
    ];
    const rows = cells.map((cell) => ({
      levels: cell.title,
      fitted: cell.monomials ? (cell.monomials[0]?.weight ?? 0) : NaN,
    }));
    return [{ type: 'table', id: 'level_values', title, columns, rows }];
  }
  const equations = cells.map(({ title: levels, about, monomials }) => {
    if (!monomials) return sentence(`The rows do not settle an equation for ${levels}.`);
    const rounded = round(monomials);
    return rounded
      ? { ...equationBlock(levels, fit, rounded.monomials), about }
      : sentence(`There is no equation for ${levels}: ${CANCELLING}.`);
  });
  return [heading(3, title), ...equations];
}

/** The equation with centres, units and bases multiplied out, or why there is none. Undefined without any. */
function inNaturalUnits(fit: Fit, round: Rounder): RoundedEquation | InputError | undefined {
  const monomials = attempt(() => (isRescaled(fit) ? equationOf(fit, { number: expand }) : undefined));
  if (!monomials || monomials instanceof InputError) return monomials;
  return round(monomials) ?? new InputError(`There is no equation in natural units: ${CANCELLING}.`);
}

/** The fitted equation as the model has it, in natural units if those differ, and for each level of its factors. */
export function equationBlocks(fit: Fit, context: Context): Block[] {
  if (fit.coefficients.unbounded)
    return [sentence('There is no equation, as some coefficients have no finite estimate.')];
  const { digits } = context;
  const round = remember(equationBlocks, [fit, digits], (): Rounder => {
    const rounder = equationRounder(fit, digits);
    return (monomials) => rounder(inTrendUnits(fit, monomials));
  });
  const fitted = round(equationOf(fit) ?? []);
  if (!fitted)
    return [
      sentence(
        `No equation would give the fitted values: ${CANCELLING}. Centre the numbers that are far from 0.`,
      ),
    ];
  const natural = inNaturalUnits(fit, round);
  const hasNatural = natural && !(natural instanceof InputError);
  const factors = factorsToSplit(fit, context.choices.factorColumn);
  return [
    equationBlock(hasNatural ? 'In coded units' : 'Fitted equation', fit, fitted.monomials),
    ...definitionBlocks(fit, fitted.definitions),
    ...(hasNatural
      ? [{ ...equationBlock('In natural units', fit, natural.monomials), id: 'natural-units' }]
      : []),
    ...(natural instanceof InputError ? [sentence(natural.message)] : []),
    ...notation(fit, fitted.monomials),
    ...perLevel(fit, factors, hasNatural ? expand : undefined, round),
  ];
}

function splitControls(fit: Fit, { choices }: Context): Control[] {
  const split = factorsToSplit(fit, choices.factorColumn);
  const offered = splittable(fit).map(({ expression }) => variableLabel(expression));
  const hasChoice = split.length < groupingFactors(fit).length && offered.length > 1;
  return hasChoice
    ? [factorControl('An equation for each', offered, variableLabel(split[0].expression))]
    : [];
}

export const EQUATION: Result = {
  id: 'equation',
  title: 'Equation',
  pane: 'Equation',
  section: 'if-small',
  controls: splitControls,
  blocks: equationBlocks,
};
