import { z } from 'zod';
import { MOST_SPLINE_DF, splineOf } from '../../design/bases/spline';
import { fitModel } from '../../estimators/fit-model';
import { bareNumber, withBend, withCurve, withoutBend } from '../../formula/edit/curves';
import { addTerms, withDegree, withVariables } from '../../formula/edit/terms';
import { formOf, raised, variableFor } from '../../formula/edit/variable';
import { hingeAt, MOST_KNOTS, readHinge } from '../../formula/hinge';
import { printExpression } from '../../formula/print';
import type { Formula } from '../../formula/terms';
import { type BentLine, bentLines, isWithin } from '../../infer/bends';
import type { Fit } from '../../model/fit';
import { predictorNamed } from '../../model/grid';
import { InputError } from '../../notice/notice';
import { valueText } from '../../results/wording';
import { nextKnot } from '../../search/next-knot';
import { command } from '../command';
import { modelWithId } from '../model';
import type { Project } from '../project';
import { workingData } from '../working-data';
import { editFormula, onModel } from './edit';
import { writtenKnot } from '../../infer/knots';
import { build, onColumns, requireNumbers } from './term-commands';

const fitWithId = (project: Project, id: number): Fit =>
  fitModel(modelWithId(project.models, id).spec, workingData(project));

/** The model with a line in the column, straight but for any bends, from which to judge where it should bend next. */
function straightened(project: Project, id: number, column: string, form?: string): Project {
  return build(project, { id, columns: [column], form }, (formula, [variable]) => {
    const own = formula.terms.flat().filter((other) => formOf(other) === formOf(variable));
    return own.some(readHinge) ? formula : withDegree(formula, raised(variable, 1), 1);
  });
}

function addKnot(project: Project, id: number, column: string, form?: string): Project {
  const straight = straightened(project, id, column, form);
  const fit = fitWithId(straight, id);
  return editFormula(straight, id, (formula) => {
    const number = bareNumber(variableFor(formula, column, form));
    const along = predictorNamed(fit, column);
    if (along.kind !== 'number')
      throw new InputError(`${column} is a factor in this model, so it has no line to bend.`);
    const taken = bentLines(fit).find((line) => line.form === formOf(number))?.knots ?? [];
    if (taken.length >= MOST_KNOTS) throw new InputError(`A line may be given at most ${MOST_KNOTS} knots.`);
    const at = nextKnot(
      fit,
      along,
      number,
      taken.map((knot) => knot.at),
    );
    if (at === undefined)
      throw new InputError(
        `${column} has too few different values for ${taken.length ? 'another' : 'a'} bend.`,
      );
    return withBend(formula, number, writtenKnot(number, at, along.isDate));
  });
}

function checkKnots(fit: Fit, { along, knots }: BentLine, values: readonly number[]): void {
  const text = (value: number): string => valueText(fit, along.name, value);
  const outside = values.find((at) => !isWithin(along, at) && !knots.some((knot) => knot.at === at));
  if (outside !== undefined)
    throw new InputError(
      `A knot must lie inside the data, where ${along.name} runs from ${text(along.min)} to ${text(along.max)}. The line cannot bend at ${text(outside)}.`,
    );
  const twice = values.find((at, k) => values.indexOf(at) < k);
  if (twice !== undefined) throw new InputError(`Two knots cannot both be at ${along.name} ${text(twice)}.`);
}

/** Knots that go make way for those that come, so that a moved knot stays in the terms that it was in. */
function withKnots(formula: Formula, { along, number, knots }: BentLine, values: readonly number[]): Formula {
  const going = knots.filter(({ at }) => !values.includes(at)).map(({ hinge }) => hinge);
  const coming = values
    .filter((at) => !knots.some((knot) => knot.at === at))
    .map((at) => writtenKnot(number, at, along.isDate));
  const moves = new Map(going.map((hinge, k) => [printExpression(hinge), coming.at(k)]));
  const moved = withVariables(formula, (variable) => {
    const knot = moves.get(printExpression(variable));
    return knot ? hingeAt(number, knot) : variable;
  });
  const fewer = going.slice(coming.length).reduce(withoutBend, moved);
  return coming.slice(going.length).reduce((next, knot) => withBend(next, number, knot), fewer);
}

export const curveCommands = {
  setSpline: command(
    'Fit a curve',
    onColumns.extend({ df: z.int().min(1).max(MOST_SPLINE_DF) }),
    (project, args) => {
      requireNumbers(project, args.columns);
      return build(project, args, (formula, variables) =>
        variables.reduce(
          (next, variable) =>
            withCurve(addTerms(next, [[variable]]), splineOf(bareNumber(variable), args.df)),
          formula,
        ),
      );
    },
  ),
  addKnot: command('Add knot', onColumns, (project, { id, columns, form }) => {
    requireNumbers(project, columns);
    return columns.reduce((next, column) => addKnot(next, id, column, form), project);
  }),
  /** `values` are in the column's own units. */
  setKnots: command(
    'Change knots',
    onModel.extend({ form: z.string(), values: z.array(z.number()).max(MOST_KNOTS) }),
    (project, { id, form, values }) => {
      const fit = fitWithId(project, id);
      const line = bentLines(fit).find((other) => other.form === form);
      if (!line) throw new InputError(`The model has no bend in ${form}.`);
      checkKnots(fit, line, values);
      return editFormula(project, id, (formula) => withKnots(formula, line, values));
    },
  ),
};
