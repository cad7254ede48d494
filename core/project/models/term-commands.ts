import { z } from 'zod';
import { TEMPLATES } from '../../formula/edit/templates';
import {
  addTerms,
  interactions,
  missingTerms,
  nested,
  removeTerms,
  withDegree,
  withLayers,
  withoutColumns,
  withTerms,
} from '../../formula/edit/terms';
import {
  columnOf,
  inUnits,
  isFormOf,
  type Layers,
  SCALINGS,
  transformed,
  TRANSFORMS,
  variableFor,
} from '../../formula/edit/variable';
import { columnRef, columnsIn, type Expression } from '../../formula/expression';
import { variableLabel } from '../../formula/label';
import { isMadeInTime } from '../../formula/shifts';
import { type Formula, termKey } from '../../formula/terms';
import { InputError } from '../../notice/notice';
import { listText } from '../../notice/phrases';
import { columnNamed } from '../../table/table';
import { command } from '../command';
import { designedTemplate, withEffectCodedFactors } from '../experiment/templates';
import type { Project } from '../project';
import { editFormula, onModel } from './edit';
import { codedBetween, keepingEnds } from '../../infer/ends';
import { keepingKnots } from '../../infer/knots';

/** `form` narrows a change to one of the forms that a column has in the model. */
export const onColumns = onModel.extend({ columns: z.array(z.string()).min(1), form: z.string().optional() });

/** The response is passed over, since a selection may well include it. */
function withoutResponse(formula: Formula, columns: readonly string[]): string[] {
  const others = columns.filter((column) => !columnsIn(formula.response).includes(column));
  if (!others.length)
    throw new InputError(`${listText(columns)} is the response, so it cannot also be a term.`);
  return others;
}

type Target = z.output<typeof onColumns>;

export const build = (
  project: Project,
  { id, columns, form }: Target,
  edit: (formula: Formula, variables: Expression[]) => Formula,
): Project =>
  editFormula(project, id, (formula) =>
    edit(
      formula,
      (form === undefined ? withoutResponse(formula, columns) : columns).map((column) =>
        variableFor(formula, column, form),
      ),
    ),
  );

export function requireNumbers({ table }: Project, columns: readonly string[]): void {
  const factor = columns.find((column) => columnNamed(table, column).kind === 'categorical');
  if (factor)
    throw new InputError(
      `${factor} is categorical. To treat it as a number, change its kind on the Data tab.`,
    );
}

/** Changes how columns are treated in every term. One that the model lacks is added. */
function treat(
  project: Project,
  target: Target,
  change: (layers: Layers, column: string) => Partial<Layers>,
  mayMerge = false,
): Project {
  requireNumbers(project, target.columns);
  return build(project, target, (formula, variables) => {
    const present = formula.terms
      .flat()
      .filter((variable) => target.form !== undefined || !isMadeInTime(variable))
      .map(columnOf);
    const absent = variables.filter((variable) => !present.includes(columnOf(variable)));
    const whole = addTerms(formula, interactions(absent, 1));
    const treated = withLayers(whole, (layers, variable) => {
      const column = target.columns.find((name) => isFormOf(variable, name, target.form));
      return column === undefined
        ? undefined
        : keepingKnots(variable, keepingEnds(layers, change(layers, column)), project.table);
    });
    if (mayMerge || treated.terms.length === whole.terms.length) return treated;
    throw new InputError(
      target.form === undefined
        ? `The model has ${listText(target.columns, 3)} in several forms, and this would make them one. Click the term that you want to change.`
        : 'The model already has that term. Remove the one that you do not want.',
    );
  });
}

/** A factor's levels have no log or power, so such a step makes it a number again. */
const asNumber = ({ scaling }: Layers): Partial<Layers> => (scaling === 'factor' ? { scaling: 'none' } : {});

