import { basename } from 'node:path';
import { spellingOf } from '../../../core/import/settings';
import { withRowsFromFile } from '../../../core/project/prediction/rows';
import { withNewData } from '../../../core/project/validation/new-data';
import { readDataFile } from '../read-data';
import type { Workspace } from '../workspace';

export const secondFileJobs = {
  async readNewData(workspace: Workspace, { path }: { path: string }): Promise<void> {
    const imported = await readDataFile(path, spellingOf(workspace.project.data.source?.settings));
    workspace.change('Choose new data', withNewData(workspace.project, basename(path), imported));
  },
  async readRowsToPredict(workspace: Workspace, { path }: { path: string }): Promise<void> {
    const imported = await readDataFile(path, spellingOf(workspace.project.data.source?.settings));
    workspace.change('Open rows to predict', withRowsFromFile(workspace.project, basename(path), imported));
  },
};
