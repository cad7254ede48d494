import { InputError } from '../../../core/notice/notice';
import { typedSpelling } from '../../../core/project/data/typed-spelling';
import { modelWithId } from '../../../core/project/model';
import { createProject, type Project } from '../../../core/project/project';
import { calculatorOf, calculatorsOf } from '../../../core/report/calculator/calculator';
import { predictedTable } from '../../../core/report/sections/prediction/predictions';
import { writeWhole } from '../../export/write-whole';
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
  /** Without a `model`, one for each response's chosen model. */
  async saveCalculator(
    { project }: Workspace,
    { model, path }: { model?: number; path: string },
  ): Promise<void> {
    const { blocksToWorkbook } = await import('../../export/workbook');
    const calculators =
      model === undefined
        ? calculatorsOf(project)
        : [calculatorOf(project, modelWithId(project.models, model))];
    if (!calculators.length)
      throw new InputError('There is no model to predict with. Build one on the Model tab.');
    await writeWhole(path, blocksToWorkbook([], calculators));
  },
  savePredictions: (
    { project }: Workspace,
    { model, path }: { model: number; path: string },
  ): Promise<string> => dataJobs.exportData(asData(project, model), { path }),
};
