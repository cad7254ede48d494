import { z } from 'zod';
import { modelName } from '../project/model-name';
import { activeModel, fitOf } from '../project/results';
import { workingData } from '../project/working-data';
import { designBlocks } from '../report/sections/model/design';
import { formsOf } from '../report/sections/model/forms';
import { builtModel } from './built-model';
import { query } from './query';
import { modelQuery } from './results';
import { standingsOf } from './standings';
import { variableView } from './variables';

const nothing = z.object({});

export const builderQueries = {
  overview: query(nothing, (project) => ({
    rowCount: project.table.rowCount,
    columnCount: project.table.columns.length,
    rowsInUse: workingData(project).rows.length,
    modelCount: project.models.length,
  })),
  variables: query(nothing, (project) => {
    const { table, rows } = workingData(project);
    return table.columns.map((column) => variableView(column, rows));
  }),
  /** The model on screen, or null before there is one. */
  builder: query(nothing, (project) => {
    const model = activeModel(project);
    return model ? { ...builtModel(project, model), confidence: project.confidence } : null;
  }),
  /** Needs no fit, so the panel can follow a click before the scores arrive. */
  modelList: query(nothing, (project) => ({
    active: activeModel(project)?.id ?? null,
    models: project.models.map((model) => ({
      id: model.id,
      name: modelName(project.models, model),
      formula: model.spec.formula,
    })),
  })),
  standings: query(nothing, standingsOf),
  modelDesign: modelQuery((project, model) => designBlocks(fitOf(project, model), project.table)),
  modelForms: modelQuery(formsOf),
};
