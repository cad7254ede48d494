import { modelLabel, modelName, modelTerms } from '../project/model-name';
import { activeModel } from '../project/results';
import { workingData } from '../project/working-data';
import { builtModel } from './built-model';
import { timeOutline } from './data/time';
import { projectQuery } from './query';
import { panesOf } from './results';
import { earlyStandings, foldStandings, stagedStandings, verdictModels } from './standings';
import { variableView } from './variables';

export const builderQueries = {
  overview: projectQuery((project) => ({
    rowCount: project.table.rowCount,
    columnCount: project.table.columns.length,
    rowsInUse: workingData(project).rows.length,
    modelCount: project.models.length,
  })),
  variables: projectQuery((project) => {
    const { table, rows } = workingData(project);
    return table.columns.map((column) => variableView(column, rows));
  }),
  timeline: projectQuery((project) => timeOutline(project) ?? null),
  /** The model on screen, or null before there is one. */
  builder: projectQuery((project) => {
    const model = activeModel(project);
    return model
      ? { ...builtModel(project, model), confidence: project.confidence, panes: panesOf(project, model) }
      : null;
  }),
  /** Needs no fit, so the panel can follow a click before the scores arrive. */
  modelList: projectQuery((project) => ({
    active: activeModel(project)?.id ?? null,
    models: project.models.map((model) => ({
      id: model.id,
      name: modelName(project.models, model),
      label: modelLabel(project.models, model),
      givenName: model.name,
      terms: modelTerms(project.models, model),
      formula: model.spec.formula,
    })),
  })),
  standings: stagedStandings,
  earlyStandings: projectQuery(earlyStandings),
  foldStandings: projectQuery(foldStandings),
  verdictModels: projectQuery(verdictModels),
};
