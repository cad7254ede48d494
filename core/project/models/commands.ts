import { z } from 'zod';
import { CODINGS } from '../../design/spec';
import { checkedPlan } from '../../estimators/fit-model';
import { withoutColumns } from '../../formula/edit/terms';
import { withoutDot, withRealPowers } from '../../formula/edit/text';
import { peelTransform, transformed, TRANSFORMS } from '../../formula/edit/variable';
import { columnRef } from '../../formula/expression';
import { quoteName } from '../../formula/print';
import { printFormula } from '../../formula/print-formula';
import { expandFormula } from '../../formula/terms';
import { confidenceSchema } from '../../infer/settings';
import { classicForms } from '../../search/classic-forms';
import { withDependents } from '../../table/computed';
import { columnNames } from '../../table/table';
import { command } from '../command';
import { checkErrors } from '../errors';
import { derivedModel, modelSchema, modelWithId } from '../model';
import { searchNameOfForms } from '../search/searches';
import { workingData } from '../working-data';
import { changeSpec, editFormula, onModel, startModel } from './edit';
import { addModels, appendModel, changeModel, deleteModels } from './list';
import { termCommands } from './term-commands';

/** Null starts a new model. */
const onAnyModel = z.object({ id: z.int().nullable() });

export const modelCommands = {
  ...termCommands,
  selectModel: command(null, onModel, (project, { id }) =>
    id === project.activeModel ? project : { ...project, activeModel: modelWithId(project.models, id).id },
  ),
  /** With the kind, response and offset of the given model, and no terms yet. */
  newModel: command('New model', onModel, (project, { id }) => {
    const formula = expandFormula(modelWithId(project.models, id).spec.formula);
    return startModel(project, printFormula({ ...formula, terms: [], intercept: true }));
  }),
  duplicateModel: command('Duplicate model', onModel, (project, { id }) => {
    const model = modelWithId(project.models, id);
    return appendModel(project, { ...model, name: model.name && `${model.name} (copy)` });
  }),
  /** An empty name goes back to naming it after its formula. */
  renameModel: command(
    'Rename model',
    onModel.extend({ name: z.string().max(200) }),
    (project, { id, name }) => changeModel(project, id, { name: name.trim() || undefined }),
  ),
  deleteModels: command('Delete model', z.object({ ids: z.array(z.int()) }), (project, { ids }) =>
    deleteModels(project, ids),
  ),
  /** Many models with all their settings in one step, so that nothing is fitted on the way. */
  setModels: command(
    'Set models',
    z.object({ models: z.array(modelSchema), active: z.int().nullable() }),
    (project, { models, active }) => {
      for (const { spec } of models) checkedPlan(spec, project.table);
      return { ...project, models, activeModel: active };
    },
  ),
  tryOtherForms: command('Try other forms', onModel, (project, { id }) => {
    const model = modelWithId(project.models, id);
    const { forms } = classicForms(workingData(project), model.spec);
    const foundBy = searchNameOfForms(model);
    return addModels(
      project,
      forms.map((form) => ({ ...derivedModel(model, form.spec), foundBy })),
    );
  }),
  setFormula: command(
    'Edit formula',
    onAnyModel.extend({ formula: z.string() }),
    (project, { id, formula }) => {
      // Checked as typed, so that a fault's span points into the user's own text.
      checkedPlan({ formula }, project.table);
      const saved = withDependents(project.table, project.validation.fitColumns);
      const tidy = withoutDot(
        formula,
        columnNames(project.table).filter((name) => !saved.has(name)),
      );
      return id === null ? startModel(project, tidy) : changeSpec(project, id, { formula: tidy });
    },
  ),
  writeRealPowers: command('Use powers', onModel, (project, { id }) =>
    changeSpec(project, id, { formula: withRealPowers(modelWithId(project.models, id).spec.formula) }),
  ),
  setResponse: command(
    'Choose response',
    onAnyModel.extend({ column: z.string() }),
    (project, { id, column }) =>
      id === null
        ? startModel(project, `${quoteName(column)} ~ 1`)
        : editFormula(project, id, (formula) => ({
            ...withoutColumns(formula, [column]),
            response: transformed(columnRef(column), peelTransform(formula.response)[0]),
          })),
  ),
  setResponseTransform: command(
    'Transform response',
    onModel.extend({ transform: z.enum(TRANSFORMS) }),
    (project, { id, transform }) =>
      editFormula(project, id, (formula) => ({
        ...formula,
        response: transformed(peelTransform(formula.response)[1], transform),
      })),
  ),
  setIntercept: command(
    'Change intercept',
    onModel.extend({ intercept: z.boolean() }),
    (project, { id, intercept }) => editFormula(project, id, (formula) => ({ ...formula, intercept })),
  ),
  setWeights: command(
    'Change weights',
    onModel.extend({ column: z.string().nullable() }),
    (project, { id, column }) => changeSpec(project, id, { weights: column ?? undefined }),
  ),
  setFactor: command(
    'Change factor coding',
    onModel.extend({ column: z.string(), reference: z.string().optional(), coding: z.enum(CODINGS) }),
    (project, { id, ...choice }) => {
      const { factors = [] } = modelWithId(project.models, id).spec;
      const others = factors.filter(({ column }) => column !== choice.column);
      const before = factors.find(({ column }) => column === choice.column);
      return changeSpec(project, id, { factors: [...others, { ...before, ...choice }] });
    },
  ),
  setStandardErrors: command(
    'Change standard errors',
    modelSchema.pick({ id: true, standardErrors: true }),
    (project, { id, standardErrors }) => {
      checkErrors(project.table, modelWithId(project.models, id), standardErrors);
      return changeModel(project, id, { standardErrors });
    },
  ),
  setConfidence: command(
    'Change confidence level',
    z.object({ confidence: confidenceSchema }),
    (project, { confidence }) => ({ ...project, confidence }),
  ),
};
