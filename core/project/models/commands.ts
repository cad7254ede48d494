import { z } from 'zod';
import { CODINGS } from '../../design/spec';
import { checkedPlan } from '../../estimators/fit-model';
import { withNamesAsSpelt, withoutDot, withRealPowers } from '../../formula/edit/text';
import { peelTransform, transformed, TRANSFORMS } from '../../formula/edit/variable';
import { confidenceSchema } from '../../infer/settings';
import { classicForms } from '../../search/classic-forms';
import { withDependents } from '../../table/computed';
import { columnNames } from '../../table/table';
import { ACTIVE_MODEL } from '../active-model';
import { command } from '../command';
import { checkErrors } from '../errors';
import { derivedModel, modelSchema, modelWithId } from '../model';
import type { Project } from '../project';
import { searchNameOfForms } from '../search/searches';
import { workingData } from '../working-data';
import { absorbingCommands } from './absorbing';
import { changeFactor, changeSpec, editFormula, onModel, startModel } from './edit';
import { kindCommands } from './kind-commands';
import { emptied, firstFormula, withResponse } from './kinds';
import { addModels, appendModel, changeModel, deleteModels } from './list';
import { randomInterceptCommands } from './random-intercept';
import { standInCommands } from './stand-in-commands';
import { subsetCommands } from './subset-commands';
import { curveCommands } from './curve-commands';
import { onColumns, termCommands } from './term-commands';

/** Null starts a new model, and so does the active one while there is none. */
const onAnyModel = z.object({ id: z.int().nullable() });

const isNew = (id: number | null): id is null | typeof ACTIVE_MODEL => id === null || id === ACTIVE_MODEL;

function setResponse(project: Project, id: number | null, column: string): Project {
  const data = workingData(project);
  return isNew(id)
    ? startModel(project, { formula: firstFormula(column, data) })
    : changeSpec(project, id, withResponse(modelWithId(project.models, id).spec, column, data));
}

export const modelCommands = {
  ...termCommands,
  ...standInCommands,
  ...curveCommands,
  ...absorbingCommands,
  ...kindCommands,
  ...randomInterceptCommands,
  ...subsetCommands,
  selectModel: command(null, onModel, (project, { id }) =>
    id === project.activeModel ? project : { ...project, activeModel: modelWithId(project.models, id).id },
  ),
  newModel: command('New model', onModel, (project, { id }) =>
    startModel(project, emptied(modelWithId(project.models, id).spec)),
  ),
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
      forms
        .filter(({ isOptional }) => !isOptional)
        .map((form) => ({ ...derivedModel(model, form.spec), foundBy })),
    );
  }),
  setFormula: command(
    'Edit formula',
    onAnyModel.extend({ formula: z.string() }),
    (project, { id, formula: typed }) => {
      const formula = withNamesAsSpelt(typed, columnNames(project.table));
      // Checked as typed, so that a fault's span points into the user's own text.
      checkedPlan({ formula }, project.table);
      const saved = withDependents(project.table, project.validation.fitColumns);
      const tidy = withoutDot(
        formula,
        columnNames(project.table).filter((name) => !saved.has(name)),
      );
      return isNew(id) ? startModel(project, { formula: tidy }) : changeSpec(project, id, { formula: tidy });
    },
  ),
  writeRealPowers: command('Use powers', onModel, (project, { id }) =>
    changeSpec(project, id, { formula: withRealPowers(modelWithId(project.models, id).spec.formula) }),
  ),
  setResponse: command(
    'Choose response',
    onAnyModel.extend({ column: z.string() }),
    (project, { id, column }) => setResponse(project, id, column),
  ),
  /** The first column that is put to use becomes the response, and later ones terms of the active model. */
  useColumns: command('Add to the model', onColumns.pick({ columns: true }), (project, { columns }) =>
    project.activeModel === null
      ? setResponse(project, null, columns[0])
      : termCommands.addTerms.apply(project, { id: project.activeModel, columns }),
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
    (project, { id, ...choice }) => changeFactor(project, id, choice),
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
