import { basename } from 'node:path';
import { type ImportSettings, spellingOf } from '../../../core/import/settings';
import { withRowsFromFile } from '../../../core/project/prediction/rows';
import { withNewData } from '../../../core/project/validation/new-data';
import type { SecondFile } from '../../../core/project/validation/second-file';
import { readDataFile } from '../read-data';
import type { Workspace } from '../workspace';

type Reading = { use: SecondFile['use']; path: string; settings?: ImportSettings };

export const secondFileJobs = {
  async readSecondFile(workspace: Workspace, { use, path, settings: chosen }: Reading): Promise<void> {
    const settings = chosen ?? spellingOf(workspace.project.data.source?.settings);
    const imported = await readDataFile(path, settings);
    const [label, withFile] =
      use === 'validation' ? ['Choose new data', withNewData] : ['Open rows to predict', withRowsFromFile];
    workspace.change(label, withFile(workspace.project, basename(path), imported, settings));
  },
};
