import { z } from 'zod';
import { levelsIn } from '../../design/factor';
import type { ModelSpec } from '../../design/spec';
import { valueLiteral } from '../../formula/date-literal';
import { withoutColumns } from '../../formula/edit/terms';
import { binary, columnRef, columnsIn, type Expression } from '../../formula/expression';
import { printExpression } from '../../formula/print';
import { printFormula } from '../../formula/print-formula';
import { conjuncts, fixedColumns, isAmong, subsetOf, withSubset } from '../../formula/subset';
import type { Formula } from '../../formula/terms';
import { InputError } from '../../notice/notice';
import { counted } from '../../notice/phrases';
import { type Column, columnNamed } from '../../table/table';
import { command } from '../command';
import { typedSpelling } from '../data/typed-spelling';
import { typedAmount } from '../data/typed-values';
import { derivedModel, type Model, modelWithId } from '../model';
import type { Project } from '../project';
import { fitOf } from '../results';
import { workingData } from '../working-data';
import { editFormula, onModel } from './edit';
import { addModels, findModel } from './list';

const COMPARISONS = ['==', '!=', '<', '<=', '>', '>='] as const;

const MOST_LEVEL_MODELS = 24;

const onColumn = onModel.extend({ column: z.string() });

/** A column that is held at one value leaves the terms. */
function restrictedTo(formula: Formula, parts: readonly Expression[]): Formula {
  const kind = withSubset(formula.kind, parts);
  return { ...withoutColumns(formula, fixedColumns(kind)), kind };
}

const partsOf = ({ kind }: Formula): Expression[] => conjuncts(subsetOf(kind));

/** Adds a part to the condition, in place of those that `isReplaced`. */
const restrict = (
  project: Project,
  id: number,
  part: Expression,
  isReplaced: (other: Expression) => boolean,
): Project =>
  editFormula(project, id, (formula) =>
    restrictedTo(formula, [...partsOf(formula).filter((other) => !isReplaced(other)), part]),
  );

const readsOnly = (part: Expression, column: string): boolean =>
  columnsIn(part).every((name) => name === column);

const levelValue = ({ kind }: Column, level: string): Expression =>
  kind === 'categorical' ? { type: 'text', value: level } : valueLiteral(Number(level), kind === 'date');

/** Of the rows that the model uses. */
function levelsOf(project: Project, model: Model, column: Column): string[] {
  const { plan, rows } = fitOf(project, model);
  const { name, kind } = column;
  if (columnsIn(plan.formula.response).includes(name))
    throw new InputError(`${name} is the response, so there can be no model for each of its values.`);
  const source = { kind: kind === 'date' ? 'numeric' : kind, expression: columnRef(name) } as const;
  const levels = levelsIn(source, { table: workingData(project).table, rows });
  if (levels.length < 2)
    throw new InputError(
      `${name} has ${counted(levels.length, 'level')} in the model’s rows, and this needs two or more.`,
    );
  if (levels.length > MOST_LEVEL_MODELS)
    throw new InputError(
      `${name} has more than ${MOST_LEVEL_MODELS} levels, which is too many to give each a model. Give it a random intercept, or absorb it.`,
    );
  return levels;
}

export const subsetCommands = {
  keepLevels: command(
    'Choose rows',
    onColumn.extend({ levels: z.array(z.string()) }),
    (project, { id, column, levels }) => {
      if (!levels.length) throw new InputError('Tick at least one level.');
      const values = levels.map((level) => levelValue(columnNamed(project.table, column), level));
      return restrict(project, id, isAmong(columnRef(column), values), (part) => readsOnly(part, column));
    },
  ),
  /** A lower bound replaces a lower bound and keeps an upper one, so that two make a range. */
  keepCompared: command(
    'Choose rows',
    onColumn.extend({ comparison: z.enum(COMPARISONS), text: z.string() }),
    (project, { id, column, comparison, text }) => {
      const { kind } = columnNamed(project.table, column);
      if (kind === 'categorical')
        throw new InputError(`${column} holds categories. Choose among its levels.`);
      const value = typedAmount(kind, text, typedSpelling(project));
      if (Number.isNaN(value)) throw new InputError(`Type the value to compare ${column} with.`);
      const isReplaced = (part: Expression): boolean =>
        part.type === 'binary' &&
        readsOnly(part, column) &&
        (comparison === '==' ||
          part.operator === '==' ||
          (comparison !== '!=' && part.operator[0] === comparison[0]));
      return restrict(
        project,
        id,
        binary(columnRef(column), comparison, valueLiteral(value, kind === 'date')),
        isReplaced,
      );
    },
  ),
  /** `part` is one part of the condition, as a formula prints it. */
  dropCondition: command('Use more rows', onModel.extend({ part: z.string() }), (project, { id, part }) =>
    editFormula(project, id, (formula) =>
      restrictedTo(
        formula,
        partsOf(formula).filter((other) => printExpression(other) !== part),
      ),
    ),
  ),
  /** The first of them comes on screen. */
  modelPerLevel: command('One model per level', onColumn, (project, { id, column: name }) => {
    const model = modelWithId(project.models, id);
    const column = columnNamed(project.table, name);
    const { formula } = fitOf(project, model).plan;
    const others = partsOf(formula).filter((part) => !readsOnly(part, name));
    // One level's model is spread to the other levels.
    const whole = fixedColumns(formula.kind).includes(name)
      ? { ...model, spec: { ...model.spec, formula: printFormula(restrictedTo(formula, others)) } }
      : model;
    const specs = levelsOf(project, whole, column).map((level): ModelSpec => {
      const own = isAmong(columnRef(name), [levelValue(column, level)]);
      return { ...model.spec, formula: printFormula(restrictedTo(formula, [...others, own])) };
    });
    const next = addModels(
      project,
      specs.map((spec) => derivedModel(model, spec)),
    );
    return { ...next, activeModel: findModel(next.models, specs[0])?.id ?? id };
  }),
};