export const termCommands = {
  addTerms: command('Add terms', onColumns, (project, target) =>
    build(project, target, (formula, variables) => addTerms(formula, interactions(variables, 1))),
  ),
  addInteractions: command('Cross terms', onColumns.extend({ order: z.int().min(1) }), (project, args) =>
    build(project, args, (formula, variables) => addTerms(formula, interactions(variables, args.order))),
  ),
  addProduct: command('Add interaction', onColumns, (project, target) =>
    build(project, target, (formula, variables) => addTerms(formula, [variables])),
  ),
  /** The outermost column comes first. */
  nestTerms: command('Nest terms', onColumns, (project, target) =>
    build(project, target, (formula, variables) => {
      const crossings = new Set(interactions(variables, Infinity).map(termKey));
      return addTerms(
        removeTerms(formula, (term) => crossings.has(termKey(term))),
        nested(variables),
      );
    }),
  ),
  crossTerm: command('Cross terms', onColumns.extend({ term: z.string() }), (project, args) =>
    build(project, args, (formula, variables) => {
      const term = formula.terms.find((other) => termKey(other) === args.term) ?? [];
      return addTerms(
        formula,
        variables.flatMap((variable) => [[variable], [...term, variable]]),
      );
    }),
  ),
  applyTemplate: command(
    'Apply template',
    onColumns.extend({ template: z.enum(TEMPLATES) }),
    (project, args) =>
      withEffectCodedFactors(
        build(project, args, (formula, variables) =>
          withTerms(formula, designedTemplate(project, formula, args.template, variables)),
        ),
        args.id,
      ),
  ),
  addMissingTerms: command('Add lower-order terms', onModel, (project, { id }) =>
    editFormula(project, id, (formula) => addTerms(formula, missingTerms(formula))),
  ),
  removeTerm: command('Remove term', onModel.extend({ term: z.string() }), (project, { id, term }) =>
    editFormula(project, id, (formula) => removeTerms(formula, (other) => termKey(other) === term)),
  ),
  removeColumnTerms: command('Remove terms', onColumns, (project, { id, columns }) =>
    editFormula(project, id, (formula) => withoutColumns(formula, columns)),
  ),
  setDegree: command('Change powers', onColumns.extend({ degree: z.int().min(1).max(20) }), (project, args) =>
    build(treat(project, args, asNumber, true), args, (formula, variables) =>
      variables.reduce((next, variable) => withDegree(next, variable, args.degree), formula),
    ),
  ),
  setTransform: command('Transform', onColumns.extend({ transform: z.enum(TRANSFORMS) }), (project, args) =>
    treat(project, args, (layers) => ({ ...asNumber(layers), transform: args.transform })),
  ),
  addTransformed: command(
    'Add terms',
    onColumns.extend({ transform: z.enum(TRANSFORMS) }),
    (project, args) => {
      requireNumbers(project, args.columns);
      return editFormula(project, args.id, (formula) =>
        addTerms(
          formula,
          withoutResponse(formula, args.columns).map((column) => [
            transformed(columnRef(column), args.transform),
          ]),
        ),
      );
    },
  ),
  setScaling: command(
    'Change coding',
    onColumns.extend({ scaling: z.enum(SCALINGS) }),
    (project, { scaling, ...target }) =>
      treat(
        project,
        target,
        ({ source }, column) =>
          scaling === 'factor'
            ? { scaling, source: isMadeInTime(source) ? source : columnRef(column), transform: 'none' }
            : { scaling, ends: undefined },
        // A factor has no powers.
        scaling === 'factor',
      ),
  ),
  /** `ends` are in each column's own units. */
  setEnds: command(
    'Change coding',
    onColumns.extend({ ends: z.array(z.object({ column: z.string(), low: z.number(), high: z.number() })) }),
    (project, { ends, ...target }) =>
      treat(project, target, (layers, name) => {
        const own = ends.find(({ column }) => column === name);
        if (own && own.low >= own.high)
          throw new InputError(`The low of ${name}, ${own.low}, must be below its high, ${own.high}.`);
        return own ? codedBetween(layers, [own.low, own.high]) : {};
      }),
  ),
  setUnits: command(
    'Change units',
    onColumns.extend({ add: z.number(), multiply: z.number(), divide: z.number() }),
    (project, { add, multiply, divide, ...target }) => {
      if (!multiply || !divide) throw new InputError('Units cannot be multiplied or divided by 0.');
      return treat(project, target, (layers, column) => {
        if (isMadeInTime(layers.source))
          throw new InputError(`To change the units of ${variableLabel(layers.source)}, edit the formula.`);
        return { ...asNumber(layers), source: inUnits(column, add, multiply, divide) };
      });
    },
  ),
};
