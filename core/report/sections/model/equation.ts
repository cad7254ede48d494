import { cellCount, cellLabel, levelsOfCell } from '../../../design/cells';
import { factorsOf, type FactorVariable } from '../../../design/encoding';
import { bindScalings, isScaling } from '../../../design/learn';
import { explainedSquares } from '../../../estimators/least-squares/statistics';
import { columnsIn, nodesOf } from '../../../formula/expression';
import { variableLabel } from '../../../formula/label';
import { printExpression } from '../../../formula/print';
import { type EquationForm, equationOf, inNaturalUnits } from '../../../infer/equation';
import { coefficients } from '../../../infer/estimates';
import type { LeastSquaresFit as Fit } from '../../../estimators/least-squares/fit';
import { attempt, InputError } from '../../../notice/notice';
import { listText } from '../../../notice/phrases';
import { indices } from '../../../numeric/sums';
import type { Model } from '../../../project/model';
import type { Project } from '../../../project/project';
import { fitOf } from '../../../project/results';
import { type Block, equationText, heading, sentence, type TableColumn } from '../../block';
import { figureColumn, textColumn } from '../../columns';
import { definitionPiece, equationBlock } from './typeset';

const MOST_EQUATIONS = 24;
const MOST_DEFINITIONS = 20;

function notation({ encoding, solution, plan }: Fit, text: string): Block[] {
  const factors = factorsOf(encoding);
  const effect = factors.find(({ label, coding }) => coding === 'effect' && text.includes(`${label}[`));
  const { label, power } = encoding.scale;
  const remarks = [
    factors.some((factor) => text.includes(`[${factor.label}`)) &&
      'A statement in square brackets is 1 when it holds and 0 otherwise.',
    effect &&
      `${effect.label}[level] is 1 at that level, −1 at ${effect.levels[effect.omitted]} and 0 otherwise.`,
    encoding.variables.some(({ name }) => /^poly\((?!.*raw = T)/.test(name)) &&
      'P₁, P₂, … are orthogonal polynomials over the rows used.',
    solution.aliased.length && 'Columns that cannot be estimated are left out.',
    power !== 1 &&
      `Undoing ${variableLabel(plan.formula.response)} estimates the median of ${label}, not its mean.`,
  ].filter(Boolean);
  return remarks.length ? [sentence(remarks.join(' '))] : [];
}

function definitions(fit: Fit, digits: number): Block[] {
  const nodes = [fit.plan.formula.response, ...fit.plan.variables]
    .flatMap((each) => nodesOf(each))
    .filter(isScaling);
  const distinct = [...new Map(nodes.map((node) => [printExpression(node), node])).values()];
  const pieces = distinct
    .slice(0, MOST_DEFINITIONS)
    .map((node, k, all) => definitionPiece(node, bindScalings(node, fit), k === all.length - 1, digits));
  return pieces.length ? [{ type: 'equation', title: 'Where', pieces }] : [];
}

export const splittable = ({ encoding }: Fit): FactorVariable[] =>
  factorsOf(encoding).filter(({ levels }) => levels.length <= MOST_EQUATIONS);

/** All the factors if they have few enough combinations, and otherwise one of them. */
export function factorsToSplit(fit: Fit, chosen?: string): FactorVariable[] {
  const factors = factorsOf(fit.encoding);
  if (cellCount(factors) <= MOST_EQUATIONS) return factors;
  const small = splittable(fit);
  return [small.find(({ label }) => label === chosen) ?? small[0]].filter(Boolean);
}

function perLevel(
  fit: Fit,
  factors: FactorVariable[],
  number: EquationForm['number'],
  digits: number,
): Block[] {
  if (!factors.length)
    return factorsOf(fit.encoding).length
      ? [sentence(`There are too many levels to give an equation for each; the most is ${MOST_EQUATIONS}.`)]
      : [];
  const cells = indices(cellCount(factors)).map((cell) => {
    const levels = new Map(levelsOfCell(factors, cell).map((level, k) => [factors[k], level]));
    return { title: cellLabel(factors, cell), monomials: equationOf(fit, { number, levels }) };
  });
  const title = `For each ${listText(factors.map(({ label }) => label))}`;
  const { response } = fit.plan.formula;
  // Without other variables, each equation is one number.
  if (factors.length === fit.encoding.variables.length) {
    const columns: TableColumn[] = [
      textColumn('levels', 'Levels'),
      figureColumn('fitted', `Fitted ${variableLabel(response)}`, 'The equation’s value at these levels.'),
    ];
    const rows = cells.map((cell) => ({
      levels: cell.title,
      fitted: cell.monomials ? (cell.monomials[0]?.weight ?? 0) : NaN,
    }));
    return [{ type: 'table', id: 'level_values', title, columns, rows }];
  }
  const equations = cells.map((cell) =>
    cell.monomials
      ? equationBlock(cell.title, response, cell.monomials, digits)
      : sentence(`The rows do not settle an equation for ${cell.title}.`),
  );
  return [heading(3, title), ...equations];
}

/** Whether some number has a centre, a unit or a basis to multiply out. */
const isRescaled = ({ encoding }: Fit): boolean =>
  encoding.hasLearned ||
  encoding.variables.some((variable) => {
    const isOwnUnit = variable.kind === 'numeric' && columnsIn(variable.expression).length === 1;
    const monomials = isOwnUnit ? [...inNaturalUnits(variable, 0).values()] : [];
    return monomials.length > 1 || monomials.some(({ weight }) => weight !== 1);
  });

/** How many digits are lost, in working the equation out by hand, to terms that dwarf the response's variation. */
function cancelledDigits(fit: Fit): number {
  const { magnitudes, shifts } = fit.moments;
  const variation = explainedSquares(fit) + fit.solution.sse;
  const largest = coefficients(fit).reduce(
    (most, { estimate }, j) =>
      Math.max(most, estimate ** 2 * (magnitudes[j] + shifts[j] ** 2 * magnitudes[0]) || 0),
    0,
  );
  return Math.max(0, Math.floor(Math.log10(largest / variation) / 2)) || 0;
}

/** The fitted equation as the model has it, in natural units if those differ, and for each level of its factors. */
export function equationBlocks(project: Project, model: Model): Block[] {
  const fit = fitOf(project, model);
  const { response } = fit.plan.formula;
  const digits = Math.min(15, project.report.digits + cancelledDigits(fit));
  // Terms in natural units can nearly cancel, so they need more digits.
  const more = Math.max(digits, project.report.digits + 3);
  const fitted = equationBlock('Fitted equation', response, equationOf(fit) ?? [], digits);
  const natural = attempt(() => (isRescaled(fit) ? equationOf(fit, { number: inNaturalUnits }) : undefined));
  const hasNatural = natural && !(natural instanceof InputError);
  const factors = factorsToSplit(fit, project.inference.factorColumn);
  return [
    hasNatural ? { ...fitted, title: 'In coded units' } : fitted,
    ...definitions(fit, more),
    ...(hasNatural ? [equationBlock('In natural units', response, natural, more)] : []),
    ...(natural instanceof InputError ? [sentence(natural.message)] : []),
    ...notation(fit, equationText(fitted)),
    ...perLevel(fit, factors, hasNatural ? inNaturalUnits : undefined, hasNatural ? more : digits),
  ];
}
