import { basename } from 'node:path';
import { spellingOf } from '../../../core/import/settings';
import { withNewData } from '../../../core/project/validation/new-data';
import { readDataFile } from '../read-data';
import type { Workspace } from '../workspace';

export const secondFileJobs = {
  async readNewData(workspace: Workspace, { path }: { path: string }): Promise<void> {
    const imported = await readDataFile(path, spellingOf(workspace.project.data.source?.settings));
    workspace.change('Choose new data', withNewData(workspace.project, basename(path), imported));
  },
};
