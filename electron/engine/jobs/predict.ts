import { typedSpelling } from '../../../core/project/data/typed-spelling';
import { modelWithId } from '../../../core/project/model';
import { createProject, type Project } from '../../../core/project/project';
import { predictedTable } from '../../../core/report/sections/prediction/predictions';
import type { Workspace } from '../workspace';
import { dataJobs } from './data';

/** The results as the data of a project of their own, so that they are copied and saved as data is. */
function asData(project: Project, model: number): { project: Project } {
  const table = predictedTable(project, modelWithId(project.models, model));
  const blank = createProject(project.name, table);
  return {
    project: { ...blank, chosenSpelling: typedSpelling(project), report: project.report },
  };
}

export const predictJobs = {
  copyPredictions({ project }: Workspace, { model }: { model: number }): Promise<string> {
    const results = asData(project, model);
    const { rowCount, columns } = results.project.table;
    const range = { top: 0, left: 0, bottom: rowCount - 1, right: columns.length - 1 };
    return dataJobs.copyCells(results, { range, withNames: true });
  },
  savePredictions: (
    { project }: Workspace,
    { model, path }: { model: number; path: string },
  ): Promise<string> => dataJobs.exportData(asData(project, model), { path }),
};
